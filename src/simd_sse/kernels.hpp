// The kernel set of Fp2 over the qhasm functions of generate.py (see kernel/contract.hpp).
#pragma once

#include <array>
#include <cstddef>

#include "fp_poly/kernels.hpp"

namespace dodeca::poly {

/// The functions of one curve. generate.py writes the specialisations.
template <class Ring>
struct Sse2Unit;

/// `Code` is the unit's functions, assembled or translated. Selections, Fp, the passage between Fp
/// and Fp2, and the loops that make the sums of Fp4 stay in C++.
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
        return product<Sse2Kernels::mul_peak(A, B), Code::mul_halves>(a, b);
    }
    /// As in `PairedKernels`.
    template <Bound A>
    static Wide sqr(const Narrow& a) {
        const auto factors = run<std::array<Narrow, 2>>(Code::square_factors, a);
        Wide h = product<Sse2Kernels::sqr_peak(A), Code::lanewise_halves>(factors[0], factors[1]);
        if constexpr (C::i_squared != -1) call(Code::take_excess, h);
        return h;
    }
    template <Bound A, Bound B>
    static Wide mul_base(const Narrow& a, const typename FpKernels<C, Lanes>::Digits& b) {
        return product<Sse2Kernels::mul_peak(A, B), Code::lanewise_halves>(a,
                                                                           Sse2Kernels::join(b, b));
    }

    template <int Units>
    static Narrow reduce(const Wide& h) {
        return run<Narrow>(Unit::template reductions<Code>[plan_for<C>(Units)], h);
    }
    static Narrow shorten(const Narrow& a) { return run<Narrow>(Code::shorten, a); }

   private:
    template <class Function, class Out, class... Operands>
    DODECA_INLINE static void call(Function function, Out& out, const Operands&... operands) {
        static_assert(alignof(V) >= 16 && sizeof(V) == 2 * sizeof(Scalar));
        function(reinterpret_cast<Scalar*>(&out), reinterpret_cast<const Scalar*>(&operands)...);
    }
    template <class Result, class Function, class... Operands>
    DODECA_INLINE static Result run(Function function, const Operands&... operands) {
        Result result;
        call(function, result, operands...);
        return result;
    }

    /// The method of fp_poly/product.hpp, from a function for the product of two halves.
    template <int Units, auto& Halves>
    DODECA_INLINE static Wide product(const Narrow& a, const Narrow& b) {
        return from_halves<Sse2Kernels::karatsuba_fits(Units), Halves>(a, b);
    }
    template <bool Karatsuba, auto& Halves>
    DODECA_KERNEL static Wide from_halves(const Narrow& a, const Narrow& b) {
        using Eleven = ElevenDigits<V>;
        Wide h;
        if constexpr (Karatsuba) {
            const Narrow gaps = run<Narrow>(Code::gaps, a, b);
            call(Halves, h[0], a[0], b[0]);
            call(Halves, h[12], a[6], b[6]);
            call(Code::join_karatsuba, h, run<Eleven>(Halves, gaps[0], gaps[6]));
        } else {
            call(Halves, h[0], a[0], b[0]);
            call(Halves, h[12], a[6], b[6]);
            call(Code::join_schoolbook, h, run<Eleven>(Halves, a[0], b[6]),
                 run<Eleven>(Halves, a[6], b[0]));
        }
        return h;
    }
};

}  // namespace dodeca::poly
