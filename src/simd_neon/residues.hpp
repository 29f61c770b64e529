// rns-neon. A reduction keeps the vector pipes full, so each copy of a register costs as much as a
// multiply-add. NEON's multiply-add overwrites its addend, which makes compilers copy it.
#pragma once

#include "fp_rns/backend.hpp"
#include "simd_neon/lanes.hpp"

#if defined(__aarch64__)
namespace dodeca::neon {

// The two functions of fp_rns/reduce.hpp, instruction for instruction, and with no copy.

/// The rounder is loaded anew each time, by a pipe that is idle.
DODECA_INLINE Vec nearest_remainder(Vec x, const double* reciprocals, const double* negated) {
    static constexpr Vec::Doubles in_memory{rounder, rounder};
    Vec quotient;  // NOLINT(misc-const-correctness): the assembly writes it.
    asm("ldr %q1, %2\n\t"
        "fmla %1.2d, %0.2d, %3.2d\n\t"
        "fsub %1.2d, %1.2d, %4.2d\n\t"
        "fmla %0.2d, %1.2d, %5.2d"
        : "+w"(x.raw), "=&w"(quotient.raw)
        : "Q"(in_memory), "w"(Vec::from_table(reciprocals).raw), "w"(Vec::of(rounder).raw),
          "w"(Vec::from_table(negated).raw));
    return x;
}

DODECA_INLINE Vec plus_term(const Vec& factors, const Vec& entries, Vec sum) {
    asm volatile("fmla %0.2d, %1.2d, %2.2d" : "+w"(sum.raw) : "w"(factors.raw), "w"(entries.raw));
    return sum;
}

}  // namespace dodeca::neon
#endif

namespace dodeca::backends {

using rns_neon = OnResidues<neon::Isa, 2, 32>;

}  // namespace dodeca::backends
