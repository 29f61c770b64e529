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
        return settle(x * constant<R, Curve::twist_three_b>());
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
    return is_zero(square(a.y) - right_side<R>(a.x)) | is_infinity(a);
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
DODECA_KERNEL Point<R> operator+(const Point<R>& a, const Point<R>& b) {
    const auto xx = a.x * b.x;
    const auto yy = a.y * b.y;
    const auto zz = a.z * b.z;
    const auto xy = settle(cross_terms((a.x + a.y) * (b.x + b.y), xx, yy));
    const auto yz = settle(cross_terms((a.y + a.z) * (b.y + b.z), yy, zz));
    const auto bxz = times_three_b(settle(cross_terms((a.x + a.z) * (b.x + b.z), xx, zz)));
    const auto bzz = times_three_b(settle(zz));
    const auto xx3 = settle(times<3>(xx));
    const auto reduced_yy = settle(yy);
    const auto sum = reduced_yy + bzz;
    const auto difference = reduced_yy - bzz;
    return {settle(xy * difference - yz * bxz), settle(sum * difference + xx3 * bxz),
            settle(yz * sum + xx3 * xy)};
}

template <class R>
DODECA_KERNEL Point<R> doubled(const Point<R>& a) {
    const auto yy = settle(square(a.y));
    const auto bzz = times_three_b(settle(square(a.z)));
    const auto xy2 = settle(times<2>(a.x * a.y));
    const auto yz8 = settle(times<8>(a.y * a.z));
    const auto bzz3 = times<3>(bzz);
    return {settle(xy2 * (yy - bzz3)), settle(square(yy + bzz3) - times<12>(square(bzz))),
            settle(yy * yz8)};
}

}  // namespace dodeca
