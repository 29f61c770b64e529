// Large sums of multiples of public points, in variable time, by Pippenger's bucket method.
//
// The scalars are cut into windows of signed digits. Each window has a bucket for each size of
// digit, in which the points with that digit are added up. Nearly all additions are chords.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "group/vartime.hpp"
#include "group/windows.hpp"

namespace dodeca {

/// Sums of points, whose additions wait until enough of them can share an inversion.
///
/// A point that finds its bucket full takes the other one out. The two wait, and their sum comes
/// back like any new point. So no addition depends on one that is waiting, and a batch fills just
/// as well if all points fall into one bucket.
template <class R>
class Buckets {
   public:
    /// An empty bucket holds infinity.
    explicit Buckets(std::span<Affine<R>> buckets) : buckets_(buckets) {
        std::ranges::fill(buckets, Affine<R>{});
    }

    /// The point is not infinity.
    DODECA_INLINE void add(std::size_t bucket, const Affine<R>& point) {
        put(bucket, point);
        while (waiting_ == chords_.size()) flush();
    }

    /// Empties a bucket, and returns what it held.
    Affine<R> take(std::size_t bucket) { return std::exchange(buckets_[bucket], {}); }

    /// Does the additions that are waiting. Their sums may start others.
    DODECA_KERNEL void flush() {
        const std::size_t count = std::exchange(waiting_, 0);
        if (count > 0) invert_all<R>(runs_, count);
        for (std::size_t k = 0; k < count; ++k) put(homes_[k], chords_[k].sum(runs_[k]));
    }

    void finish() {
        while (waiting_ > 0) flush();
    }

   private:
    DODECA_KERNEL void put(std::size_t bucket, const Affine<R>& point) {
        Affine<R>& held = buckets_[bucket];
        if (is_infinity_vartime(held)) {
            held = point;
            return;
        }
        const bool same_x = equal_vartime<R>(held.x, point.x);
        if (!same_x || equal_vartime<R>(held.y, point.y)) {
            Chord<R>& chord = chords_[waiting_];
            runs_[waiting_] = same_x ? chord.tangent_at(point) : chord.through(held, point);
            homes_[waiting_++] = bucket;
        }
        held = {};
    }

    std::span<Affine<R>> buckets_;
    std::size_t waiting_ = 0;
    std::array<Chord<R>, chords_at_once<R>> chords_;
    std::array<std::size_t, chords_at_once<R>> homes_;
    Runs<R> runs_;
};

/// Bucket j of a window counts j times. This leaves only those whose j is a power of two: from the
/// top down, a point that counts 2ᵇ + j times joins the buckets 2ᵇ and j.
template <class R>
void fold_buckets(Buckets<R>& buckets, unsigned windows, unsigned width) {
    for (std::size_t power = std::size_t{1} << (width - 2); power > 1; power /= 2) {
        for (std::size_t window = 0; window < windows; ++window) {
            const auto bucket = [&](std::size_t j) { return (window << (width - 1)) + j - 1; };
            for (std::size_t j = 1; j < power; ++j) {
                const Affine<R> point = buckets.take(bucket(power + j));
                if (is_infinity_vartime(point)) continue;
                buckets.add(bucket(power), point);
                buckets.add(bucket(j), point);
            }
        }
        buckets.flush();  // Each bucket that is still to be folded has had just one new point.
    }
    buckets.finish();
}

/// Σ scalars[k]·points[k]. There are `buckets_for` so many points, all empty.
template <class R, std::size_t N>
Point<R> many_multiples_vartime(std::span<const Affine<R>> points, const Limbs<N>* scalars,
                                Windows cut, Buckets<R>& buckets) {
    const unsigned width = cut.width;
    const unsigned side_by_side = std::max<unsigned>(1, buckets_side_by_side >> (width - 1));

    Point<R> sum = infinity<R>();
    for (unsigned first = cut.count; first > 0;) {
        const unsigned windows = std::min(first, side_by_side);
        first -= windows;
        for (std::size_t k = 0; k < points.size(); ++k) {
            if (is_infinity_vartime(points[k])) continue;
            const std::array both_signs{points[k], -points[k]};
            for (std::size_t window = 0; window < windows; ++window) {
                const auto [size, is_negative] = booth_digit(scalars[k], first + window, width);
                if (size == 0) continue;
                buckets.add((window << (width - 1)) + size - 1, both_signs[is_negative.bits & 1U]);
            }
        }
        buckets.finish();
        fold_buckets(buckets, windows, width);
        for (std::size_t window = windows; window-- > 0;) {
            for (unsigned bit = width; bit-- > 0;) {
                const Affine<R> term = buckets.take((window << (width - 1)) + (1U << bit) - 1);
                sum = doubled(sum) + projective(term);
            }
        }
    }
    return sum;
}

}  // namespace dodeca
