// Points of y² = x³ + b over Fp (G1), and of the twist y² = x³ + b/ξ over Fp2 (G2).
//
// The formulas are those of Renes, Costello and Batina, "Complete addition formulas for prime order
// elliptic curves", for a = 0. They hold for every pair of points on a curve of odd order, and
// both curves have odd order.
#pragma once

#include "field/integers.hpp"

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
inline constexpr const char* group_name = R::degree == 1 ? "G1" : "G2";

/// Three times the curve's constant term.
template <class R>
DODECA_INLINE Element<R> three_b() {
    if constexpr (R::degree == 1) {
        return constant<R, R::Curve::three_b>();
    } else {
        return constant<R, R::Curve::twist_three_b>();
    }
}

template <class Curve>
inline constexpr int xi_norm =
    Curve::xi_re * Curve::xi_re - Curve::i_squared * Curve::xi_im * Curve::xi_im;

/// Whether the twist's 3b·ξ, or its 3b/ξ = 3b·conj(ξ)/N(ξ), has small integer parts.
template <class Curve>
inline constexpr bool twist_b_is_small =
    Curve::twist_is_m_type || 3 * Curve::b % xi_norm<Curve> == 0;

/// x times three times the curve's constant term, reduced.
template <Narrow X, class R = typename X::Kernels, class Curve = typename R::Curve>
DODECA_INLINE Element<R> times_three_b(const X& x) {
    if constexpr (R::degree == 1) {
        return settle(times<3 * Curve::b>(x));
    } else if constexpr (Curve::twist_is_m_type) {
        return settle(times<3 * Curve::b>(turn(x)));
    } else if constexpr (twist_b_is_small<Curve>) {
        return settle(times<3 * Curve::b / xi_norm<Curve>>(conjugate(turn(conjugate(x)))));
    } else {
        return settle(x * three_b<R>());
    }
}

template <class R>
Point<R> infinity() {
    return {zero<R>(), one<R>(), zero<R>()};
}

template <class R>
Point<R> select(Mask mask, const Point<R>& a, const Point<R>& b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z)};
}

template <class R>
Mask is_infinity(const Affine<R>& a) {
    return is_zero(a.x) & is_zero(a.y);
}

template <class R>
Mask is_on_curve(const Affine<R>& a) {
    const auto difference = square(a.y) - settle(square(a.x)) * a.x;
    return is_zero(times<3>(difference) - three_b<R>()) | is_infinity(a);
}

template <class R>
Point<R> projective(const Affine<R>& a) {
    return select(is_infinity(a), infinity<R>(), Point<R>{a.x, a.y, one<R>()});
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
DODECA_KERNEL Point<R> operator+(const Point<R>& p, const Point<R>& q) {
    constexpr auto formula = [](const Point<R>& a, const Point<R>& b) -> Point<R> {
        const auto wide_xx = a.x * b.x;
        const auto wide_yy = a.y * b.y;
        const auto wide_zz = a.z * b.z;
        const auto xy = settle(cross_terms((a.x + a.y) * (b.x + b.y), wide_xx, wide_yy));
        const auto yz = settle(cross_terms((a.y + a.z) * (b.y + b.z), wide_yy, wide_zz));
        const auto xz = settle(cross_terms((a.x + a.z) * (b.x + b.z), wide_xx, wide_zz));
        const auto xx3 = settle(times<3>(wide_xx));
        const auto yy = settle(wide_yy);
        const auto bzz = times_three_b(settle(wide_zz));
        const auto bxz = times_three_b(xz);
        const auto squares = bounded_like<decltype(yy * yy - bzz * bzz)>((yy + bzz) * (yy - bzz));
        return {settle(xy * (yy - bzz) - yz * bxz), settle(squares + xx3 * bxz),
                settle(yz * (yy + bzz) + xx3 * xy)};
    };
    return operation<R>({group_name<R>, "addition"}, formula, p, q);
}

template <class R>
DODECA_KERNEL Point<R> doubled(const Point<R>& p) {
    constexpr auto formula = [](const Point<R>& a) -> Point<R> {
        const auto yy = settle(square(a.y));
        const auto bzz = times_three_b(settle(square(a.z)));
        const auto bzz3 = times<3>(bzz);
        return {settle(settle(times<2>(a.x * a.y)) * (yy - bzz3)),
                settle(yy * (yy + times<2>(bzz3)) - times<3>(square(bzz))),
                settle(times<8>(yy) * settle(a.y * a.z))};
    };
    return operation<R>({group_name<R>, "doubling"}, formula, p);
}

}  // namespace dodeca
