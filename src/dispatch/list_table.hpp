// Fills a ListTable from the templates, for the backend F.
#pragma once

#include <algorithm>
#include <cstddef>
#include <new>
#include <span>
#include <type_traits>

#include "dispatch/transfer.hpp"
#include "group/buckets.hpp"
#include "group/fixed_base.hpp"
#include "group/fixed_windows.hpp"

namespace dodeca::api {

template <class F, class Object, class R = FieldOf<F, Object>>
class ListTableOf {
    using Multiples = std::conditional_t<HasSlices<R>, FixedWindows<R>, FixedBase<R>>;
    using Term = typename Buckets<R>::Term;
    static constexpr BucketLimits limits = Buckets<R>::limits;

    static void multiples(Object* out, const Object& base, std::span<const Number> scalars,
                          void* scratch) {
        auto& table = *new (scratch) Multiples;
        table.fill(load_projective<F>(base));
        while (!scalars.empty()) {
            const std::size_t count = std::min(scalars.size(), table.at_once);
            for (const Affine<R>& point : table.multiples(scalars.first(count)))
                store(*out++, point);
            scalars = scalars.subspan(count);
        }
    }

    // The scratch holds the buckets, the converted points, and the additions that wait. As residues
    // the points would take several times the room, so each pass converts them anew.

    static std::size_t terms_for(std::size_t count) {
        return limits.buckets_for(count) + (HasSlices<R> ? 0 : count);
    }
    static std::size_t scratch_of_buckets(std::size_t count) {
        return terms_for(count) * sizeof(Term) + sizeof(Buckets<R>);
    }

    static void multi_mul_vartime(Object& out, std::span<const Object> points,
                                  const Number* scalars, Windows windows, void* scratch) {
        const std::size_t count = points.size();
        const std::span room(static_cast<Term*>(scratch), terms_for(count));
        const std::span converted = room.subspan(limits.buckets_for(count));
        auto& buckets =
            *new (room.data() + room.size()) Buckets<R>(room.first(limits.buckets_for(count)));
        const auto sum = [&](auto point_at) {
            store(out, affine(many_multiples_vartime<R>(buckets, point_at,
                                                        std::span(scalars, count), windows)));
        };
        if constexpr (HasSlices<R>) {
            sum([&](std::size_t k) { return load_projective<F>(points[k]); });
        } else {
            for (std::size_t k = 0; k < count; ++k) converted[k] = load<F>(points[k]);
            sum([&](std::size_t k) -> const Term& { return converted[k]; });
        }
    }

   public:
    static constexpr ListTable<Object> table{Multiples::fewest,  sizeof(Multiples),
                                             multiples,          limits,
                                             scratch_of_buckets, multi_mul_vartime};
};

}  // namespace dodeca::api
