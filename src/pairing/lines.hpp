// The steps of the Miller loop: move a point T of the twist, and evaluate the line of that move at
// a point P of G1. The formulas are in homogeneous coordinates, after Costello, Lange and Naehrig,
// "Faster pairing computations on curves with high-degree twists". A line is right up to a factor
// in Fp2, which the final exponentiation removes.
#pragma once

#include "group/point.hpp"
#include "tower/fp12.hpp"

namespace dodeca {

template <class F>
using G1Affine = Affine<FpOf<F>>;
template <class F>
using G2Affine = Affine<Fp2Of<F>>;
template <class F>
using G2Point = Point<Fp2Of<F>>;

template <class F>
struct Step {
    G2Point<F> point;
    Line<F> line;
};

template <class Curve>
inline constexpr int xi_norm =
    Curve::xi_re * Curve::xi_re - Curve::i_squared * Curve::xi_im * Curve::xi_im;

/// x·y and 3b'·z, side by side if the second takes a product too. It does not if the twist's 3b·ξ,
/// or its 3b/ξ = 3b·conj(ξ)/N(ξ), has small integer parts.
template <FieldValue X, class R = typename X::Kernels, class Curve = typename R::Curve>
DODECA_INLINE Both<X> product_and_three_b(const X& x, const X& y, const X& z) {
    if constexpr (Curve::twist_is_m_type) {
        return {settle(x * y), settle(times_numerator(z))};
    } else if constexpr (3 * Curve::b % xi_norm<Curve> == 0) {
        constexpr int factor = 3 * Curve::b / xi_norm<Curve>;
        return {settle(x * y), settle(times<factor>(conjugate(turn(conjugate(z)))))};
    } else {
        return both_products(x, y, z, constant<R, Curve::twist_three_b>());
    }
}

/// 2T, and the tangent at T, whose terms are 2yz·y_P, −3x²·x_P and y² − 3b'z².
template <class F>
DODECA_KERNEL Step<F> doubling_step(const G2Point<F>& point, const G1Affine<F>& at) {
    constexpr auto formula = [](const G2Point<F>& t, const G1Affine<F>& p) DODECA_FLATTEN {
        const auto [yy, zz] = both_squares(t.y, t.z);
        const auto [xx, sum_squared] = both_squares(t.x, t.y + t.z);
        const auto [xy, bzz] = product_and_three_b(t.x, t.y, zz);
        const auto yz2 = sum_squared - yy - zz;
        const auto bzz3 = times<3>(bzz);

        const auto [x, z] = both_products(times<2>(xy), yy - bzz3, yz2, times<4>(yy));
        const auto [first, second] = lazy_squares(yy + bzz3, times<2>(bzz));
        using Expanded = decltype(yy * (yy + times<2>(bzz3)) - bzz * bzz3);
        const auto y = settle(bounded_like<Expanded>(first - times<3>(second)));
        const auto [at_y, at_x] = both_products(yz2, p.y, times<-3>(xx), p.x);
        return Step<F>{{x, y, z}, {at_y, at_x, yy - bzz}};
    };
    return operation<F>({"Miller", "doubling step"}, formula, point, at);
}

/// T + Q for T ≠ ±Q, and the line through them, whose slope is rise/run.
template <class F>
DODECA_KERNEL Step<F> addition_step(const G2Point<F>& point, const G2Affine<F>& addend,
                                    const G1Affine<F>& at) {
    constexpr auto formula = [](const G2Point<F>& t, const G2Affine<F>& q,
                                const G1Affine<F>& p) DODECA_FLATTEN {
        const auto [qx, qy] = both_products(q.x, t.z, q.y, t.z);
        const auto run = t.x - qx;
        const auto rise = t.y - qy;
        const auto [run2, rise2] = both_squares(run, rise);
        const auto [run3, x_run2] = both_products(run, run2, t.x, run2);
        const auto [z_rise2, z] = both_products(t.z, rise2, t.z, run3);
        const auto h = run3 + z_rise2 - times<2>(x_run2);

        const auto [x, rise_term] = lazy_products(run, h, rise, x_run2 - h);
        const auto [rise_x, run_y] = lazy_products(rise, q.x, run, q.y);
        const auto [at_y, at_x] = both_products(run, p.y, -rise, p.x);
        return Step<F>{{settle(x), settle(rise_term - t.y * run3), z},
                       {at_y, at_x, at_most<2>(rise_x - run_y)}};
    };
    return operation<F>({"Miller", "addition step"}, formula, point, addend, at);
}

/// The line y_P + slope·x_P·w + rest·w³, whose coefficients are known.
template <class F>
Line<F> prepared_line(const Fp2<F>& known_slope, const Fp2<F>& known_rest, const G1Affine<F>& at) {
    constexpr auto formula = [](const Fp2<F>& slope, const Fp2<F>& rest, const G1Affine<F>& p) {
        return Line<F>{join<Fp2Of<F>>(p.y, zero<FpOf<F>>()), settle(slope * p.x), at_most<2>(rest)};
    };
    return operation<F>({"Miller", "prepared line"}, formula, known_slope, known_rest, at);
}

}  // namespace dodeca
