// What Fp12 has beyond any cubic extension: Frobenius maps, inversion and the product by a line.
#pragma once

#include "field/both.hpp"
#include "tower/cubic.hpp"

namespace dodeca {

/// f^(p⁶), which takes w to −w. In GT it is the inverse.
template <class F>
Fp12<F> conjugate(const Fp12<F>& f) {
    return {conjugate(f.c0), -conjugate(f.c1), conjugate(f.c2)};
}

inline constexpr std::array frobenius_names{"Frobenius p", "Frobenius p^2", "Frobenius p^3"};

/// a^(pᴺ)·J and b^(pᴺ)·K, for constants J and K.
template <int N, auto J, auto K, class R>
DODECA_INLINE Both<Element<R>> frobenius_terms(const Element<R>& a, const Element<R>& b) {
    const auto in_fp2 = [](const Element<R>& x) { return N % 2 == 1 ? conjugate(x) : x; };
    if constexpr (N == 2) {  // These constants lie in Fp.
        static_assert(J[1] == K[1] && K[1] == typename R::Curve::Integer{});
        using Real = typename R::Curve::FpValue;
        return both_products(a, constant<typename R::Base, Real{J[0]}>(),  //
                             b, constant<typename R::Base, Real{K[0]}>());
    } else {
        return both_products(in_fp2(a), constant<R, J>(), in_fp2(b), constant<R, K>());
    }
}

/// f^(pᴺ), for N = 1, 2, 3.
template <int N, class F>
DODECA_KERNEL Fp12<F> frobenius(const Fp12<F>& f) {
    constexpr auto formula = [](const Fp12<F>& a) -> Fp12<F> {
        constexpr auto of_w = F::Curve::frobenius[N - 1];
        const auto [w0, w3] = frobenius_terms<N, of_w[0], of_w[3], Fp2Of<F>>(low(a.c0), high(a.c0));
        const auto [w1, w4] = frobenius_terms<N, of_w[1], of_w[4], Fp2Of<F>>(low(a.c1), high(a.c1));
        const auto [w2, w5] = frobenius_terms<N, of_w[2], of_w[5], Fp2Of<F>>(low(a.c2), high(a.c2));
        return {join<F>(w0, w3), join<F>(w1, w4), join<F>(w2, w5)};
    };
    return operation<F>({"Fp12", frobenius_names[N - 1]}, formula, f);
}

/// 1/f = conj(f) / (f·conj(f)), whose denominator lies in Fp6. The inverse of 0 is 0.
template <class F>
    requires(F::degree == 4)
Fp12<F> inverse(const Fp12<F>& f) {
    const Fp12<F> in_fp6 = f * conjugate(f);
    const auto [w0, w2, w4] = inverse(Fp6<F>{low(in_fp6.c0), low(in_fp6.c2), high(in_fp6.c1)});
    const Fp2<F> none = zero<Fp2Of<F>>();
    return conjugate(f) * Fp12<F>{join<F>(w0, none), join<F>(none, w4), join<F>(w2, none)};
}

/// The value at P of a line through points of the twist. Its three terms are multiples of y_P, of
/// x_P and of neither:
///     at_y + at_x·w + rest·w³       on a D-type twist, y² = x³ + b/ξ;
///     at_y·w³ + at_x·w² + rest      on an M-type twist, y² = x³ + b·ξ.
template <class F>
struct Line {
    Fp2<F> at_y, at_x;
    Value<Fp2Of<F>, Bound::uniform(2, 2), false> rest;
};

/// f·(outer + at_x·w) or f·(outer + at_x·w²), where `outer` lies in Fp4. That takes three products
/// in Fp4, and two of Fp4 by Fp2.
template <class F>
DODECA_KERNEL Fp12<F> operator*(const Fp12<F>& x, const Line<F>& y) {
    constexpr auto formula = [](const Fp12<F>& f, const Line<F>& line) DODECA_FLATTEN -> Fp12<F> {
        constexpr bool m_type = F::Curve::twist_is_m_type;
        const auto outer = [&]() DODECA_FLATTEN {
            if constexpr (m_type) {
                return as_factor(join<F>(line.rest, line.at_y));
            } else {
                return as_factor(join<F>(line.at_y, line.rest));
            }
        }();
        // Karatsuba's method, on c0 and the coefficient that at_x shares its power of w with.
        const Fp4<F>& paired = m_type ? f.c2 : f.c1;
        const Fp4<F>& single = m_type ? f.c1 : f.c2;
        const auto v0 = f.c0 * outer;
        const auto v1 = paired * line.at_x;
        const auto of_sums = (f.c0 + paired) * join<F>(low(outer) + line.at_x, high(outer));
        if constexpr (m_type) {
            return {settle(plus_turned(v0, single * line.at_x)),
                    settle(plus_turned(single * outer, v1)), settle(cross_terms(of_sums, v0, v1))};
        } else {
            return {settle(plus_turned(v0, single * line.at_x)),
                    settle(cross_terms(of_sums, v0, v1)), settle(single * outer + v1)};
        }
    };
    return operation<F>({"Fp12", "line product"}, formula, x, y);
}

}  // namespace dodeca
