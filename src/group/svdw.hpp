// From field elements to points: the map of Shallue and van de Woestijne, as RFC 9380 fixes it in
// §6.6.1.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "field/roots.hpp"
#include "group/point.hpp"

namespace dodeca {

/// The x of the image of each u: the first of three candidates that is on the curve.
template <class R, auto& Constants>
Several<R, 2> svdw_abscissas(const Several<R, 2>& u) {
    constexpr auto c = Constants;
    Several<R, 2> scaled;
    Several<R, 2> denominators;
    for (std::size_t k = 0; k < 2; ++k) {
        scaled[k] = settle(settle(square(u[k])) * constant<R, c.g_of_z>());
        denominators[k] = settle(one<R>() - square(scaled[k]));
    }
    const Several<R, 2> inverses = both_inverses<R>(denominators);

    Several<R, 2> x;
    Several<R, 4> earlier;
    for (std::size_t k = 0; k < 2; ++k) {
        const Element<R> over_plus = settle((one<R>() - scaled[k]) * inverses[k]);
        const Element<R> offset = settle(settle(u[k] * over_plus) * constant<R, c.offset_factor>());
        const Element<R> ratio = settle(settle(square(one<R>() + scaled[k])) * inverses[k]);
        const Element<R> centre = constant<R, c.minus_half_z>();
        x[k] = settle(settle(square(ratio)) * constant<R, c.ratio_factor>() + constant<R, c.z>());
        earlier[k] = settle(centre + offset);
        earlier[2 + k] = settle(centre - offset);
    }
    Several<R, 4> right_sides;
    std::ranges::transform(earlier, right_sides.begin(), right_side<R>);
    const std::array<Mask, 4> is_on_curve = are_squares<R>(right_sides);
    for (std::size_t k = 0; k < 4; ++k) x[k % 2] = select(is_on_curve[k], earlier[k], x[k % 2]);
    return x;
}

/// The images of two field elements. They may lie outside the subgroup.
template <class R, auto& Constants>
DODECA_KERNEL std::array<Point<R>, 2> svdw_images(const Several<R, 2>& u) {
    const Several<R, 2> x = svdw_abscissas<R, Constants>(u);
    const Several<R, 2> y = square_roots<R, 2>({right_side<R>(x[0]), right_side<R>(x[1])});
    const auto image = [&](std::size_t k) {
        return Point<R>{x[k], with_sign<R>(is_odd(to_integers<R>(u[k])), y[k]), one<R>()};
    };
    return {image(0), image(1)};
}

}  // namespace dodeca
