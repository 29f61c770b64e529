// Points of y² = x³ + b over Fp (G1), and of the twist y² = x³ + b′ over Fp2 (G2).
//
// The formulas are those of Renes, Costello and Batina, "Complete addition formulas for prime order
// elliptic curves", for a = 0. They hold for every pair of points on a curve of odd order, and
// both curves have odd order.
#pragma once

#include "field/layers.hpp"

namespace dodeca {

/// Infinity is (0, 0), which is on neither curve.
template <class R>
struct Affine {
    Element<R> x, y;
};

/// (x/z, y/z). Infinity is (0 : 1 : 0).
template <class R>
struct Point {
    Element<R> x, y, z;
};

template <class R>
DODECA_INLINE Affine<typename R::Slice> slice_of(const Affine<R>& a, int s) {
    return {slice_of(a.x, s), slice_of(a.y, s)};
}

template <class R>
DODECA_INLINE Point<typename R::Slice> slice_of(const Point<R>& a, int s) {
    return {slice_of(a.x, s), slice_of(a.y, s), slice_of(a.z, s)};
}

/// The point whose coordinates in each lane are `number(lane, 0)` onwards.
template <class R, class NumberAt>
Affine<R> gather_point(NumberAt number) {
    return {gather<R>(0, number), gather<R>(R::degree, number)};
}

/// x³ plus the curve's constant term.
template <class R>
Element<R> right_side(const Element<R>& x) {
    const auto cube = settle(square(x)) * x;
    if constexpr (R::degree == 1) {
        return settle(cube + small_constant<R, R::Curve::b>());
    } else {
        return settle(cube + constant<R, R::Curve::twist_b>());
    }
}

template <class R>
DODECA_INLINE Point<R> infinity() {
    return {zero<R>(), one<R>(), zero<R>()};
}

template <class R>
DODECA_INLINE Point<R> select(Mask mask, const Point<R>& a, const Point<R>& b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z)};
}

template <class R>
Mask is_infinity(const Affine<R>& a) {
    return is_zero(a.x) & is_zero(a.y);
}

template <class R>
Mask is_on_curve(const Affine<R>& a) {
    return is_zero(square(a.y) - right_side<R>(a.x)) | is_infinity(a);
}

template <class R>
Point<R> projective(const Affine<R>& a) {
    return select(is_infinity(a), infinity<R>(), Point<R>{a.x, a.y, one<R>()});
}

template <class R>
Point<R> projective(const Point<R>& a) {
    return a;
}

template <class R>
Affine<R> affine(const Point<R>& a) {
    const Element<R> scale = inverse<R>(a.z);
    return {settle(a.x * scale), settle(a.y * scale)};
}

template <class R>
Affine<R> operator-(const Affine<R>& a) {
    return {a.x, -a.y};
}

template <class R>
DODECA_INLINE Point<R> operator-(const Point<R>& a) {
    return {a.x, -a.y, a.z};
}

// Three times the curve's constant term is a fraction of small numbers: 3b/1 on the curve, and 3b/ξ
// or 3b·ξ/1 on the twist. The formulas multiply through by its denominator.

template <class Curve>
inline constexpr int xi_norm =
    Curve::xi_re * Curve::xi_re - Curve::i_squared * Curve::xi_im * Curve::xi_im;

/// On the twist there is none if 3b/ξ = 3b·conj(ξ)/N(ξ) has integer parts.
template <class R, class Curve = typename R::Curve>
inline constexpr bool has_denominator =
    R::degree == 2 && !Curve::twist_is_m_type && 3 * Curve::b % xi_norm<Curve> != 0;

/// x times the numerator, or times the numerator divided by `Over`.
template <int Over = 1, FieldValue X, class R = typename X::Kernels,
          class Curve = typename R::Curve>
DODECA_INLINE auto times_numerator(const X& x) {
    constexpr int three_b = 3 * Curve::b / Over;
    if constexpr (R::degree == 1 || has_denominator<R>) {
        return times<three_b>(x);
    } else if constexpr (Curve::twist_is_m_type) {
        return times<three_b>(turn(x));
    } else {
        static_assert(three_b % xi_norm<Curve> == 0);
        constexpr int factor = three_b / xi_norm<Curve>;
        if constexpr (X::wide) {  // conj(ξ) = 2·re(ξ) − ξ, and the terms in re(ξ) merge.
            using Like = decltype(turn(x));
            return times<factor>(bounded_like<Like>(times<2 * Curve::xi_re>(x) - turn(x)));
        } else {
            return times<factor>(conjugate(turn(conjugate(x))));
        }
    }
}

template <FieldValue X, class R = typename X::Kernels>
DODECA_INLINE decltype(auto) times_denominator(const X& x) {
    if constexpr (has_denominator<R>) {
        return turn(x);
    } else {
        return x;
    }
}

template <class R>
inline constexpr const char* group_name = R::degree == 1 ? "G1" : "G2";

/// a₁·b₂ + a₂·b₁, given a₁·b₁ and a₂·b₂ too. Karatsuba's method pays unless products accumulate.
template <Narrow X, class Wide>
DODECA_INLINE auto mixed_products(const X& a1, const X& a2, const X& b1, const X& b2,
                                  const Wide& first, const Wide& second) {
    if constexpr (X::Kernels::offers.accumulation) {
        return a1 * b2 + a2 * b1;
    } else {
        return cross_terms((a1 + a2) * (b1 + b2), first, second);
    }
}

