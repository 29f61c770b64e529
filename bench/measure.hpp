// The timing harness of every benchmark in C++.
#pragma once

#include <cstdint>
#include <vector>

#include "machine.hpp"
#include "rows.hpp"

namespace dodeca::bench {

struct Statistic {
    double median, minimum;
};

/// For one call.
struct Timing {
    Statistic cycles, nanoseconds;
};

/// The nanoseconds of so many calls in succession.
std::int64_t time_of(const Row& row, int calls);

/// Each round takes one sample of every row, so that a drifting machine treats all alike. A sample
/// repeats a short row often enough to hide the clock's own cost.
std::vector<Timing> measure(const std::vector<const Row*>& rows, int rounds,
                            const CycleCounter& counter);

}  // namespace dodeca::bench
