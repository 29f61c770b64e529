// From field elements to points: the map of Shallue and van de Woestijne, as RFC 9380 fixes it in
// §6.6.1.
#pragma once

#include <cstddef>

#include "curve/groups.hpp"
#include "field/roots.hpp"

namespace dodeca {

template <class R>
inline constexpr auto svdw_of = [] {
    if constexpr (R::degree == 1) {
        return R::Curve::g1_svdw;
    } else {
        return R::Curve::g2_svdw;
    }
}();

/// Three values of x, at least one of which is on the curve.
template <class R>
Several<R, 3> svdw_candidates(const Element<R>& u) {
    constexpr auto c = svdw_of<R>;
    const Element<R> scaled = settle(settle(square(u)) * constant<R, c.g_of_z>());
    const auto plus = one<R>() + scaled;
    const auto minus = one<R>() - scaled;
    const Element<R> over_both = inverse<R>(settle(plus * minus));
    const Element<R> offset =
        settle(settle(settle(u * minus) * over_both) * constant<R, c.offset_factor>());
    const Element<R> ratio = settle(settle(square(plus)) * over_both);
    const Element<R> centre = constant<R, c.minus_half_z>();
    return {settle(centre - offset), settle(centre + offset),
            settle(settle(square(ratio)) * constant<R, c.ratio_factor>() + constant<R, c.z>())};
}

/// The sum of the images of two field elements, taken into the subgroup.
template <class R>
DODECA_KERNEL Affine<R> map_to_group(const Several<R, 2>& u) {
    Several<R, 6> x;
    Several<R, 6> y_squared;
    for (std::size_t k = 0; k < 2; ++k) std::ranges::copy(svdw_candidates<R>(u[k]), &x[3 * k]);
    for (std::size_t k = 0; k < x.size(); ++k) y_squared[k] = right_side<R>(x[k]);
    const Several<R, 6> y = square_roots<R>(y_squared);

    const auto image = [&](std::size_t which) {
        const std::size_t first = 3 * which;
        Point<R> point{x[first + 2], y[first + 2], one<R>()};
        for (const std::size_t k : {first + 1, first}) {  // The first that fits wins.
            point = select(is_root<R>(y[k], y_squared[k]), Point<R>{x[k], y[k], point.z}, point);
        }
        point.y = with_sign<R>(is_odd(to_integers<R>(u[which])), point.y);
        return point;
    };
    return affine(without_cofactor(image(0) + image(1)));
}

}  // namespace dodeca
