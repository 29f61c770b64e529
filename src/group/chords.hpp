// Sums of affine points, many of which share one inversion. Each then takes six products, which is
// half as many as a complete sum. For the integer backends.
#pragma once

#include <array>
#include <cstddef>

#include "group/point.hpp"

namespace dodeca {

/// The line through two points that are neither infinity nor opposite. Its slope is rise/run, and
/// the run is kept apart, to be inverted.
template <class R>
struct Chord {
    Affine<R> a;
    Element<R> other_x, rise;

    /// Takes points with different x, and returns the run.
    DODECA_INLINE Element<R> through(const Affine<R>& first, const Affine<R>& second) {
        *this = {first, second.x, settle(second.y - first.y)};
        return settle(second.x - first.x);
    }
    Element<R> tangent_at(const Affine<R>& point) {
        *this = {point, point.x, settle(times<3>(square(point.x)))};
        return settle(times<2>(point.y));
    }

    [[nodiscard]] DODECA_KERNEL Affine<R> sum(const Element<R>& over_run) const {
        const Element<R> slope = settle(rise * over_run);
        const Element<R> x = settle(settle(square(slope)) - a.x - other_x);
        return {x, settle(settle(slope * (a.x - x)) - a.y)};
    }
};

/// So many elements are inverted together. `invert_all` keeps as many on the stack.
template <class R>
inline constexpr std::size_t chords_at_once = 16384 / sizeof(Element<R>);

template <class R>
using Runs = std::array<Element<R>, chords_at_once<R>>;

}  // namespace dodeca
