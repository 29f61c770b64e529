// Calls of every function in the table of one (curve, backend), with secrets for arguments.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "binary/machine.hpp"
#include "binary/source.hpp"

namespace dodeca::binary {

/// One curve on one backend, in a library.
struct Entry {
    Curve curve;
    std::string backend;
    u64 table;
};

/// Those of `curves()` that the library has.
std::vector<Entry> entries_in(const Image& image);

struct TableCall {
    std::string name;
    u64 function;
    /// Makes the arguments, calls the function, and sees that its results are written. Empty for a
    /// function that points may steer.
    std::function<void(Machine&)> run;
};

std::vector<TableCall> calls_of(const Image& image, const Entry& entry);

}  // namespace dodeca::binary
