// From field elements to points, by the map that RFC 9380 has for the curve.
#pragma once

#include <array>

#include "group/sswu.hpp"
#include "group/svdw.hpp"

namespace dodeca {

template <class R, auto& Constants>
std::array<Point<R>, 2> images_by(const Several<R, 2>& u) {
    if constexpr (requires { Constants.kernel; }) {
        return sswu_images<R, Constants>(u);
    } else {
        return svdw_images<R, Constants>(u);
    }
}

/// The images of two field elements. They may lie outside the subgroup.
template <class R>
std::array<Point<R>, 2> map_to_curve(const Several<R, 2>& u) {
    if constexpr (R::degree == 1) {
        return images_by<R, R::Curve::g1_map>(u);
    } else {
        return images_by<R, R::Curve::g2_map>(u);
    }
}

}  // namespace dodeca
