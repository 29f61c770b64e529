// The kernel sets of Fp and Fp2 on one slice of residues (see kernel/contract.hpp). A product is
// one multiplication, so the formulas are the schoolbook's, and sums of products accumulate.
#pragma once

#include <cstddef>

#include "kernel/quadratic.hpp"
#include "lanes/linear.hpp"

namespace dodeca::rns {

/// What whole elements and their slices have in common.
template <class C>
struct Limits {
    using Curve = C;
    static constexpr int degree = 1;
    static constexpr std::size_t lanes = 1;
    static constexpr int budget = C::Residues::budget;
    static constexpr int short_limit = budget;
    /// An element has the scale α, and a product α².
    static constexpr bool adds_mixed = false;

    static constexpr int mul_peak(Bound a, Bound b) { return product_bound<C>(a, b).largest(); }
    static constexpr int sqr_peak(Bound a) { return mul_peak(a, a); }
};

/// sum + Sign·x·y.
template <int Sign, class V>
DODECA_INLINE V plus_product(const V& sum, const V& x, const V& y) {
    return Sign > 0 ? mul_add(x, y, sum) : mul_sub(x, y, sum);
}

template <class C, class V>
struct FpSlice : Limits<C> {
    using Digits = V;
    using WideDigits = V;
    static constexpr Offers offers{.accumulation = true};

    DODECA_INLINE static V add(const V& x, const V& y) { return x + y; }
    DODECA_INLINE static V sub(const V& x, const V& y) { return x - y; }
    template <int K>
    DODECA_INLINE static V scale(const V& x) {
        return scaled<K>(x);
    }
    template <Bound A, Bound B>
    DODECA_INLINE static V mul(const V& a, const V& b) {
        return a * b;
    }
    template <Bound A>
    DODECA_INLINE static V sqr(const V& a) {
        return a * a;
    }
    template <int Sign>
    DODECA_INLINE static V accumulate(const V& sum, const V& a, const V& b) {
        return plus_product<Sign>(sum, a, b);
    }
};

template <class C, class V>
struct Fp2Slice : QuadraticOver<FpSlice<C, V>> {
    using Z = Quadratic<V>;
    static constexpr Offers offers{.accumulation = true};

    static constexpr int mul_peak(Bound a, Bound b) { return Limits<C>::mul_peak(a, b); }
    static constexpr int sqr_peak(Bound a) { return Limits<C>::sqr_peak(a); }

    DODECA_INLINE static Z turn(const Z& x) {
        return {plus_multiple<C::xi_re, C::xi_im * C::i_squared>(x.low, x.high),
                plus_multiple<C::xi_re, C::xi_im>(x.high, x.low)};
    }

    template <Bound A, Bound B>
    DODECA_INLINE static Z mul(const Z& a, const Z& b) {
        return {plus_product<-1>(a.low * b.low, scaled<-C::i_squared>(a.high), b.high),
                plus_product<1>(a.low * b.high, a.high, b.low)};
    }
    template <Bound A>
    DODECA_INLINE static Z sqr(const Z& a) {
        return {plus_product<-1>(a.low * a.low, scaled<-C::i_squared>(a.high), a.high),
                (a.low + a.low) * a.high};
    }
    template <Bound A, Bound B>
    DODECA_INLINE static Z mul_base(const Z& a, const V& b) {
        return {a.low * b, a.high * b};
    }

    /// sum + Sign·a·b, for b in Fp2 or in Fp.
    template <int Sign>
    DODECA_INLINE static Z accumulate(const Z& sum, const Z& a, const Z& b) {
        const V re = plus_product<Sign>(sum.low, a.low, b.low);
        const V im = plus_product<Sign>(sum.high, a.high, b.low);
        return {plus_product<-Sign>(re, scaled<-C::i_squared>(a.high), b.high),
                plus_product<Sign>(im, a.low, b.high)};
    }
    template <int Sign>
    DODECA_INLINE static Z accumulate(const Z& sum, const Z& a, const V& b) {
        return {plus_product<Sign>(sum.low, a.low, b), plus_product<Sign>(sum.high, a.high, b)};
    }

   private:
    /// J·x + K·y.
    template <int J, int K>
    DODECA_INLINE static V plus_multiple(const V& x, const V& y) {
        if constexpr (J == 1 && absolute(K) == 1) {
            return K > 0 ? x + y : x - y;
        } else {
            return mul_add(x, V::of(J), K == -1 ? -y : scaled<K>(y));
        }
    }
};

}  // namespace dodeca::rns
