// Compressed squaring in the cyclotomic subgroup, after Karabina, as Aranha, Karabina, Longa,
// Gebotys and López use it in "Faster explicit formulas for computing pairings over ordinary
// curves", §5.2. There f = (g0 + g1·s) + (g2 + g3·s)·w + (g4 + g5·s)·w².
#pragma once

#include <array>
#include <cstddef>

#include "tower/fp12.hpp"

namespace dodeca {

/// f without c0. In the cyclotomic subgroup the rest determines it.
template <class F>
struct Compressed {
    Fp4<F> c1, c2;

    DODECA_INLINE const Fp4<F>& operator[](int k) const { return k == 1 ? c1 : c2; }
};

template <class F>
DODECA_INLINE PolynomialSlice<F, Compressed<F>> slice_of(const Compressed<F>& f, int s) {
    return {f, s};
}

template <class F>
Compressed<F> conjugate(const Compressed<F>& f) {
    return {-conjugate(f.c1), conjugate(f.c2)};
}

// c1 and c2 of a cyclotomic square do not depend on c0.

template <class F>
DODECA_INLINE Fp4<F> squared_c1(const Fp4<F>& c1, const Fp4<F>& c2) {
    const auto sum = [](const auto& squared, const auto& c)
                         DODECA_FLATTEN { return weighted_sum<3, 2>(turn(squared), conjugate(c)); };
    return settle(of_square(sum, c2, c1));
}

template <class F>
DODECA_INLINE Fp4<F> squared_c2(const Fp4<F>& c1, const Fp4<F>& c2) {
    const auto sum = [](const auto& squared, const auto& c)
                         DODECA_FLATTEN { return weighted_sum<3, -2>(squared, conjugate(c)); };
    return settle(of_square(sum, c1, c2));
}

template <class F>
DODECA_KERNEL Compressed<F> square(const Compressed<F>& f) {
    constexpr auto formula = [](const Compressed<F>& a) DODECA_FLATTEN -> Compressed<F> {
        if constexpr (HasSlices<F>) {
            constexpr auto layer = [](const auto& g, const auto& one) DODECA_FLATTEN {
                using schoolbook::cyclotomic_coefficient;
                const auto two = times<2>(one);
                return together<Compressed<F>>(
                    cyclotomic_coefficient<1>(g, two), cyclotomic_coefficient<4>(g, two),
                    cyclotomic_coefficient<2>(g, two), cyclotomic_coefficient<5>(g, two));
            };
            return settled<Fp2Of<F>>(layer, a, one<FpOf<F>>());
        } else {
            return {squared_c1<F>(a.c1, a.c2), squared_c2<F>(a.c1, a.c2)};
        }
    };
    return operation<F>({"Fp12", "compressed square"}, formula, f);
}

template <class F>
struct Fraction {
    Fp2<F> above, below;
};

/// g1 is (ξ·g5² + 3·g4² − 2·g3)/(4·g2), or 2·g4·g5/g3 where g2 = 0. Where g3 = 0 too, f is 1 and g1
/// is 0. The denominator is then made 1, since a zero would spoil a shared inversion.
template <class F>
Fraction<F> missing_coefficient(const Compressed<F>& f) {
    constexpr auto formula = [](const Compressed<F>& a) -> Fraction<F> {
        const Fp2<F> g2 = low(a.c1);
        const Fp2<F> g3 = high(a.c1);
        const Fp2<F> g4 = low(a.c2);
        const Fp2<F> g5 = high(a.c2);
        const Mask special = is_zero(g2);
        // Two squares serve both cases, since (g4 + g5)² − (g4 − g5)² = 4·g4·g5.
        const auto [first, second] = both_squares(select(special, g4 + g5, at_most<2>(g5)),
                                                  select(special, g4 - g5, at_most<2>(g4)));
        const Fp2<F> above = settle(turn(first) + times<3>(second) - times<2>(g3));
        const Fp2<F> below = settle(select(special, at_most<4>(times<2>(g3)), times<4>(g2)));
        return {select(special, settle(first - second), above),
                select(is_zero(below), one<Fp2Of<F>>(), below)};
    };
    return operation<F>({"Fp12", "decompression fraction"}, formula, f);
}

/// g0 = ξ·(2·g1² + g2·g5 − 3·g3·g4) + 1.
template <class F>
Fp12<F> completed(const Compressed<F>& f, const Fp2<F>& coefficient) {
    constexpr auto formula = [](const Compressed<F>& a, const Fp2<F>& g1) -> Fp12<F> {
        const auto sum =
            times<2>(square(g1)) + low(a.c1) * high(a.c2) - times<3>(high(a.c1) * low(a.c2));
        return {join<F>(settle(turn(sum) + one<Fp2Of<F>>()), g1), a.c1, a.c2};
    };
    return operation<F>({"Fp12", "decompression"}, formula, f, coefficient);
}

/// The g1 of each, with one inversion. `completed` then decompresses it.
template <class F, std::size_t N>
DODECA_KERNEL std::array<Fp2<F>, N> missing_coefficients(const std::array<Compressed<F>, N>& all) {
    // Each numerator takes up the denominators before it, and `shared` is the product of them all.
    std::array<Fraction<F>, N> g1;
    g1[0] = missing_coefficient(all[0]);
    Fp2<F> shared = g1[0].below;
    for (std::size_t k = 1; k < N; ++k) {
        g1[k] = missing_coefficient(all[k]);
        g1[k].above = settle(g1[k].above * shared);
        shared = settle(shared * g1[k].below);
    }
    std::array<Fp2<F>, N> result;
    Fp2<F> inverted = inverse<Fp2Of<F>>(shared);
    for (std::size_t k = N; k-- > 0;) {
        result[k] = settle(g1[k].above * inverted);
        if (k > 0) inverted = settle(inverted * g1[k].below);
    }
    return result;
}

}  // namespace dodeca
