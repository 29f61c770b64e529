#include "measure.hpp"

#include <algorithm>
#include <cstdint>

namespace dodeca::bench {
namespace {

constexpr std::int64_t shortest_sample = 50'000;  // nanoseconds

struct Samples {
    int calls = 1;
    std::vector<double> cycles, nanoseconds;
};

Statistic summary(std::vector<double> samples) {
    std::ranges::sort(samples);
    return {samples[samples.size() / 2], samples.front()};
}

}  // namespace

std::int64_t time_of(const Row& row, int calls) {
    const std::int64_t start = nanoseconds();
    for (int k = 0; k < calls; ++k) row.run();
    return nanoseconds() - start;
}

std::vector<Timing> measure(const std::vector<const Row*>& rows, int rounds,
                            const CycleCounter& counter,
                            const std::function<void(int)>& after_round) {
    std::vector<Samples> all(rows.size());
    for (std::size_t k = 0; k < rows.size(); ++k) {
        for (int long_enough = 0; long_enough < 2;) {  // One trial may be disturbed.
            if (time_of(*rows[k], all[k].calls) >= shortest_sample) {
                ++long_enough;
            } else {
                all[k].calls *= 2;
                long_enough = 0;
            }
        }
    }
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t k = 0; k < rows.size(); ++k) {
            Samples& samples = all[k];
            release_upper_halves();
            rows[k]->run();  // Fills the caches.
            const std::int64_t cpu_start = cpu_nanoseconds();
            const double start = counter.read();
            const auto passed = static_cast<double>(time_of(*rows[k], samples.calls));
            const double cycles = counter.read() - start;
            const double time =
                std::min(passed, static_cast<double>(cpu_nanoseconds() - cpu_start));
            const int items = samples.calls * rows[k]->items;
            samples.cycles.push_back(cycles * (counter.is_estimate() ? time / passed : 1) / items);
            samples.nanoseconds.push_back(time / items);
        }
        if (after_round) after_round(round + 1);
    }
    std::vector<Timing> timings;
    timings.reserve(all.size());
    for (const Samples& samples : all) {
        timings.push_back({summary(samples.cycles), summary(samples.nanoseconds)});
    }
    return timings;
}

}  // namespace dodeca::bench
