// Times rows against each other.
#pragma once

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

/// Each round takes one sample of every row, so that a drifting machine treats all alike. A sample
/// repeats a short row often enough to hide the clock's own cost.
std::vector<Timing> measure(const std::vector<const Row*>& rows, int rounds,
                            const CycleCounter& counter);

}  // namespace dodeca::bench
