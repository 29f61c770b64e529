// How the bucket method cuts scalars into windows, and how many buckets that takes.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace dodeca {

struct Windows {
    unsigned width, count;
};

/// Narrow windows go side by side, with up to so many buckets in all.
inline constexpr std::size_t buckets_side_by_side = 4096;

constexpr unsigned widest_window(std::size_t points) {
    return std::clamp<unsigned>(std::bit_width(points), 2, 16);
}

constexpr std::size_t buckets_for(std::size_t points) {
    return std::max(buckets_side_by_side, std::size_t{1} << (widest_window(points) - 1));
}

}  // namespace dodeca
