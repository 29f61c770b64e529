// The contract of every function in the table of one (curve, backend).
#pragma once

#include <string>
#include <vector>

#include "binary/contract.hpp"

namespace dodeca::binary {

/// One curve on one backend, in a library.
struct Entry {
    Curve curve;
    std::string backend;
    u64 table;
};

/// Those of `curves()` that the library has.
std::vector<Entry> entries_in(const Image& image);

std::vector<TableCall> calls_of(const Image& image, const Entry& entry);

/// How many pairings the entry runs side by side.
u64 lanes_of(const Image& image, const Entry& entry);

}  // namespace dodeca::binary
