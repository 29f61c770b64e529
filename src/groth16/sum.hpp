// Sums of multiples in G1, of any length, in the caller's scratch.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "dispatch/schedule.hpp"
#include "groth16/plain.hpp"

namespace dodeca::groth16 {

/// Hands out the caller's scratch. If there is none, it only measures.
class Scratch {
   public:
    explicit Scratch(void* start = nullptr)
        : start_(static_cast<char*>(start)),
          used_((0 - reinterpret_cast<std::uintptr_t>(start)) % alignment) {}

    template <class T>
    std::span<T> take(std::size_t count) {
        const std::size_t place = used_;
        used_ += (count * sizeof(T) + alignment - 1) / alignment * alignment;
        if (start_ == nullptr) return {};
        return {reinterpret_cast<T*>(start_ + place), count};
    }

    /// Enough for all that was taken, at any address.
    [[nodiscard]] std::size_t size() const { return used_ + alignment; }

   private:
    static constexpr std::size_t alignment = 64;

    char* start_;
    std::size_t used_;
};

/// Terms wait until there are enough of them, or until the sum is taken.
class Sum {
   public:
    /// It is best if there is room for all `terms` of a sum.
    Sum(const Engine& engine, Scratch& scratch, std::size_t terms)
        : engine_(engine), total_(api::make_identity<dodeca_g1>(*engine.curve)) {
        const std::size_t room = std::clamp<std::size_t>(terms, 1, most_waiting);
        const auto& lists = *engine.g1.lists;
        points_ = scratch.take<dodeca_g1>(room);
        scalars_ = scratch.take<Number>(room);
        buckets_ = scratch.take<char>(
            room >= lists.buckets.fewest_points ? lists.scratch_of_buckets(room) : 0);
    }

    void add(const dodeca_g1& point) {
        engine_.integers->points->add_vartime(total_, total_, point);
    }

    /// Takes a scalar below r.
    void add(const dodeca_g1& point, const Number& scalar) {
        if (waiting_ == points_.size()) flush();
        points_[waiting_] = point;
        scalars_[waiting_++] = scalar;
    }

    /// Returns the sum, and begins a new one.
    dodeca_g1 take() {
        flush();
        return std::exchange(total_, api::make_identity<dodeca_g1>(*engine_.curve));
    }

   private:
    static constexpr std::size_t most_waiting = 8192;

    void flush() {
        const auto points = points_.first(std::exchange(waiting_, 0));
        const auto& lists = *engine_.g1.lists;
        unsigned bits = 0;
        for (const Number& k : scalars_.first(points.size()))
            bits = std::max(bits, length_vartime(k));
        dodeca_g1 part;  // NOLINT(misc-const-correctness): the tables write it.
        if (points.size() >= lists.buckets.fewest_points) {
            const Windows windows = api::best_windows(points.size(), bits, lists.buckets);
            lists.multi_mul_vartime(part, points, scalars_.data(), windows, buckets_.data());
            add(part);
            return;
        }
        for (std::size_t done = 0; done < points.size(); done += api::most_terms) {
            const auto few = points.subspan(done, std::min(api::most_terms, points.size() - done));
            engine_.g1.chains->multi_mul_vartime(part, few, &scalars_[done], bits);
            add(part);
        }
    }

    const Engine& engine_;
    std::span<dodeca_g1> points_;
    std::span<Number> scalars_;
    std::span<char> buckets_;
    std::size_t waiting_ = 0;
    dodeca_g1 total_;
};

}  // namespace dodeca::groth16
