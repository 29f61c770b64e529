// The kernel set of Fp2 over the qhasm functions of generate.py (see kernel/contract.hpp).
#pragma once

#include <array>
#include <cstddef>

#include "fp_poly/kernels.hpp"

namespace dodeca::poly {

/// The functions of one curve. generate.py writes the specialisations.
template <class Ring>
struct Sse2Unit;

/// `Code` is the unit's functions, assembled or translated. Selections, Fp and the passage between
/// Fp and Fp2 stay in C++.
template <class C, class Lanes, class Code>
struct Sse2Kernels : Fp2Kernels<C, Lanes> {
    using Unit = Sse2Unit<typename C::Ring>;
    using V = typename Lanes::template Vec<2>;
    using Scalar = typename V::Scalar;
    using Narrow = Digits<V>;
    using Wide = WideDigits<V>;

    static Narrow add(const Narrow& a, const Narrow& b) { return run<Narrow>(Code::add, a, b); }
    static Wide add(const Wide& a, const Wide& b) { return run<Wide>(Code::add_wide, a, b); }
    static Wide add(const Wide& a, const Narrow& b) { return run<Wide>(Code::add_mixed, a, b); }
    static Narrow sub(const Narrow& a, const Narrow& b) { return run<Narrow>(Code::sub, a, b); }
    static Wide sub(const Wide& a, const Wide& b) { return run<Wide>(Code::sub_wide, a, b); }
    static Wide sub(const Wide& a, const Narrow& b) { return run<Wide>(Code::sub_mixed, a, b); }

    template <int K>
    static Narrow scale(const Narrow& a) {
        return run<Narrow>(Code::scale, a, V::of(K));
    }
    template <int K>
    static Wide scale(const Wide& a) {
        return run<Wide>(Code::scale_wide, a, V::of(K));
    }
    static Narrow conjugate(const Narrow& a) { return run<Narrow>(Code::scale, a, V::of(1, -1)); }
    static Narrow turn(const Narrow& a) { return run<Narrow>(Code::turn, a); }
    static Wide turn(const Wide& a) { return run<Wide>(Code::turn_wide, a); }

    template <Bound A, Bound B>
    static Wide mul(const Narrow& a, const Narrow& b) {
        return run<Wide>(Code::mul, a, b);
    }
    template <Bound A>
    static Wide sqr(const Narrow& a) {
        return run<Wide>(Code::sqr, a);
    }
    template <Bound A, Bound B>
    static Wide mul_base(const Narrow& a, const typename FpKernels<C, Lanes>::Digits& b) {
        return run<Wide>(Code::mul_fp, a, b);
    }

    template <int Units>
    static Narrow reduce(const Wide& h) {
        return run<Narrow>(Unit::template reductions<Code>[plan_for<C>(Units)], h);
    }
    static Narrow shorten(const Narrow& a) { return run<Narrow>(Code::shorten, a); }

   private:
    template <class Result, class Function, class... Operands>
    DODECA_INLINE static Result run(Function function, const Operands&... operands) {
        static_assert(alignof(V) >= 16 && sizeof(V) == 2 * sizeof(Scalar));
        Result result;
        function(reinterpret_cast<Scalar*>(&result), reinterpret_cast<const Scalar*>(&operands)...);
        return result;
    }
};

}  // namespace dodeca::poly
