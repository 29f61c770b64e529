// The steps of the Miller loop: move a point T of the twist, and evaluate the line of that move at
// a point P of G1. The formulas are in homogeneous coordinates. A line is right up to a factor in
// Fp2, which the final exponentiation removes.
//
// Each step has two forms. One has the fewest products, after Costello, Lange and Naehrig, "Faster
// pairing computations on curves with high-degree twists". The other, for residues, has the fewest
// reductions: two layers of five.
#pragma once

#include "group/point.hpp"
#include "tower/fp12.hpp"
#include "tower/line.hpp"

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

/// x·y and 3b'·z, side by side if the second takes a product too.
template <FieldValue X, class R = typename X::Kernels>
DODECA_INLINE Both<X> product_and_three_b(const X& x, const X& y, const X& z) {
    if constexpr (has_denominator<R>) {
        return both_products(x, y, z, constant<R, R::Curve::twist_three_b>());
    } else {
        return {settle(x * y), settle(times_numerator(z))};
    }
}

template <class F>
DODECA_INLINE Step<F> doubling_in_few_products(const G2Point<F>& t, const G1Affine<F>& p) {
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
    return {{x, y, z}, {at_y, at_x, yy - bzz}};
}

template <class F>
DODECA_INLINE Step<F> doubling_in_two_layers(const G2Point<F>& point, const G1Affine<F>& at) {
    constexpr auto first = [](const auto& t) DODECA_FLATTEN {
        return doubling_terms(t, times_denominator(square(t.x)));
    };
    constexpr auto second = [](const auto& terms, const auto& p) DODECA_FLATTEN {
        const auto& [yy, bzz, xy2, yz2, xx] = terms;
        return doubled_coordinates<Step<F>>(terms, yz2 * p.y, xx * times<-3>(p.x));
    };
    const auto terms = settled<Fp2Of<F>>(first, point);
    Step<F> step = settled<Fp2Of<F>>(second, terms, at);
    step.line.rest = terms[0] - terms[1];
    return step;
}

/// 2T, and the tangent at T, whose terms are 2yz·y_P, −3x²·x_P and y² − 3b'z².
template <class F>
DODECA_KERNEL Step<F> doubling_step(const G2Point<F>& point, const G1Affine<F>& at) {
    constexpr auto formula = [](const G2Point<F>& t, const G1Affine<F>& p) DODECA_FLATTEN {
        if constexpr (HasSlices<F>) {
            return doubling_in_two_layers<F>(t, p);
        } else {
            return doubling_in_few_products<F>(t, p);
        }
    };
    return operation<F>({"Miller", "doubling step"}, formula, point, at);
}

template <class F>
DODECA_INLINE Step<F> addition_in_few_products(const G2Point<F>& t, const G2Affine<F>& q,
                                               const G1Affine<F>& p) {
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
    return {{settle(x), settle(rise_term - t.y * run3), z},
            {at_y, at_x, at_most<2>(rise_x - run_y)}};
}

/// By the addition law of Bosma and Lenstra for distinct points, three of whose five terms are the
/// line's own.
template <class F>
DODECA_INLINE Step<F> addition_in_two_layers(const G2Point<F>& point, const G2Affine<F>& addend,
                                             const G1Affine<F>& at) {
    using R = Fp2Of<F>;
    constexpr auto first = [](const auto& t, const auto& q, const auto& one,
                              const auto& three_b) DODECA_FLATTEN {
        return together(t.y * q.x - t.x * q.y, t.x * one - q.x * t.z, t.y * one - q.y * t.z,
                        times<3>(t.x * q.x), t.y * q.y - t.z * three_b);
    };
    constexpr auto second = [](const auto& terms, const auto& y, const auto& p) DODECA_FLATTEN {
        const auto& [rest, run, rise, xx3, e] = terms;
        const auto sum = times<2>(y) - rise;
        return together<Step<F>>(run * e - rest * sum, xx3 * rest - rise * e,
                                 xx3 * run - sum * rise, run * p.y, rise * -p.x);
    };
    const auto terms =
        settled<R>(first, point, addend, one<FpOf<F>>(), constant<R, F::Curve::twist_three_b>());
    Step<F> step = settled<R>(second, terms, point.y, at);
    step.line.rest = at_most<2>(terms[0]);
    return step;
}

/// T + Q for T ≠ ±Q, and the line through them, whose slope is rise/run. Its terms are run·y_P,
/// −rise·x_P and rise·x_Q − run·y_Q.
template <class F>
DODECA_KERNEL Step<F> addition_step(const G2Point<F>& point, const G2Affine<F>& addend,
                                    const G1Affine<F>& at) {
    constexpr auto formula = [](const G2Point<F>& t, const G2Affine<F>& q, const G1Affine<F>& p)
                                 DODECA_FLATTEN {
                                     if constexpr (HasSlices<F>) {
                                         return addition_in_two_layers<F>(t, q, p);
                                     } else {
                                         return addition_in_few_products<F>(t, q, p);
                                     }
                                 };
    return operation<F>({"Miller", "addition step"}, formula, point, addend, at);
}

}  // namespace dodeca
