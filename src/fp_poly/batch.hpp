// Products in Fp2 and Fp4 for a batch, which has one element in each lane (see
// kernel/contract.hpp).
//
// A batch is too large for registers, so each sum of products is a pass through memory, and costs
// about as much as two multiply-adds. So Fp2 multiplies by the schoolbook, whose sums are all
// multiply-adds. Fp4 uses Karatsuba's method, with its sums in one loop: see digitwise.hpp.
#pragma once

#include <array>

#include "fp_poly/digitwise.hpp"
#include "fp_poly/kernels.hpp"
#include "kernel/quadratic.hpp"

namespace dodeca::poly {

/// K·x. Unlike `scaled`, it negates in a way that the compiler can merge into a multiply-add.
template <int K, class V>
DODECA_INLINE V signed_multiple(const V& x) {
    return K == -1 ? -x : scaled<K>(x);
}

/// The `Sum` a₀·b + Factor·a₁·c, for a = a₀ + a₁·i.
template <int Factor>
struct TwoTerms {
    static constexpr int terms = 2;
    template <class V>
    DODECA_INLINE static V left(int t, const Quadratic<const V&>& a) {
        return t == 0 ? V{a.low} : signed_multiple<Factor>(a.high);
    }
    DODECA_INLINE static constexpr int source(int t) { return t; }
    template <class V>
    DODECA_INLINE static V right(int /*t*/, const V& b) {
        return b;
    }
};

/// Points to digits of both a₀ and a₁.
template <class V>
struct TwoPointers {
    const V *low, *high;

    DODECA_INLINE Quadratic<const V&> operator[](int k) const { return {low[k], high[k]}; }
};

/// (a₀b₀ + i²·a₁b₁) + (a₀b₁ + a₁b₀)·i.
template <class Curve, class V>
DODECA_ORDERED_KERNEL Quadratic<WideDigits<V>> multiply_in_fp2(const Quadratic<Digits<V>>& a,
                                                               const Quadratic<Digits<V>>& b) {
    static_assert(V::fused, "Karatsuba's method would not take the whole budget");
    const Quadratic<std::array<V, 6>> a_gap{gap<0>(a.low), gap<0>(a.high)};
    const Quadratic<std::array<V, 6>> b_gap{gap<6>(b.low), gap<6>(b.high)};
    const Thirds<TwoPointers<V>> both{{a.low.data(), a.high.data()},
                                      {&a.low[6], &a.high[6]},
                                      {a_gap.low.data(), a_gap.high.data()}};
    const auto b0 = thirds(b.low, b_gap.low);
    const auto b1 = thirds(b.high, b_gap.high);
    Quadratic<WideDigits<V>> h;
    karatsuba_by_calls<Curve, TwoTerms<Curve::i_squared>>(h.low, both, b0, b1);
    karatsuba_by_calls<Curve, TwoTerms<1>>(h.high, both, b1, b0);
    return h;
}

/// Fp2 on a single digit, with multiply-adds for its products by ξ.
template <class Fp, class V = typename Fp::Vec>
struct OneFp2Digit : Fp2Over<OneDigit<Fp>> {
    using Curve = typename Fp::Curve;

    DODECA_INLINE static Quadratic<V> turn(const Quadratic<V>& x) {
        return {signed_multiple<Curve::xi_im * Curve::i_squared>(x.high) + Curve::xi_re * x.low,
                scaled<Curve::xi_im>(x.low) + Curve::xi_re * x.high};
    }
};

/// Fp2 = Fp[i]. Products are left wide.
template <class Fp>
struct BatchFp2 : Digitwise<Fp2Over<Fp>, OneFp2Digit<Fp>> {
    using Narrow = typename BatchFp2::Digits;

    static constexpr int mul_peak(Bound a, Bound b) { return Fp::mul_peak(a, b); }

    template <Bound A, Bound B>
    DODECA_INLINE static auto mul(const Narrow& a, const Narrow& b) {
        return multiply_in_fp2<typename Fp::Curve>(a, b);
    }
    template <Bound A, Bound B>
    DODECA_INLINE static auto unfinished_mul(const Narrow& a, const Narrow& b) {
        return mul<A, B>(a, b);
    }

    /// a² = (a₀ + a₁)(a₀ + i²·a₁) − (1 + i²)·a₀a₁ + 2a₀a₁·i, in two products in Fp.
    template <Bound A>
    DODECA_INLINE static auto sqr(const Narrow& a) {
        if constexpr (Fp::Curve::i_squared == -1) {
            return finished_square(a);
        } else {
            return BatchFp2::finished(square_parts(a));
        }
    }
    template <Bound A>
    DODECA_INLINE static auto unfinished_sqr(const Narrow& a) {
        return square_parts(a);
    }

   private:
    // One copy of each serves all bounds, since fused products take no notice of them.

    DODECA_KERNEL static auto square_parts(const Narrow& a) {
        return Fp2Over<Fp>::template sqr_parts<reduced<BatchFp2>>(a);
    }
    /// (a₀ + a₁)(a₀ − a₁) + (2a₀)·a₁·i.
    DODECA_KERNEL static typename BatchFp2::WideDigits finished_square(const Narrow& a) {
        using Curve = typename Fp::Curve;
        return {multiply<Curve, Lanewise, true>(Fp::add(a.low, a.high), Fp::sub(a.low, a.high)),
                multiply<Curve, Lanewise, true>(Fp::add(a.low, a.low), a.high)};
    }
};

/// Fp2, whose squares stop at their parts, so that their sums can join the loop of Fp4.
template <class Fp>
struct UnfinishedFp2 : BatchFp2<Fp> {
    template <Bound A>
    DODECA_INLINE static auto sqr(const typename UnfinishedFp2::Digits& a) {
        return UnfinishedFp2::template unfinished_sqr<A>(a);
    }
};

/// Fp4 = Fp2[s]/(s² − ξ).
template <class Fp>
using BatchFp4 = KaratsubaFp4<BatchFp2<Fp>, OneFp2Digit<Fp>, UnfinishedFp2<Fp>>;

}  // namespace dodeca::poly
