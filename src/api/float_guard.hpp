// The floating-point environment of the kernels.
#pragma once

#if defined(__x86_64__)
#include <xmmintrin.h>
#else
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
