// Fills the tables of points from the templates, for the backend F.
#pragma once

#include <algorithm>
#include <cstddef>

#include "dispatch/big_endian.hpp"
#include "dispatch/prepared_lines.hpp"
#include "dispatch/sum_tables.hpp"
#include "family/family.hpp"
#include "group/hash_to_curve.hpp"
#include "group/secret_powers.hpp"

namespace dodeca::api {

template <class F, class Object, class R>
struct PowersOfPoints {
    static void repeat(Object& out, const Object& a, const Number& k) {
        constexpr std::size_t limbs = limbs_of<typename F::Curve>;
        store(out, affine(secret_power<Points<R>>(projective(load<F>(a)), resized<limbs>(k))));
    }
    static Membership check(const Object& a) {
        const Affine<R> point = load<F>(a);
        return {is_on_curve(point), is_in_subgroup(point)};
    }

    static constexpr PowerTable<Object> table{repeat, check};
};

template <class F>
struct TwistTableOf {
    static void clear_cofactor(dodeca_g2& out, const TwistPoint& a) {
        store(out, affine(FamilyOf<F>::without_cofactor(load<F>(a))));
    }

    static void multi_mul(dodeca_g2& out, std::span<const dodeca_g2> points,
                          const Number* scalars) {
        using Group = Points<Fp2Of<F>>;
        constexpr std::size_t limbs = limbs_of<typename F::Curve>;
        using Term = FourfoldPower<Group, limbs>;
        // As many as fit in 56 KiB of stack share their doublings.
        std::array<Term, std::min(most_terms, 57344 / sizeof(Term))> terms;
        auto sum = Group::identity();
        for (std::size_t done = 0; done < points.size();) {
            std::size_t count = 0;
            for (; count < terms.size() && done < points.size(); ++count, ++done) {
                terms[count].set(projective(load<F>(points[done])),
                                 split_exponent(resized<limbs>(scalars[done]), Group::split));
            }
            sum = sum + Term::product(std::span(terms).first(count));
        }
        store(out, affine(sum));
    }

    static constexpr TwistTable table{PowersOfPoints<F, dodeca_g2, Fp2Of<F>>::table, clear_cofactor,
                                      multi_mul};
};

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
            store(out, affine(projective(load<F>(a)) + projective(load<F>(b))));
        }
        static void invert(Object& out, const Object& a) { store(out, -load<F>(a)); }
        static Mask find_y(Object& a, Mask odd) {
            const Element<R> x = load<F>(a).x;
            const Element<R> y_squared = right_side<R>(x);
            const Element<R> y = square_roots<R, 1>({y_squared})[0];
            store(a, Affine<R>{x, with_sign<R>(odd, y)});
            return is_root<R>(y, y_squared);
        }

        static constexpr PointTable<Object> table{{combine, invert}, find_y};
    };

    template <class R>
    static Point<R> map(Bytes uniform, Elements elements) {
        const std::size_t size = elements == Elements::two ? uniform.size() / 2 : uniform.size();
        const auto [first, second] = map_to_curve<R>(
            {from_uniform<R>(uniform.first(size)), from_uniform<R>(uniform.last(size))});
        return elements == Elements::two ? first + second : first;
    }
    static void map_to_g1(dodeca_g1& out, Bytes uniform, Elements elements) {
        store(out, affine(FamilyOf<F>::without_cofactor(map<FpOf<F>>(uniform, elements))));
    }
    static void map_to_twist(TwistPoint& out, Bytes uniform, Elements elements) {
        store_lanes({&out, 1}, map<Fp2Of<F>>(uniform, elements));
    }

    static Membership check_by_loop(const dodeca_g2& q, const TwistPoint& end) {
        const G2Affine<F> point = load<F>(q);
        return {is_on_curve(point), is_all_zero(q) | ends_as_in_g2(point, load<F>(end))};
    }

    static void multi_mul(dodeca_g1& out, std::span<const dodeca_g1> points, const Number* scalars,
                          unsigned bits) {
        const auto point = [&](std::size_t k) { return projective(load<F>(points[k])); };
        store(out, affine(product_of_powers<Points<FpOf<F>>, most_terms>(points.size(), point,
                                                                         scalars, bits)));
    }

    static void multi_mul_vartime(dodeca_g1& out, std::span<const dodeca_g1> points,
                                  const Number* scalars) {
        const auto point = [&](std::size_t k) { return projective(load<F>(points[k])); };
        store(out, few_multiples_vartime<FpOf<F>, most_terms>(points.size(), point, scalars));
    }
    static void add_vartime(dodeca_g1& out, const dodeca_g1& a, const dodeca_g1& b) {
        store(out, sum_vartime(load<F>(a), load<F>(b)));
    }

   public:
    static constexpr PointTables tables{Functions<dodeca_g1, FpOf<F>>::table,
                                        Functions<dodeca_g2, Fp2Of<F>>::table,
                                        PowersOfPoints<F, dodeca_g1, FpOf<F>>::table,
                                        map_to_g1,
                                        map_to_twist,
                                        PreparedLines<Curve>::template write<F>,
                                        Curve::loop_tests_g2 ? check_by_loop : nullptr,
                                        multi_mul,
                                        multi_mul_vartime,
                                        add_vartime,
                                        SumTableOf<F, dodeca_g1, FpOf<F>>::table,
                                        SumTableOf<F, dodeca_g2, Fp2Of<F>>::table};
};

}  // namespace dodeca::api
