// Fills the tables of large sums from the templates, for the integer backend F.
#pragma once

#include <algorithm>
#include <cstddef>
#include <new>
#include <span>

#include "dispatch/transfer.hpp"
#include "group/buckets.hpp"
#include "group/fixed_base.hpp"

namespace dodeca::api {

template <class F, class Object, class R>
class SumTableOf {
    static void sum(Object& out, std::span<const Object> points) {
        Point<R> total = infinity<R>();
        for (const Object& point : points) total = total + projective(load<F>(point));
        store(out, affine(total));
    }

    static void multiples(Object* out, const Object& base, std::span<const Number> scalars,
                          void* scratch) {
        auto& table = *new (scratch) FixedBase<R>;
        table.fill(projective(load<F>(base)));
        while (!scalars.empty()) {
            const std::size_t count = std::min(scalars.size(), table.at_once);
            for (const Affine<R>& point : table.multiples(scalars.first(count)))
                store(*out++, point);
            scalars = scalars.subspan(count);
        }
    }

    // The scratch holds the points, then the buckets, then the additions that wait.

    static std::size_t scratch_of_buckets(std::size_t count) {
        return (count + buckets_for(count)) * sizeof(Affine<R>) + sizeof(Buckets<R>);
    }

    static void multi_mul_vartime(Object& out, std::span<const Object> points,
                                  const Number* scalars, Windows windows, void* scratch) {
        const std::size_t count = points.size();
        const std::span room(static_cast<Affine<R>*>(scratch), count + buckets_for(count));
        for (std::size_t k = 0; k < count; ++k) room[k] = load<F>(points[k]);
        auto& buckets = *new (room.data() + room.size()) Buckets<R>(room.subspan(count));
        store(out, affine(many_multiples_vartime<R>(room.first(count), scalars, windows, buckets)));
    }

   public:
    static constexpr SumTable<Object> table{sum, sizeof(FixedBase<R>), multiples,
                                            scratch_of_buckets, multi_mul_vartime};
};

}  // namespace dodeca::api
