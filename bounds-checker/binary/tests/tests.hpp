// Tests of the interpreter, which tests/binary/proof_of_rules.py runs. Each throws on a failure.
#pragma once

#include <string>
#include <vector>

namespace dodeca::binary {

/// Runs each case of a program made from tests/binary/harness.c, on random states, both in the
/// interpreter and by `command`. Prints the rules that no case has tested.
void test_instructions(const std::string& program, std::vector<std::string> command);

/// Holds the rules for doubles against exact integers, on random programs.
void test_random_programs();

}  // namespace dodeca::binary
