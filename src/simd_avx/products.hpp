// The digit products behind Fp4 (see kernels.hpp), on four lanes or on eight.
#pragma once

#include "fp_poly/kernels.hpp"

namespace dodeca::poly {

/// Each term of a sum takes a pass of its own.
template <class C, class Lanes, int Width, class V = typename Lanes::template Vec<4>>
struct Fp4Products {
    /// Two products in Fp2, side by side.
    template <bool Karatsuba>
    DODECA_INLINE static WideDigits<V> in_pairs(const Digits<V>& a, const Digits<V>& b) {
        return multiply<C, InPairs<C, V>, Karatsuba>(a, b);
    }
    /// a·b, for a in Fp2.
    template <bool Karatsuba, class Half>
    DODECA_INLINE static WideDigits<V> by_fp2(const Digits<Half>& a, const Digits<V>& b) {
        return multiply<C, ByCoefficients<C, V, 2>, Karatsuba>(a, b);
    }
    /// a·b, from b and s·b.
    template <bool Karatsuba>
    DODECA_INLINE static WideDigits<V> by_fp4(const Digits<V>& a, const Digits<V>& b,
                                              const Digits<V>& turned) {
        return multiply<C, ByCoefficients<C, V, 4>, Karatsuba>(a, b, turned);
    }
};

/// The lower four lanes multiply by real parts, and the upper four by imaginary parts.
template <class C, class Lanes, class V>
struct Fp4Products<C, Lanes, 8, V> {
    template <bool Karatsuba>
    DODECA_INLINE static WideDigits<V> in_pairs(const Digits<V>& a, const Digits<V>& b) {
        return halves_added(
            multiply<C, Lanewise, Karatsuba>(spread<0, 0, 2, 2, 1, 1, 3, 3>(a), beside_i_times(b)));
    }
    template <bool Karatsuba, class Half>
    DODECA_INLINE static WideDigits<V> by_fp2(const Digits<Half>& a, const Digits<V>& b) {
        const Digits<Eight> parts = each_digit<12>([&](int k) DODECA_FLATTEN {
            return Eight::broadcast(a[k][0]).template shuffle_with<0, 1, 2, 3, 12, 13, 14, 15>(
                Eight::broadcast(a[k][1]));
        });
        return halves_added(multiply<C, Lanewise, Karatsuba>(parts, beside_i_times(b)));
    }
    template <bool Karatsuba>
    DODECA_INLINE static WideDigits<V> by_fp4(const Digits<V>& a, const Digits<V>& b,
                                              const Digits<V>& turned) {
        return halves_added(multiply<C, EvenAndOdd, Karatsuba>(
            spread<0, 2, 0, 2, 1, 3, 1, 3>(a), beside_i_times(b), beside_i_times(turned)));
    }

   private:
    using Eight = typename Lanes::template Vec<8>;

    /// The even lanes of a times one operand, plus the odd lanes times another.
    struct EvenAndOdd : Lanewise {
        static constexpr int terms = 2;
        DODECA_INLINE static Eight left(int t, const Eight& a) {
            return t == 0 ? shuffle_pairs<0, 0>(a) : shuffle_pairs<1, 1>(a);
        }
        DODECA_INLINE static constexpr int source(int t) { return t; }
    };

    template <int... From>
    DODECA_INLINE static Digits<Eight> spread(const Digits<V>& a) {
        return map_digits([](const V& x) DODECA_FLATTEN { return shuffle<From...>(x); }, a);
    }
    DODECA_INLINE static Digits<Eight> beside_i_times(const Digits<V>& b) {
        return map_digits(
            [](const V& x) DODECA_FLATTEN {
                return scaled<1, 1, 1, 1, C::i_squared, 1, C::i_squared, 1>(
                    shuffle<0, 1, 2, 3, 1, 0, 3, 2>(x));
            },
            b);
    }
    DODECA_INLINE static WideDigits<V> halves_added(const WideDigits<Eight>& h) {
        return map_digits(
            [](const Eight& x)
                DODECA_FLATTEN { return shuffle<0, 1, 2, 3>(x) + shuffle<4, 5, 6, 7>(x); },
            h);
    }
};

}  // namespace dodeca::poly
