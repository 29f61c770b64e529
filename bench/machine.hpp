// The clocks and the name of this machine.
#pragma once

#include <cstdint>
#include <string>

namespace dodeca::bench {

std::int64_t nanoseconds();
/// Those that this program has spent on a CPU.
std::int64_t cpu_nanoseconds();

/// A kernel may return with the upper halves of its vectors in use, which slows the next SSE code.
void release_upper_halves();

/// Counts the cycles of the core, where the kernel allows that. Elsewhere it estimates them from
/// the time, by the speed of a chain of additions. The time stamp counter would not do: it ticks
/// at a fixed rate, whatever the core's clock.
class CycleCounter {
   public:
    CycleCounter();
    ~CycleCounter();
    CycleCounter(const CycleCounter&) = delete;
    CycleCounter& operator=(const CycleCounter&) = delete;

    [[nodiscard]] double read() const;
    [[nodiscard]] bool is_estimate() const { return counter_ < 0; }
    [[nodiscard]] std::string method() const;

   private:
    int counter_ = -1;
    double per_nanosecond_ = 0;
};

/// Keeps this thread on the core that it is on. macOS cannot, and is asked for a fast core instead.
void pin_to_one_core();

/// Of those that the program could use before it was pinned.
int count_of_cores();

/// While it lives this thread may use them all, and so may the threads that it starts.
class Unpinned {
   public:
    Unpinned();
    ~Unpinned();
    Unpinned(const Unpinned&) = delete;
    Unpinned& operator=(const Unpinned&) = delete;
};

/// Whether this is an ARM program on another CPU. Its times are then no speeds.
bool is_emulated();

std::string cpu_name();
std::string compiler_name();

}  // namespace dodeca::bench
