// The steps of the Miller loop: move a point T of the twist, and evaluate the line of that move at
// a point P of G1. The formulas are in homogeneous coordinates. A line is right up to a factor in
// Fp2, which the final exponentiation removes.
//
// Each step has two forms. One has the fewest products, after Costello, Lange and Naehrig, "Faster
// pairing computations on curves with high-degree twists". The other, for residues, has the fewest
// reductions: two layers of five.
#pragma once

#include <new>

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

// The doubling step. With e = 3b′z², the point 2T and the terms of the tangent at T are
//     x′ = 2xy·(y² − 3e)     y′ = y²·(y² + 6e) − 3e²     z′ = 4y²·2yz
//     at_y = 2yz·y_P         at_x = −3x²·x_P            rest = y² − e.

/// Three products and six squares in Fp2, two products by Fp, and one by 3b′.
template <class F>
DODECA_INLINE Step<F> doubling_in_few_products(const G2Point<F>& t, const G1Affine<F>& p) {
    const auto [yy, zz] = both_squares(t.y, t.z);
    const auto [xx, sum_squared] = both_squares(t.x, t.y + t.z);
    const auto [xy, e] = product_and_three_b(t.x, t.y, zz);
    const auto yz2 = sum_squared - yy - zz;
    const auto e3 = times<3>(e);

    const auto [x, z] = both_products(times<2>(xy), yy - e3, yz2, times<4>(yy));
    const auto [first, second] = lazy_squares(yy + e3, times<2>(e));
    using Expanded = decltype(yy * (yy + times<2>(e3)) - e * e3);
    const auto y = settle(bounded_like<Expanded>(first - times<3>(second)));
    const auto [at_y, at_x] = both_products(yz2, p.y, times<-3>(xx), p.x);
    return {{x, y, z}, {at_y, at_x, yy - e}};
}

/// Ten reductions in Fp2. Each term of the first layer is multiplied by the denominator of 3b′,
/// which changes neither the point nor the line. The terms that are named by references would
/// otherwise go through memory, under GCC.
template <class F>
DODECA_INLINE Step<F> doubling_in_two_layers(const G2Point<F>& point, const G1Affine<F>& at) {
    constexpr auto first_layer = [](const auto& t) DODECA_FLATTEN {
        const auto& xx = square(t.x);
        const auto y2 = times<2>(t.y);
        return together(times_denominator(square(t.y)), times_numerator(square(t.z)),
                        times_denominator(t.x * y2), times_denominator(t.z * y2),
                        times_denominator(xx));
    };
    constexpr auto second_layer = [](const auto& terms, const auto& p) DODECA_FLATTEN {
        const auto& [yy, e, xy2, yz2, xx] = terms;
        const auto& at_x = xx * times<-3>(p.x);
        const auto& at_y = yz2 * p.y;
        const auto e3 = times<3>(e);
        return together<Step<F>>(xy2 * (yy - e3), doubled_y(yy, e, e3), times<4>(yy) * yz2, at_y,
                                 at_x);
    };
    const auto terms = settled<Fp2Of<F>>(first_layer, point);
    Step<F> step = settled<Fp2Of<F>>(second_layer, terms, at);
    const auto& [yy, e, xy2, yz2, xx] = terms;
    new (&step.line.rest) auto(yy - e);  // An assignment would copy it.
    return step;
}

/// 2T, and the tangent at T.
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

// The addition step, T + Q for T ≠ ±Q. The line through them has the slope rise/run, with
//     rise = y − y_Q·z       run = x − x_Q·z
//     at_y = run·y_P         at_x = −rise·x_P           rest = rise·x_Q − run·y_Q.

/// Eleven products and two squares in Fp2, and two products by Fp.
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

/// T + Q, and the line through them.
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
