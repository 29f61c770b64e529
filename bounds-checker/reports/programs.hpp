// The other programs that the checkers call.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace dodeca::check {

struct Finished {
    bool succeeded;
    std::string output;  ///< with its errors
};

/// Runs a program from the PATH, with no shell.
Finished run_program(std::vector<std::string> command);

/// "file:line" for each of these addresses in a program and for the calls inlined there, from
/// addr2line or macOS's atos. Paths in the project are relative. Addresses with no line are left
/// out.
std::vector<std::string> source_lines(const std::string& file,
                                      const std::vector<std::uint64_t>& addresses);

}  // namespace dodeca::check
