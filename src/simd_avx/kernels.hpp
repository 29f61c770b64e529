// Kernels on four lanes with fused multiply-add (see kernel/contract.hpp).
//
// A vector holds one element a + b·s of Fp4 as (re a, im a, re b, im b), so that Fp12 is three
// vectors of twelve digits. In the curve formulas it holds two separate elements of Fp2.
#pragma once

#include "fp_poly/digitwise.hpp"
#include "fp_poly/kernels.hpp"
#include "simd_avx/products.hpp"

namespace dodeca::poly {

/// Between two elements of Fp2 and one vector of four lanes.
template <class Lanes, class V = typename Lanes::template Vec<4>>
struct Halves {
    using Half = typename Lanes::template Vec<2>;

    DODECA_INLINE static Digits<Half> low(const Digits<V>& a) {
        return map_digits([](const V& x) DODECA_FLATTEN { return shuffle<0, 1>(x); }, a);
    }
    DODECA_INLINE static Digits<Half> high(const Digits<V>& a) {
        return map_digits([](const V& x) DODECA_FLATTEN { return shuffle<2, 3>(x); }, a);
    }
    DODECA_INLINE static Digits<V> join(const Digits<Half>& a, const Digits<Half>& b) {
        return each_digit<12>(
            [&](int k) DODECA_FLATTEN { return a[k].template shuffle_with<0, 1, 2, 3>(b[k]); });
    }
};

/// Two elements of Fp2 at once. One bound covers both.
template <class C, class Lanes, class V = typename Lanes::template Vec<4>>
struct TwinKernels : PairedKernels<C, V>, Halves<Lanes> {
    /// An element of Fp for each of the two, which fills both of its lanes.
    struct Base {
        static constexpr int degree = 1;
        static constexpr Representation representation = Representation::digits;
        using Digits = poly::Digits<V>;
        using WideDigits = void;

        template <class Part>
        DODECA_INLINE static Digits join(const Part& a, const Part& b) {
            return each_digit<12>([&](int k) DODECA_FLATTEN {
                return V::broadcast(a[k][0]).template shuffle_with<0, 1, 6, 7>(
                    V::broadcast(b[k][0]));
            });
        }
    };

    template <Bound A, Bound B>
    DODECA_INLINE static WideDigits<V> mul_base(const Digits<V>& a, const Digits<V>& b) {
        return multiply<C, Lanewise, TwinKernels::takes_karatsuba(TwinKernels::mul_peak(A, B))>(a,
                                                                                                b);
    }
};

template <class C, class Lanes>
struct TwinnedFp2Kernels : Fp2Kernels<C, Lanes> {
    static constexpr Offers offers{.twin = true};
    using Twin = TwinKernels<C, Lanes>;
};

template <class C, class Lanes, int Width, class V = typename Lanes::template Vec<4>>
struct Fp4Kernels : LanewiseKernels<C, V>, Halves<Lanes> {
    static constexpr int degree = 4;
    using Base = TwinnedFp2Kernels<C, Lanes>;
    using Products = Fp4Products<C, Lanes, Width>;

    /// s·(a + b·s) = ξb + a·s.
    DODECA_INLINE static V times_s(const V& x) {
        const V swapped = shuffle<2, 3, 0, 1>(x);
        return mul_add(shuffle_pairs<1, 0>(swapped), V::of(C::xi_im * C::i_squared, C::xi_im, 0, 0),
                       scaled<C::xi_re, C::xi_re, 1, 1>(swapped));
    }
    template <std::size_t N>
    DODECA_INLINE static auto turn(const std::array<V, N>& x) {
        return each_digit<N>([&](int k) DODECA_FLATTEN { return times_s(x[k]); });
    }
    template <std::size_t N>
    DODECA_INLINE static auto conjugate(const std::array<V, N>& a) {
        return map_digits([](const V& x) DODECA_FLATTEN { return scaled<1, 1, -1, -1>(x); }, a);
    }

