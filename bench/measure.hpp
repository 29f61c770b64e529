// The timing harness of every benchmark in C++.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "machine.hpp"
#include "rows.hpp"

namespace dodeca::bench {

struct Statistic {
    double median, minimum;
};

/// For one call, without the time in which other work had the CPU.
struct Timing {
    Statistic cycles, nanoseconds;
};

/// The nanoseconds of so many calls in succession.
std::int64_t time_of(const Row& row, int calls);

/// Each round takes one sample of every row, so that a drifting machine treats all alike. A sample
/// repeats a short row often enough to hide the clock's own cost. `after_round` is told how many
/// rounds are done.
std::vector<Timing> measure(const std::vector<const Row*>& rows, int rounds,
                            const CycleCounter& counter,
                            const std::function<void(int)>& after_round = nullptr);

}  // namespace dodeca::bench
