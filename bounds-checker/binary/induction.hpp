// The proof of a loop over a list of any length.
#pragma once

#include "binary/machine.hpp"

namespace dodeca::binary {

/// As `Machine::call`, where a length among the arguments is counted (see counts.hpp). The proof
/// then holds for any number of rounds more. The list must last for three rounds as it is.
void call_by_induction(Machine& machine, u64 function, const std::vector<Word>& arguments);

}  // namespace dodeca::binary
