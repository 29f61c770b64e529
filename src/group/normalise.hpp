// Many points become affine with one inversion.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "group/chords.hpp"

namespace dodeca {

template <class R>
struct Normaliser {
    /// Infinity becomes (0, 0) over 1, since a denominator of zero would spoil the others.
    void set(std::size_t k, const Point<R>& point) {
        const Mask is_infinity = is_zero(point.z);
        points[k] = {point.x, select(is_infinity, zero<R>(), point.y)};
        denominators[k] = select(is_infinity, one<R>(), point.z);
    }

    std::span<const Affine<R>> first(std::size_t count) {
        invert_all<R>(denominators, count);
        for (std::size_t k = 0; k < count; ++k) {
            points[k] = {settle(points[k].x * denominators[k]),
                         settle(points[k].y * denominators[k])};
        }
        return std::span(points).first(count);
    }

    std::array<Affine<R>, chords_at_once<R>> points;
    Runs<R> denominators;
};

}  // namespace dodeca
