// What Fp12 has beyond any cubic extension: Frobenius maps, inversion and the product by a line.
#pragma once

#include "tower/cubic.hpp"
#include "tower/fp2.hpp"

namespace dodeca {

/// f^(p⁶), which takes w to −w. In GT it is the inverse.
template <class F>
Fp12<F> conjugate(const Fp12<F>& f) {
    return {conjugate(f.c0), -conjugate(f.c1), conjugate(f.c2)};
}

inline constexpr std::array frobenius_names{"Frobenius p", "Frobenius p^2", "Frobenius p^3"};

/// The coefficients of (a·wᴶ)^(pᴺ) and (b·wᴷ)^(pᴺ).
template <int N, int J, int K, class F>
DODECA_INLINE Both<Fp2<F>> frobenius_terms(const Fp2<F>& a, const Fp2<F>& b) {
    constexpr auto factors = F::Curve::frobenius[N - 1];
    const auto in_fp2 = [](const Fp2<F>& x) { return N % 2 == 1 ? conjugate(x) : x; };
    return both_products(in_fp2(a), constant<Fp2Of<F>, factors[J]>(),  //
                         in_fp2(b), constant<Fp2Of<F>, factors[K]>());
}

/// f^(pᴺ), for N = 1, 2, 3.
template <int N, class F>
DODECA_KERNEL Fp12<F> frobenius(const Fp12<F>& f) {
    constexpr auto formula = [](const Fp12<F>& a) -> Fp12<F> {
        const auto [w0, w3] = frobenius_terms<N, 0, 3, F>(low(a.c0), high(a.c0));
        const auto [w1, w4] = frobenius_terms<N, 1, 4, F>(low(a.c1), high(a.c1));
        const auto [w2, w5] = frobenius_terms<N, 2, 5, F>(low(a.c2), high(a.c2));
        return {join<F>(w0, w3), join<F>(w1, w4), join<F>(w2, w5)};
    };
    return operation<F>({"Fp12", frobenius_names[N - 1]}, formula, f);
}

/// 1/f = conj(f) / (f·conj(f)), whose denominator lies in Fp6. The inverse of 0 is 0.
template <class F>
    requires(F::degree == 4)
Fp12<F> inverse(const Fp12<F>& f) {
    const Fp12<F> norm = f * conjugate(f);
    const auto [w0, w2, w4] = inverse(Fp6<F>{low(norm.c0), low(norm.c2), high(norm.c1)});
    const Fp2<F> none = zero<Fp2Of<F>>();
    return conjugate(f) * Fp12<F>{join<F>(w0, none), join<F>(none, w4), join<F>(w2, none)};
}

/// w0 + w1·w + w3·w³: the value of a line through points of the twist, at a point of G1.
template <class F>
struct Line {
    Fp2<F> w0, w1;
    Value<Fp2Of<F>, Bound::uniform(2, 2), false> w3;
};

/// f·(outer + w1·w) with outer = w0 + w3·s, in three products in Fp4 and two of Fp4 by Fp2.
template <class F>
DODECA_KERNEL Fp12<F> operator*(const Fp12<F>& x, const Line<F>& y) {
    constexpr auto formula = [](const Fp12<F>& f, const Line<F>& line) DODECA_FLATTEN -> Fp12<F> {
        const auto outer = as_factor(join<F>(line.w0, line.w3));
        const auto v0 = f.c0 * outer;
        const auto v1 = f.c1 * line.w1;
        const auto v01 = (f.c0 + f.c1) * join<F>(low(outer) + line.w1, high(outer));
        return {settle(v0 + turn(f.c2 * line.w1)), settle(cross_terms(v01, v0, v1)),
                settle(f.c2 * outer + v1)};
    };
    return operation<F>({"Fp12", "line product"}, formula, x, y);
}

}  // namespace dodeca
