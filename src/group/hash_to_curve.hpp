// From field elements to points, by the map that RFC 9380 has for the curve.
#pragma once

#include <array>

#include "group/sswu.hpp"
#include "group/svdw.hpp"

namespace dodeca {

template <class R>
constexpr const auto& map_constants() {
    if constexpr (R::degree == 1) {
        return R::Curve::g1_map;
    } else {
        return R::Curve::g2_map;
    }
}

template <class R>
concept MapsBySswu = requires { map_constants<R>().kernel; };

/// The images of two field elements, side by side. They may lie outside the subgroup.
template <class R>
std::array<Point<R>, 2> map_both_to_curve(const Several<R, 2>& u) {
    if constexpr (MapsBySswu<R>) {
        return sswu_images<R, map_constants<R>()>(u);
    } else {
        return svdw_images<R, map_constants<R>()>(u);
    }
}

/// The image of one. Only Ethereum's precompiles need that to be quick, and they map by SSWU.
template <class R>
Point<R> map_to_curve(const Element<R>& u) {
    if constexpr (MapsBySswu<R>) {
        return sswu_images<R, map_constants<R>(), 1>({u})[0];
    } else {
        return map_both_to_curve<R>({u, u})[0];
    }
}

}  // namespace dodeca