    /// Four digit products, accumulated.
    template <bool Karatsuba>
    DODECA_KERNEL static WideDigits<V> product(const Digits<V>& a, const Digits<V>& b) {
        return Products::template by_fp4<Karatsuba>(a, b, turn(b));
    }
    template <Bound A, Bound B>
    DODECA_INLINE static WideDigits<V> mul(const Digits<V>& a, const Digits<V>& b) {
        return product<Fp4Kernels::takes_karatsuba(Fp4Kernels::mul_peak(A, B))>(a, b);
    }

    template <Bound A, Bound B>
    DODECA_INLINE static WideDigits<V> unfinished_mul(const Digits<V>& a, const Digits<V>& b) {
        return mul<A, B>(a, b);
    }

    /// Two digit products.
    template <Bound A, Bound B>
    DODECA_INLINE static WideDigits<V> mul_base(const Digits<V>& a,
                                                const typename Base::Digits& b) {
        constexpr bool karatsuba = Fp4Kernels::takes_karatsuba(Fp4Kernels::mul_peak(A, B));
        return Products::template by_fp2<karatsuba>(b, a);
    }

    /// The peak of (a + b)(a + ξb).
    static constexpr int two_product_peak(Bound x) {
        const Bound a = x.low(4);
        const Bound b = x.high(4);
        return Fp4Kernels::mul_peak(a + b, a + turned_bound<C>(2, b));
    }
    static constexpr bool squares_by_two_products =
        two_product_peak(Bound::uniform(4, 1)) <= C::Ring::budget;
    static constexpr int sqr_peak(Bound x) {
        // In a dense ring the fold sets the budget, and digits hold more on their way to it.
        const bool is_harmless = Fp4Kernels::karatsuba_fits(two_product_peak(x));
        return squares_by_two_products && !is_harmless ? two_product_peak(x)
                                                       : Fp4Kernels::mul_peak(x, x);
    }

    /// ((a + b)(a + ξb), ab) for x = a + b·s, in two digit products.
    template <bool Karatsuba>
    DODECA_KERNEL static WideDigits<V> square_parts(const Digits<V>& x) {
        const V zero = V::of(0);
        const Digits<V> left = each_digit<12>([&](int k) DODECA_FLATTEN {  // (a + b, b)
            return x[k] + x[k].template shuffle_with<2, 3, 4, 5>(zero);
        });
        const Digits<V> right = each_digit<12>([&](int k) DODECA_FLATTEN {  // (a + ξb, a)
            return times_s(x[k]) + x[k].template shuffle_with<0, 1, 6, 7>(zero);
        });
        return Products::template in_pairs<Karatsuba>(left, right);
    }
    /// (a + b·s)² = (a + b)(a + ξb) − (1 + ξ)·ab + 2ab·s.
    DODECA_INLINE static V square_from(const V& parts) {
        const V ab = shuffle<2, 3, 2, 3>(parts);
        return mul_add(shuffle_pairs<1, 0>(ab), V::of(-C::xi_im * C::i_squared, -C::xi_im, 0, 0),
                       mul_add(ab, V::of(-1 - C::xi_re, -1 - C::xi_re, 1, 1), parts));
    }
    /// For the loop of `LoopedFp4`.
    template <Bound A>
    DODECA_INLINE static auto unfinished_sqr(const Digits<V>& x) {
        if constexpr (squares_by_two_products) {
            constexpr bool karatsuba = Fp4Kernels::takes_karatsuba(two_product_peak(A));
            return UnfinishedSquare<WideDigits<V>>{square_parts<karatsuba>(x)};
        } else {
            return mul<A, A>(x, x);
        }
    }
};

/// Those kernels, with every linear formula as one short loop.
template <class Fp4>
struct LoopedFp4 : Digitwise<Fp4, OneDigit<Fp4>> {
    template <Bound A>
    DODECA_INLINE static typename Fp4::WideDigits sqr(const typename Fp4::Digits& x) {
        if constexpr (Fp4::squares_by_two_products) {
            return LoopedFp4::finished(Fp4::template unfinished_sqr<A>(x));
        } else {
            return Fp4::template mul<A, A>(x, x);
        }
    }
};

}  // namespace dodeca::poly
