// Sums of multiples of public points, in variable time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include "dispatch/schedule.hpp"
#include "encoding/numbers.hpp"
#include "protocol/scratch.hpp"

namespace dodeca::api {

inline Number read_scalar_vartime(const CurveRecord& curve, Bytes bytes) {
    if (bytes.size() <= curve.order_bytes) {
        const Number x = read_big_endian(bytes);
        if (is_less(x, curve.r).bits != 0) return x;
    }
    return read_scalar(curve, bytes);
}

inline unsigned longest_vartime(std::span<const Number> scalars) {
    unsigned bits = 0;
    for (const Number& k : scalars) bits = std::max(bits, length_vartime(k));
    return bits;
}

/// Up to `most_terms` multiples. Very short scalars would not repay the way into residues and back,
/// so in G1 they stay on integers.
template <class Object>
void few_multiples_vartime(const Engine& engine, Object& out, std::span<const Object> points,
                           const Number* scalars) {
    const unsigned bits = longest_vartime({scalars, points.size()});
    const ChainTable<Object>* chains = long_work_of<Object>(engine).chains;
    if constexpr (std::is_same_v<Object, dodeca_g1>) {
        if (bits <= 16) chains = engine.integers->g1.chains;
    }
    chains->multi_mul_vartime(out, points, scalars, bits);
}

/// A sum of any length. Terms wait in the scratch until there are enough of them, or until the sum
/// is taken.
template <class Object>
class Sum {
   public:
    /// It is best if there is room for all `terms` of a sum.
    Sum(const Engine& engine, Scratch& scratch, std::size_t terms)
        : engine_(engine),
          lists_(*long_work_of<Object>(engine).lists),
          total_(make_identity<Object>(*engine.curve)) {
        const std::size_t room = std::clamp<std::size_t>(terms, 1, most_waiting);
        points_ = scratch.take<Object>(room);
        scalars_ = scratch.take<Number>(room);
        buckets_ = scratch.take<char>(takes_buckets(room) ? lists_.scratch_of_buckets(room) : 0);
    }

    [[nodiscard]] bool takes_buckets(std::size_t terms) const {
        return terms >= lists_.buckets.fewest_points;
    }

    void add(const Object& point) { group_of<Object>(engine_).add_vartime(total_, total_, point); }

    /// Takes a scalar below r.
    void add(const Object& point, const Number& scalar) {
        if (waiting_ == points_.size()) flush();
        points_[waiting_] = point;
        scalars_[waiting_++] = scalar;
    }

    /// Returns the sum, and begins a new one.
    Object take() {
        flush();
        return std::exchange(total_, make_identity<Object>(*engine_.curve));
    }

   private:
    static constexpr std::size_t most_waiting = 8192;

    void flush() {
        const auto points = points_.first(std::exchange(waiting_, 0));
        Object part;  // NOLINT(misc-const-correctness): the tables write it.
        if (takes_buckets(points.size())) {
            const unsigned bits = longest_vartime(scalars_.first(points.size()));
            const Windows windows = best_windows(points.size(), bits, lists_.buckets);
            lists_.multi_mul_vartime(part, points, scalars_.data(), windows, buckets_.data());
            add(part);
            return;
        }
        for (std::size_t done = 0; done < points.size(); done += most_terms) {
            const auto few = points.subspan(done, std::min(most_terms, points.size() - done));
            few_multiples_vartime<Object>(engine_, part, few, &scalars_[done]);
            add(part);
        }
    }

    const Engine& engine_;
    const ListTable<Object>& lists_;
    std::span<Object> points_;
    std::span<Number> scalars_;
    std::span<char> buckets_;
    std::size_t waiting_ = 0;
    Object total_;
};

}  // namespace dodeca::api
