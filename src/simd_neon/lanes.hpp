// Products by the lanes of a vector. AArch64 takes the lane as part of the instruction, so they
// need no shuffle.
#pragma once

#include "lanes/vector_lanes.hpp"

#if defined(__aarch64__)  // The bounds checker builds this file for any CPU.
#include <arm_neon.h>
#endif

namespace dodeca::neon {

/// x·w[Lane] + sum.
template <int Lane, class V>
DODECA_INLINE V mul_add_lane(const V& x, const V& w, const V& sum) {
    return mul_add(x, V::broadcast(w[Lane]), sum);
}

/// x·w[0] + y·w[1].
template <class V>
DODECA_INLINE V dot(const V& x, const V& y, const V& w) {
    return mul_add_lane<1>(y, w, x * V::broadcast(w[0]));
}

/// x·w[0] + y·w[1] + sum.
template <class V>
DODECA_INLINE V dot_add(const V& x, const V& y, const V& w, const V& sum) {
    return mul_add_lane<1>(y, w, mul_add_lane<0>(x, w, sum));
}

/// Adds x·w[0] to `first`, and x·w[1] to `second`.
template <class V>
DODECA_INLINE void add_multiples(V& first, V& second, const V& x, const V& w) {
    first = mul_add_lane<0>(x, w, first);
    second = mul_add_lane<1>(x, w, second);
}

struct Isa {
    static constexpr bool fused = true;
#if defined(__aarch64__)
    using Two = Register<2>::Doubles;
    DODECA_INLINE static Two fma(Two a, Two b, Two c) { return vfmaq_f64(c, a, b); }
#endif
};

#if defined(__aarch64__)
using Vec = RegisterVec<Isa, 2>;

// The same three functions, instruction for instruction. Left to themselves, compilers copy a lane
// that is used twice into a register of its own, and reorder the products until the sums spill.

DODECA_INLINE Vec dot(const Vec& x, const Vec& y, const Vec& w) {
    Vec sum;
    asm volatile(
        "fmul %0.2d, %1.2d, %3.d[0]\n\t"
        "fmla %0.2d, %2.2d, %3.d[1]"
        : "=&w"(sum.raw)
        : "w"(x.raw), "w"(y.raw), "w"(w.raw));
    return sum;
}

DODECA_INLINE Vec dot_add(const Vec& x, const Vec& y, const Vec& w, Vec sum) {
    asm volatile(
        "fmla %0.2d, %1.2d, %3.d[0]\n\t"
        "fmla %0.2d, %2.2d, %3.d[1]"
        : "+&w"(sum.raw)
        : "w"(x.raw), "w"(y.raw), "w"(w.raw));
    return sum;
}

// Not volatile: the compiler may start the next carry among these.
DODECA_INLINE void add_multiples(Vec& first, Vec& second, const Vec& x, const Vec& w) {
    asm("fmla %0.2d, %2.2d, %3.d[0]\n\t"
        "fmla %1.2d, %2.2d, %3.d[1]"
        : "+&w"(first.raw), "+w"(second.raw)
        : "w"(x.raw), "w"(w.raw));
}
#endif

}  // namespace dodeca::neon
