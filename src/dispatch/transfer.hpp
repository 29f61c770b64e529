// Between the numbers in public objects and a backend's field values.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "dispatch/table.hpp"
#include "group/point.hpp"
#include "tower/fields.hpp"

namespace dodeca::api {

template <class Curve>
inline constexpr std::size_t limbs_of = std::tuple_size_v<typename Curve::Integer>;

template <class Curve>
typename Curve::Integer integer_at(const std::uint64_t* limbs) {
    typename Curve::Integer x;
    __builtin_memcpy(x.data(), limbs, sizeof x);
    return x;
}

/// Writes the first lanes of a value into as many objects, from their number `first` on.
template <class Object, class X, class R = typename X::Kernels>
void scatter(std::span<Object> out, int first, const X& value) {
    const Integers<R> x = to_integers<R>(value);
    for (std::size_t lane = 0; lane < out.size(); ++lane) {
        for (int part = 0; part < R::degree; ++part) {
            Number number;
            if constexpr (R::lanes == 1) {
                number = resized<DODECA_LIMBS>(x[part]);
            } else {
                number = resized<DODECA_LIMBS>(x[part][lane]);
            }
            __builtin_memcpy(out[lane].limbs[first + part], number.data(), sizeof number);
        }
    }
}

template <class Object>
DODECA_INLINE Mask is_all_zero(const Object& a) {
    std::uint64_t any = 0;
    for (const auto& number : a.limbs) {
        for (const std::uint64_t limb : number) any |= limb;
    }
    return Mask::if_zero(any);
}

/// The field of the coordinates, for points of G1 or G2.
template <class F, class Object>
using FieldOf = std::conditional_t<std::is_same_v<Object, dodeca_g1>, FpOf<F>, Fp2Of<F>>;

template <class F, class Object>
auto load(const Object& a) {
    const auto number = [&](std::size_t /*lane*/, int k) {
        return integer_at<typename F::Curve>(a.limbs[k]);
    };
    if constexpr (std::is_same_v<Object, dodeca_gt>) {
        const auto coefficient = [&](int k) {
            return join<F>(gather<Fp2Of<F>>(2 * k, number), gather<Fp2Of<F>>(2 * k + 6, number));
        };
        return Fp12<F>{coefficient(0), coefficient(1), coefficient(2)};
    } else if constexpr (std::is_same_v<Object, dodeca_g1>) {
        const Fp2<F> both =
            gather<Fp2Of<F>>(0, number);  // Residues convert two for the cost of one.
        return Affine<FpOf<F>>{low(both), high(both)};
    } else {
        return gather_point<Fp2Of<F>>(number);
    }
}

template <class F, class Object, class R = FieldOf<F, Object>>
Point<R> load(const Projective<Object>& a) {
    const auto number = [&](std::size_t /*lane*/, int k) {
        return integer_at<typename F::Curve>(a.limbs[k]);
    };
    return {gather<R>(0, number), gather<R>(R::degree, number), gather<R>(2 * R::degree, number)};
}

/// It knows infinity by the integers, which spares a conversion back.
template <class F, class Object, class R = FieldOf<F, Object>>
DODECA_KERNEL Point<R> load_projective(const Object& a) {
    const Affine<R> point = load<F>(a);
    const Mask is_infinity = is_all_zero(a);
    return {point.x, select(is_infinity, one<R>(), point.y),
            select(is_infinity, zero<R>(), one<R>())};
}

template <class Object, class R>
void store(Object& out, const Affine<R>& a) {
    scatter(std::span(&out, 1), 0, a.x);
    scatter(std::span(&out, 1), R::degree, a.y);
}

template <class Object, class R>
DODECA_KERNEL void store_lanes(std::span<Projective<Object>> out, const Point<R>& a) {
    int first = 0;
    for (const Element<R>* coordinate : {&a.x, &a.y, &a.z}) {
        scatter(out, first, *coordinate);
        first += R::degree;
    }
}

template <class F>
void store_lanes(std::span<dodeca_gt> out, const Fp12<F>& f) {
    int k = 0;
    for (const Fp4<F>* coefficient : {&f.c0, &f.c1, &f.c2}) {
        scatter(out, 2 * k, low(*coefficient));
        scatter(out, 2 * k + 6, high(*coefficient));
        ++k;
    }
}

template <class F>
void store(dodeca_gt& out, const Fp12<F>& f) {
    store_lanes({&out, 1}, f);
}

}  // namespace dodeca::api
