// The buckets of buckets.hpp on integers, where nearly all additions are chords.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include "group/vartime.hpp"
#include "group/windows.hpp"

namespace dodeca {

/// Their additions wait until enough of them can share an inversion.
template <class R>
class AffineBuckets {
   public:
    using Term = Affine<R>;
    static constexpr BucketLimits limits{R::degree == 1 ? 32 : 64, 4096, 16};

    /// An empty bucket holds infinity.
    explicit AffineBuckets(std::span<Affine<R>> buckets) : buckets_(buckets) {
        std::ranges::fill(buckets, Affine<R>{});
    }

    DODECA_INLINE void add(std::size_t bucket, const Affine<R>& point) {
        if (is_infinity_vartime(point)) return;
        put(bucket, point);
        while (waiting_ == chords_.size()) flush();
    }

    [[nodiscard]] bool is_empty(std::size_t bucket) const {
        return is_infinity_vartime(buckets_[bucket]);
    }
    void prefetch(std::size_t /*bucket*/) const {}

    Affine<R> take(std::size_t bucket) { return std::exchange(buckets_[bucket], {}); }

    DODECA_KERNEL void flush() {
        const std::size_t count = std::exchange(waiting_, 0);
        if (count > 0) invert_all<R>(runs_, count);
        for (std::size_t k = 0; k < count; ++k) put(homes_[k], chords_[k].sum(runs_[k]));
    }

    [[nodiscard]] bool is_waiting() const { return waiting_ > 0; }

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

}  // namespace dodeca