/// The largest term of a sum is the numerator times two products. Where that would not fit on
/// residues, this factor of it waits for the second layer.
template <class R, class Curve = typename R::Curve>
inline constexpr int kept_back =
    R::degree == 2 && Curve::twist_is_m_type && 24 * Curve::b > R::budget&& Curve::b % 2 == 0 ? 2
                                                                                              : 1;

/// In G1, a 3b that does not fit at all is left out of the first layer, and gets one of its own.
template <class R>
inline constexpr int left_out =
    HasSlices<R> && R::degree == 1 && 6 * R::Curve::b > R::budget ? 3 * R::Curve::b : 1;

/// Brings that factor into the terms numbered K.
template <class R, std::size_t... K, class Terms>
DODECA_INLINE void complete_terms([[maybe_unused]] Terms& terms) {
    if constexpr (left_out<R> != 1) {
        ((terms[K] = settle(terms[K] * small_constant<R, left_out<R>>())), ...);
    }
}

// A sum takes two layers. With xx = x₁x₂, xy = x₁y₂ + x₂y₁ and so on:
//     x′ = xy·(yy − 3b·zz) − yz·3b·xz
//     y′ = (yy + 3b·zz)·(yy − 3b·zz) + 3xx·3b·xz
//     z′ = yz·(yy + 3b·zz) + 3xx·xy

template <class R>
inline constexpr auto terms_of_sum = [](const auto& a, const auto& b) DODECA_FLATTEN {
    const auto xx = a.x * b.x;
    const auto yy = a.y * b.y;
    const auto zz = a.z * b.z;
    return together(
        times_denominator(mixed_products(a.x, a.y, b.x, b.y, xx, yy)),
        times_denominator(mixed_products(a.y, a.z, b.y, b.z, yy, zz)),
        times_numerator<kept_back<R> * left_out<R>>(mixed_products(a.x, a.z, b.x, b.z, xx, zz)),
        times<3>(times_denominator(xx)), times_denominator(yy), times_numerator<left_out<R>>(zz));
};

template <class R>
inline constexpr auto coordinates_of_sum = [](const auto& terms) DODECA_FLATTEN {
    const auto& [xy, yz, part_of_bxz, xx3, yy, bzz] = terms;
    const auto& bxz = times<kept_back<R>>(part_of_bxz);
    const auto sum = yy + bzz;
    const auto difference = yy - bzz;
    return together<Point<R>>(xy * difference - yz * bxz, sum * difference + xx3 * bxz,
                              yz * sum + xx3 * xy);
};

template <class R>
DODECA_KERNEL Point<R> operator+(const Point<R>& first, const Point<R>& second) {
    constexpr auto formula = [](const Point<R>& p, const Point<R>& q) DODECA_FLATTEN {
        auto terms = settled<R>(terms_of_sum<R>, p, q);
        complete_terms<R, 2, 5>(terms);
        return settled<R>(coordinates_of_sum<R>, terms);
    };
    return operation<R>({group_name<R>, "sum"}, formula, first, second);
}

/// So many points. On residues the layers of one sum in G1 are too small to keep a CPU busy.
template <class R>
using Abreast = std::array<Point<R>, HasSlices<R> && R::degree == 1 ? 2 : 1>;

/// Independent sums, which share their layers.
template <class R>
DODECA_KERNEL Abreast<R> each_sum(const Abreast<R>& firsts, const Abreast<R>& seconds) {
    if constexpr (std::tuple_size_v<Abreast<R>> == 1) {
        return {firsts[0] + seconds[0]};
    } else {
        constexpr auto formula = [](const Abreast<R>& p, const Abreast<R>& q) DODECA_FLATTEN {
            auto all = each_settled<R>(terms_of_sum<R>, p, q);
            for (auto& terms : all) complete_terms<R, 2, 5>(terms);
            return each_settled<R>(coordinates_of_sum<R>, all);
        };
        return operation<R>({group_name<R>, "sums abreast"}, formula, firsts, seconds);
    }
}

template <class R>
Point<R> operator-(const Point<R>& first, const Point<R>& second) {
    return first + -second;
}

/// y²·(y² + 6e) − 3e², which is (y² + 3e)² − 12e². The second form has the fewer products, and the
/// first a third of its units.
template <Narrow X, Narrow Thrice>
DODECA_INLINE auto doubled_y(const X& yy, const X& e, const Thrice& e3) {
    if constexpr (X::Kernels::offers.accumulation) {
        return yy * (yy + times<6>(e)) - e3 * e;
    } else {
        return square(yy + e3) - times<12>(square(e));
    }
}

/// In two layers. With e = 3b·z²:
///     x′ = 2xy·(y² − 3e)     y′ = y²·(y² + 6e) − 3e²     z′ = 4y²·2yz
template <class R>
DODECA_KERNEL Point<R> doubled(const Point<R>& point) {
    constexpr auto formula = [](const Point<R>& p) DODECA_FLATTEN {
        constexpr auto terms = [](const auto& a) DODECA_FLATTEN {
            const auto y2 = times<2>(a.y);
            return together(times_denominator(square(a.y)),
                            times_numerator<left_out<R>>(square(a.z)), times_denominator(a.x * y2),
                            times_denominator(a.z * y2));
        };
        constexpr auto coordinates = [](const auto& products) DODECA_FLATTEN {
            const auto& [yy, e, xy2, yz2] = products;
            const auto e3 = times<3>(e);
            return together<Point<R>>(xy2 * (yy - e3), doubled_y(yy, e, e3), times<4>(yy) * yz2);
        };
        auto products = settled<R>(terms, p);
        complete_terms<R, 1>(products);
        return settled<R>(coordinates, products);
    };
    return operation<R>({group_name<R>, "double"}, formula, point);
}

}  // namespace dodeca
