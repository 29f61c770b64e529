// Fills a table from the templates, for the backend F.
#pragma once

#include <cstddef>
#include <type_traits>

#include "api/table.hpp"
#include "curve/multiply.hpp"
#include "pairing/final_exponentiation.hpp"
#include "pairing/gt.hpp"
#include "pairing/miller.hpp"

namespace dodeca::api {

template <class F>
class TableOf {
    static constexpr std::size_t limbs = std::tuple_size_v<typename F::Curve::Integer>;

    using Row = std::remove_extent_t<decltype(dodeca_gt::limbs)>;

    /// Element number `index` of an object whose elements lie in R.
    template <class R>
    static Element<R> read(const Row* rows, int index) {
        Integers<R> x;
        for (int part = 0; part < R::degree; ++part) {
            for (std::size_t k = 0; k < limbs; ++k) x[part][k] = rows[index * R::degree + part][k];
        }
        return from_integers<R>(x);
    }

    template <class X, class R = typename X::Kernels>
    static void write(Row* rows, int index, const X& value) {
        const Integers<R> x = to_integers<R>(value);
        for (int part = 0; part < R::degree; ++part) {
            const Number number = resized<DODECA_LIMBS>(x[part]);
            __builtin_memcpy(rows[index * R::degree + part], number.data(), sizeof(Row));
        }
    }

    template <class Object>
    static auto load(const Object& a) {
        if constexpr (std::is_same_v<Object, dodeca_gt>) {
            const auto coefficient = [&](int k) {
                return join<F>(read<Fp2Of<F>>(a.limbs, k), read<Fp2Of<F>>(a.limbs, k + 3));
            };
            return Fp12<F>{coefficient(0), coefficient(1), coefficient(2)};
        } else {
            using R = std::conditional_t<std::is_same_v<Object, dodeca_g1>, FpOf<F>, Fp2Of<F>>;
            return Affine<R>{read<R>(a.limbs, 0), read<R>(a.limbs, 1)};
        }
    }

    template <class Object, class R>
    static void store(Object& out, const Affine<R>& a) {
        write(out.limbs, 0, a.x);
        write(out.limbs, 1, a.y);
    }

    static void store(dodeca_gt& out, const Fp12<F>& f) {
        int k = 0;
        for (const Fp4<F>* coefficient : {&f.c0, &f.c1, &f.c2}) {
            write(out.limbs, k, low(*coefficient));
            write(out.limbs, k + 3, high(*coefficient));
            ++k;
        }
    }

    template <class Object>
    static constexpr GroupTable<Object> points() {
        return {
            [](Object& out, const Object& a, const Object& b) {
                store(out, affine(projective(load(a)) + projective(load(b))));
            },
            [](Object& out, const Object& a) { store(out, -load(a)); },
            [](Object& out, const Object& a, const Number& k) {
                store(out, affine(multiple(projective(load(a)), resized<limbs>(k))));
            },
            [](const Object& a) {
                const auto point = load(a);
                return Membership{is_on_curve(point), is_in_subgroup(point)};
            },
        };
    }

    static constexpr GroupTable<dodeca_gt> gt() {
        return {
            [](dodeca_gt& out, const dodeca_gt& a, const dodeca_gt& b) {
                store(out, load(a) * load(b));
            },
            [](dodeca_gt& out, const dodeca_gt& a) { store(out, conjugate(load(a))); },
            [](dodeca_gt& out, const dodeca_gt& a, const Number& k) {
                store(out, power(load(a), resized<limbs>(k)));
            },
            [](const dodeca_gt& a) { return Membership{Mask::from_bit(1), is_in_gt(load(a))}; },
        };
    }

    static void miller_loops(dodeca_gt* out, const dodeca_g1* p, const dodeca_g2* q,
                             std::size_t count) {
        for (std::size_t k = 0; k < count; ++k)
            store(out[k], miller_loop<F>(load(p[k]), load(q[k])));
    }

    static void final_exponentiations(dodeca_gt* out, const dodeca_gt* f, std::size_t count) {
        for (std::size_t k = 0; k < count; ++k) store(out[k], final_exponentiation(load(f[k])));
    }

    static void pairings(dodeca_gt* out, const dodeca_g1* p, const dodeca_g2* q,
                         std::size_t count) {
        for (std::size_t k = 0; k < count; ++k) {
            store(out[k], final_exponentiation(miller_loop<F>(load(p[k]), load(q[k]))));
        }
    }

   public:
    static constexpr Table make() {
        return {points<dodeca_g1>(), points<dodeca_g2>(),   gt(),
                miller_loops,        final_exponentiations, pairings};
    }
};

}  // namespace dodeca::api
