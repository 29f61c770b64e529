// The buckets of buckets.hpp on residues. A comparison would cost as much as an addition there, so
// they use the complete formula, and no branch or address depends on a point.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "group/point.hpp"
#include "group/windows.hpp"

namespace dodeca {

/// Their additions wait until enough of them can share the layers.
template <class R>
class ProjectiveBuckets {
   public:
    using Term = Point<R>;
    /// A bucket takes up to a few KiB, so more of them would not stay in a cache.
    static constexpr BucketLimits limits{R::degree == 1 ? 32 : 24, 4096, 11};

    explicit ProjectiveBuckets(std::span<Point<R>> buckets) : buckets_(buckets) {
        held_.fill(infinity<R>());
        incoming_ = held_;
    }

    DODECA_INLINE void add(std::size_t bucket, const Point<R>& point) {
        put(bucket, point);
        while (waiting_ == held_.size()) flush();
    }

    [[nodiscard]] bool is_empty(std::size_t bucket) const { return !is_full_[bucket]; }

    DODECA_INLINE void prefetch(std::size_t bucket) const {
        const auto* const bytes = reinterpret_cast<const char*>(&buckets_[bucket]);
        DODECA_UNROLL
        for (std::size_t at = 0; at < sizeof(Point<R>); at += 64) __builtin_prefetch(bytes + at);
    }

    const Point<R>& take(std::size_t bucket) {
        is_full_[bucket] = false;
        return buckets_[bucket];
    }

    DODECA_KERNEL void flush() {
        const std::size_t count = std::exchange(waiting_, 0);
        if (count == 0) return;
        const Abreast<R> sums = each_sum<R>(held_, incoming_);
        for (std::size_t k = 0; k < count; ++k) put(homes_[k], sums[k]);
    }

    [[nodiscard]] bool is_waiting() const { return waiting_ > 0; }

   private:
    DODECA_KERNEL void put(std::size_t bucket, const Point<R>& point) {
        if (is_full_[bucket]) {
            held_[waiting_] = buckets_[bucket];
            incoming_[waiting_] = point;
            homes_[waiting_++] = bucket;
        } else {
            buckets_[bucket] = point;
        }
        is_full_[bucket] = !is_full_[bucket];
    }

    Abreast<R> held_, incoming_;
    std::array<std::size_t, std::tuple_size_v<Abreast<R>>> homes_;
    std::size_t waiting_ = 0;
    std::span<Point<R>> buckets_;
    std::array<bool, limits.buckets_for(SIZE_MAX)> is_full_{};
};

}  // namespace dodeca
