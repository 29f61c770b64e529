// mont-neon32: integers in Montgomery form on ARMv7, with the two coefficients of Fp2 in the two
// lanes of NEON's integer multiplier.
#pragma once

#include "fp_mont/kernels.hpp"
#include "fp_mont/neon32/words.hpp"
#include "kernel/quadratic.hpp"

namespace dodeca::mont::neon32 {

template <class C, class Generic = Fp2Over<FpKernels<C, Words<C>>>>
struct Fp2Kernels : Generic {
    static_assert(C::i_squared == -1);
    using Part = typename Words<C>::Narrow;
    using Narrow = typename Generic::Digits;
    using Wide = typename Generic::WideDigits;

    /// re(a)·b + im(a)·(i·b). Karatsuba's three products would leave a lane idle.
    template <Bound A, Bound B>
    static Wide mul(const Narrow& a, const Narrow& b) {
        return Pairs<C>::dot(a, b, Words<C>::sub(Part{}, b.high), b.low);
    }
    /// (re + im)(re − im) + 2·re·im·i.
    template <Bound A>
    static Wide sqr(const Narrow& a) {
        return Pairs<C>::mul(Words<C>::add(a.low, a.high), Words<C>::add(a.low, a.low),
                             Words<C>::sub(a.low, a.high), a.high);
    }
    template <Bound A, Bound B>
    static Wide mul_base(const Narrow& a, const Part& b) {
        return Pairs<C>::mul(a.low, a.high, b, b);
    }
    template <int Units>
    static Narrow reduce(const Wide& t) {
        return Pairs<C>::reduce(t.low, t.high);
    }
};

}  // namespace dodeca::mont::neon32

namespace dodeca::backends {

struct mont_neon32 {
    template <class Curve>
    using Words = mont::neon32::Words<Curve>;

    template <class Curve>
    using Shipped = Fp4Over<mont::neon32::Fp2Kernels<Curve>>;
};

}  // namespace dodeca::backends
