// Large sums of multiples by public scalars, in variable time, by Pippenger's bucket method.
//
// The scalars are cut into windows of signed digits. Each window has a bucket for each size of
// digit, in which the points with that digit are added up.
//
// Additions are cheaper in company. So in `Buckets`, a point that finds its bucket full takes the
// other one out. The two wait, and their sum comes back like any new point. No addition then
// depends on one that is waiting, and a batch fills just as well if all points fall into one
// bucket. `flush` does the additions that are waiting, whose sums may start others. `take` empties
// a bucket that is full, and returns what it held.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <type_traits>

#include "group/affine_buckets.hpp"
#include "group/projective_buckets.hpp"
#include "group/secret_powers.hpp"

namespace dodeca {

template <class R>
using Buckets = std::conditional_t<HasSlices<R>, ProjectiveBuckets<R>, AffineBuckets<R>>;

template <class Buckets>
void finish_additions(Buckets& buckets) {
    while (buckets.is_waiting()) buckets.flush();
}

/// Bucket j of a window counts j times. This leaves only those whose j is a power of two: from the
/// top down, a point that counts 2ᵇ + j times joins the buckets 2ᵇ and j.
template <class Buckets>
void fold_buckets(Buckets& buckets, unsigned windows, unsigned width) {
    for (std::size_t power = std::size_t{1} << (width - 2); power > 1; power /= 2) {
        for (std::size_t window = 0; window < windows; ++window) {
            const auto bucket = [&](std::size_t j) { return (window << (width - 1)) + j - 1; };
            for (std::size_t j = 1; j < power; ++j) {
                if (buckets.is_empty(bucket(power + j))) continue;
                const auto& point = buckets.take(bucket(power + j));
                buckets.add(bucket(power), point);
                buckets.add(bucket(j), point);
            }
        }
        buckets.flush();  // Each bucket that is still to be folded has had just one new point.
    }
    finish_additions(buckets);
}

/// Adds each point to its buckets, in so many windows from `first` up.
template <class Buckets, class PointAt, std::size_t N>
void fill_buckets(Buckets& buckets, PointAt point_at, std::span<const Limbs<N>> scalars,
                  unsigned first, Windows windows) {
    const unsigned width = windows.width;
    for (std::size_t k = 0; k < scalars.size(); ++k) {
        const auto each_digit = [&](auto visit) DODECA_FLATTEN {
            for (std::size_t window = 0; window < windows.count; ++window) {
                const std::int64_t digit = booth_digit(scalars[k], first + window, width);
                if (digit != 0) visit((window << (width - 1)) + std::abs(digit) - 1, digit < 0);
            }
        };
        bool is_needed = false;
        each_digit([&](std::size_t bucket, auto /*sign*/) DODECA_FLATTEN {
            is_needed = true;
            buckets.prefetch(bucket);
        });
        if (!is_needed) continue;
        const typename Buckets::Term& point = point_at(k);
        const typename Buckets::Term opposite = -point;
        each_digit([&](std::size_t bucket, auto sign) DODECA_FLATTEN {
            buckets.add(bucket, *std::array{&point, &opposite}[sign]);
        });
    }
    finish_additions(buckets);
}

/// Σ scalars[k]·point_at(k). There are `buckets_for` so many points, all empty.
template <class R, class PointAt, std::size_t N>
Point<R> many_multiples_vartime(Buckets<R>& buckets, PointAt point_at,
                                std::span<const Limbs<N>> scalars, Windows cut) {
    const unsigned width = cut.width;
    const unsigned side_by_side =
        larger<unsigned>(1, Buckets<R>::limits.side_by_side >> (width - 1));

    Point<R> sum = infinity<R>();
    for (unsigned first = cut.count; first > 0;) {
        const unsigned windows = smaller(first, side_by_side);
        first -= windows;
        fill_buckets(buckets, point_at, scalars, first, {width, windows});
        fold_buckets(buckets, windows, width);
        for (std::size_t window = windows; window-- > 0;) {
            for (unsigned bit = width; bit-- > 0;) {
                const std::size_t bucket = (window << (width - 1)) + (1U << bit) - 1;
                sum = doubled(sum);
                if (!buckets.is_empty(bucket)) sum = sum + projective(buckets.take(bucket));
            }
        }
    }
    return sum;
}

}  // namespace dodeca
