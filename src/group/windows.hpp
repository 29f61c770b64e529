// How the bucket method cuts scalars into windows, and how many buckets that takes.
#pragma once

#include <bit>
#include <cstddef>

#include "base/compiler.hpp"

namespace dodeca {

struct Windows {
    unsigned width, count;
};

/// What suits one kind of bucket.
struct BucketLimits {
    /// From so many points on, buckets are faster than Straus's method.
    std::size_t fewest_points;
    /// Narrow windows go side by side, with up to so many buckets in all.
    std::size_t side_by_side;
    unsigned widest;

    [[nodiscard]] DODECA_INLINE constexpr unsigned widest_for(std::size_t points) const {
        return smaller(larger<unsigned>(std::bit_width(points), 2), widest);
    }
    [[nodiscard]] DODECA_INLINE constexpr std::size_t buckets_for(std::size_t points) const {
        return larger(side_by_side, std::size_t{1} << (widest_for(points) - 1));
    }
};

}  // namespace dodeca
