// Fills a ChainTable from the templates, for the backend F.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "dispatch/transfer.hpp"
#include "family/family.hpp"
#include "group/secret_powers.hpp"
#include "group/sparse_multiples.hpp"
#include "group/vartime.hpp"

namespace dodeca::api {

template <class F, class Object, class R = FieldOf<F, Object>>
class ChainTableOf {
    using Group = Points<R>;
    static constexpr std::size_t limbs = limbs_of<typename F::Curve>;

    static void repeat(Object& out, const Object& a, const Number& k) {
        store(out, affine(secret_power<Group>(load_projective<F>(a), resized<limbs>(k))));
    }
    static Membership check(const Object& a) {
        const Point<R> point = load_projective<F>(a);
        return {is_on_curve(Affine<R>{point.x, point.y}) | is_all_zero(a), is_in_subgroup(point)};
    }
    static void clear_cofactor(Object& out, const Projective<Object>& a) {
        store(out, affine(FamilyOf<F>::without_cofactor(load<F>(a))));
    }

    static void sum(Object& out, std::span<const Object> points) {
        Running total(infinity<R>());
        for (const Object& point : points) {
            total.replace([&](const Point<R>& a) { return a + load_projective<F>(point); });
        }
        store(out, affine(*total));
    }

    /// As many terms as fit in 56 KiB of stack share their doublings.
    template <class Term>
    static Point<R> sum_of(std::span<const Object> points, const Number* scalars, auto... bits) {
        std::array<Term, std::min(most_terms, 57344 / sizeof(Term))> terms;
        Point<R> total = infinity<R>();
        for (std::size_t done = 0; done < points.size();) {
            const bool is_first = done == 0;
            std::size_t count = 0;
            for (; count < terms.size() && done < points.size(); ++count, ++done) {
                terms[count].set(load_projective<F>(points[done]), resized<limbs>(scalars[done]));
            }
            const Point<R> part = Term::product(std::span(terms).first(count), bits...);
            total = is_first ? part : total + part;
        }
        return total;
    }

    static void multi_mul(Object& out, std::span<const Object> points, const Number* scalars,
                          [[maybe_unused]] unsigned bits) {
        if constexpr (R::degree == 1) {
            store(out, affine(sum_of<WindowedPower<Group, limbs>>(points, scalars, bits)));
        } else {
            store(out, affine(sum_of<FourfoldPower<Group, limbs>>(points, scalars)));
        }
    }

    /// On residues only the scalars steer it, so that the proofs can follow it for any points.
    static void multi_mul_vartime(Object& out, std::span<const Object> points,
                                  const Number* scalars, unsigned /*bits*/) {
        const Point<R> total = sum_of<SparseMultiple<R>>(points, scalars);
        if constexpr (HasSlices<R>) {
            store(out, affine(total));
        } else {
            store(out, affine_vartime(total));
        }
    }

   public:
    static constexpr ChainTable<Object> table = [] {
        ChainTable<Object> all{{repeat, nullptr}, nullptr, sum, multi_mul, multi_mul};
        // In G2 the constant-time sum is as fast.
        if constexpr (R::degree == 1) all.multi_mul_vartime = multi_mul_vartime;
        if constexpr (R::degree == 2 || !F::Curve::n_is_prime || !HasSlices<R>) {
            all.powers.check = check;
            all.clear_cofactor = clear_cofactor;
        }
        return all;
    }();
};

}  // namespace dodeca::api
