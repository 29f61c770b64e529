// The floating-point environment of the kernels.
#pragma once

#if defined(__x86_64__)
#include <xmmintrin.h>
#elif defined(__aarch64__)
#include <cstdint>
#elif !defined(__wasm__)
#include <cfenv>
#endif

namespace dodeca::api {

/// While it lives, doubles round to nearest and no exception traps. Afterwards the caller has its
/// own modes and flags back.
///
/// The kernels are reached through a table of function pointers, so the compiler cannot move their
/// arithmetic across the guard.
class FloatGuard {
   public:
    FloatGuard(const FloatGuard&) = delete;
    FloatGuard& operator=(const FloatGuard&) = delete;

#if defined(__x86_64__)
    FloatGuard() { _mm_setcsr(all_masked_to_nearest); }
    ~FloatGuard() { _mm_setcsr(saved_); }

   private:
    static constexpr unsigned all_masked_to_nearest = 0x1f80;
    unsigned saved_ = _mm_getcsr();
#elif defined(__aarch64__)
    // Writing FPCR drains the pipeline of some cores, and most callers never change it.
    FloatGuard() {
        asm volatile("mrs %0, fpcr\n\tmrs %1, fpsr" : "=r"(control_), "=r"(flags_) : : "memory");
        if (control_ != no_traps_to_nearest) set_control(no_traps_to_nearest);
    }
    ~FloatGuard() {
        asm volatile("msr fpsr, %0" : : "r"(flags_) : "memory");
        if (control_ != no_traps_to_nearest) set_control(control_);
    }

   private:
    static void set_control(std::uint64_t x) { asm volatile("msr fpcr, %0" : : "r"(x) : "memory"); }

    static constexpr std::uint64_t no_traps_to_nearest = 0;
    std::uint64_t control_ = 0, flags_ = 0;
#elif defined(__wasm__)
    // It has one rounding mode, and no traps or flags.
    FloatGuard() {}  // NOLINT(*-use-equals-default): a trivial guard would count as unused.
#else
    FloatGuard() {
        std::fegetenv(&saved_);
        std::fesetenv(FE_DFL_ENV);
    }
    ~FloatGuard() { std::fesetenv(&saved_); }

   private:
    std::fenv_t saved_{};
#endif
};

}  // namespace dodeca::api
