// Fills the PointTables from the templates, for the integer backend F.
#pragma once

#include <algorithm>
#include <cstddef>

#include "dispatch/big_endian.hpp"
#include "dispatch/lane_table.hpp"
#include "group/hash_to_curve.hpp"
#include "group/secret_powers.hpp"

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
            store(out, affine(projective(load<F>(a)) + projective(load<F>(b))));
        }
        static void invert(Object& out, const Object& a) { store(out, -load<F>(a)); }
        static void repeat(Object& out, const Object& a, const Number& k) {
            store(out, affine(secret_power<Points<R>>(projective(load<F>(a)), resized<limbs>(k))));
        }
        static Membership check(const Object& a) {
            const Affine<R> point = load<F>(a);
            return {is_on_curve(point), is_in_subgroup(point)};
        }
        static Mask find_y(Object& a, Mask odd) {
            const Element<R> x = load<F>(a).x;
            const Element<R> y_squared = right_side<R>(x);
            const Element<R> y = square_roots<R, 1>({y_squared})[0];
            store(a, Affine<R>{x, with_sign<R>(odd, y)});
            return is_root<R>(y, y_squared);
        }
        static void map(Object& out, Bytes uniform) {
            const std::size_t half = uniform.size() / 2;
            store(out, map_to_group<R>({from_uniform<R>(uniform.first(half)),
                                        from_uniform<R>(uniform.last(half))}));
        }

        static constexpr PointTable<Object> table{{combine, invert, repeat, check}, find_y, map};
    };

    /// The lines at (1, 1) are their own coefficients. Those of infinity are never used.
    static void prepare(dodeca_g2_prepared& out, const dodeca_g2& q) {
        constexpr std::size_t used = [] {
            std::size_t lines = 0;
            each_move<Curve>([&](Move /*move*/) { ++lines; });
            return prepared_offset<Curve>(lines, 0);
        }();
        static_assert(used <= DODECA_PREPARED_WORDS);

        const dodeca_g2 point = q;
        HomogeneousWalk<F> walk{{one<FpOf<F>>(), one<FpOf<F>>()}, load<F>(point), {}};
        walk.start();
        std::uint64_t* next = out.lines;
        each_move<Curve>([&](Move move) {
            const Line<F> line = walk.line(move);
            const Fp2<F> scale = inverse<Fp2Of<F>>(line.at_y);
            for (const Fp2<F>& x : {settle(line.at_x * scale), settle(line.rest * scale)}) {
                for (const auto& part : to_integers<Fp2Of<F>>(x)) {
                    next = std::ranges::copy(part, next).out;
                }
            }
        });
        std::fill(next, std::end(out.lines), 0);
        out.point = point;
    }

    static void multi_mul(dodeca_g1& out, std::span<const dodeca_g1> points, const Number* scalars,
                          unsigned bits) {
        const auto point = [&](std::size_t k) { return projective(load<F>(points[k])); };
        store(out, affine(product_of_powers<Points<FpOf<F>>, most_terms>(points.size(), point,
                                                                         scalars, bits)));
    }

   public:
    static constexpr PointTables tables{Functions<dodeca_g1, FpOf<F>>::table,
                                        Functions<dodeca_g2, Fp2Of<F>>::table, prepare, multi_mul};
};

}  // namespace dodeca::api
