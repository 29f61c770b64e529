// ARM's mode of data-independent timing, DIT. Without it a core may let the time of an addition, a
// product or a load depend on its values.
#pragma once

#include <cstdint>

#include "dispatch/cpu.hpp"

namespace dodeca::api {

/// While it lives, DIT is set if the work is secret and the CPU has the bit. Afterwards the caller
/// has its own setting back. The bit is the thread's own.
class TimingGuard {
   public:
    TimingGuard(const TimingGuard&) = delete;
    TimingGuard& operator=(const TimingGuard&) = delete;

#if defined(__aarch64__)
    // The register goes by its number: assemblers know its name only when they target ARMv8.4.
    explicit TimingGuard(bool is_secret) : has_set_(is_secret && cpu_has(dit_bit) && !is_set()) {
        // The barriers keep the work from starting, by speculation, in the old mode.
        if (has_set_)
            asm volatile("msr s3_3_c4_c2_5, %0\n\tdsb nsh\n\tisb" : : "r"(dit) : "memory");
    }
    ~TimingGuard() {
        if (has_set_) asm volatile("msr s3_3_c4_c2_5, xzr" : : : "memory");
    }

   private:
    static bool is_set() {
        std::uint64_t state = 0;  // NOLINT(misc-const-correctness): the instruction writes it.
        asm volatile("mrs %0, s3_3_c4_c2_5" : "=r"(state));
        return (state & dit) != 0;
    }

    static constexpr std::uint64_t dit = 1U << 24U;
    bool has_set_;
#else
    explicit TimingGuard(bool /*is_secret*/) {}
#endif
};

}  // namespace dodeca::api
