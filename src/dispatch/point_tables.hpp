// Fills the tables of short work on points from the templates, for the integer backend F.
#pragma once

#include <algorithm>
#include <cstddef>

#include "dispatch/big_endian.hpp"
#include "dispatch/prepared_lines.hpp"
#include "group/hash_to_curve.hpp"
#include "group/public_multiples.hpp"
#include "group/vartime.hpp"

namespace dodeca::api {

template <class F>
class PointTablesOf {
    using Curve = typename F::Curve;
    static constexpr std::size_t limbs = limbs_of<Curve>;

    /// A big-endian integer of less than twice p's length, modulo p.
    static Fp<F> reduce_bytes(Bytes bytes) {
        constexpr std::size_t low_bytes = (Curve::bits - 1) / 8;
        // Not a `constant`: as a template argument, GCC 12 confuses this array with that of 1.
        typename Curve::Integer shift{};
        shift[low_bytes / 8] = std::uint64_t{1} << (low_bytes % 8 * 8);
        const auto read = [](Bytes part) {
            return from_integers<FpOf<F>>({resized<limbs>(read_big_endian(part))});
        };
        return settle(read(bytes.first(bytes.size() - low_bytes)) *
                          from_integers<FpOf<F>>({shift}) +
                      read(bytes.last(low_bytes)));
    }

    template <class R>
    static Element<R> from_uniform(Bytes bytes) {
        if constexpr (R::degree == 1) {
            return reduce_bytes(bytes);
        } else {
            const std::size_t half = bytes.size() / 2;
            return join<R>(reduce_bytes(bytes.first(half)), reduce_bytes(bytes.last(half)));
        }
    }

    template <class Object, class R>
    struct Functions {
        static void combine(Object& out, const Object& a, const Object& b) {
            store(out, affine(load_projective<F>(a) + load_projective<F>(b)));
        }
        static void invert(Object& out, const Object& a) { store(out, -load<F>(a)); }
        static Mask find_y(Object& a, Mask odd) {
            const Element<R> x = load<F>(a).x;
            const Element<R> y_squared = right_side<R>(x);
            const Element<R> y = square_roots<R, 1>({y_squared})[0];
            store(a, Affine<R>{x, with_sign<R>(odd, y)});
            return is_root<R>(y, y_squared);
        }
        static Mask lies_on_curve(const Object& a) { return is_on_curve(load<F>(a)); }
        static void add_vartime(Object& out, const Object& a, const Object& b) {
            store(out, sum_vartime(load<F>(a), load<F>(b)));
        }

        static constexpr PointTable<Object> table{
            {combine, invert}, find_y, lies_on_curve, add_vartime};
    };

    template <class Object, class R>
    static void map(Projective<Object>& out, Bytes uniform, Elements elements) {
        if (elements == Elements::one) {
            store_lanes(std::span(&out, 1), map_to_curve<R>(from_uniform<R>(uniform)));
            return;
        }
        const std::size_t size = uniform.size() / 2;
        const auto [first, second] = map_both_to_curve<R>(
            {from_uniform<R>(uniform.first(size)), from_uniform<R>(uniform.last(size))});
        store_lanes(std::span(&out, 1), first + second);
    }

    static Membership check_by_loop(const dodeca_g2& q, const TwistPoint& end) {
        const G2Affine<F> point = load<F>(q);
        return {is_on_curve(point), is_all_zero(q) | ends_as_in_g2(point, load<F>(end))};
    }

    using Multiples = PublicMultiples<FpOf<F>>;
    using Multiple = Affine<FpOf<F>>;
    static_assert(alignof(Multiple) <= 8);

    static void tabulate(void* table, const dodeca_g1& base, Windows windows) {
        Multiples::tabulate(static_cast<Multiple*>(table), load<F>(base), windows);
    }
    static void sum_from_tables(dodeca_g1& out, const void* tables, std::span<const Number> scalars,
                                Windows windows) {
        store(out, Multiples::sum(static_cast<const Multiple*>(tables), scalars, windows));
    }

   public:
    static constexpr PointTables tables{Functions<dodeca_g1, FpOf<F>>::table,
                                        Functions<dodeca_g2, Fp2Of<F>>::table,
                                        map<dodeca_g1, FpOf<F>>,
                                        map<dodeca_g2, Fp2Of<F>>,
                                        PreparedLines<Curve>::template write<F>,
                                        Curve::loop_tests_g2 ? check_by_loop : nullptr,
                                        {sizeof(Multiple), tabulate, sum_from_tables}};
};

}  // namespace dodeca::api
