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

template <class R>
Point<R> infinity() {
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
Affine<R> affine(const Point<R>& a) {
    const Element<R> scale = inverse<R>(a.z);
    return {settle(a.x * scale), settle(a.y * scale)};
}

template <class R>
Affine<R> operator-(const Affine<R>& a) {
    return {a.x, -a.y};
}

// Three times the curve's constant term is a fraction of small numbers: 3b/1 on the curve, and 3b/ξ
// or 3b·ξ/1 on the twist. The formulas multiply through by its denominator.

template <FieldValue X, class R = typename X::Kernels>
DODECA_INLINE auto times_numerator(const X& x) {
    if constexpr (R::degree == 2 && R::Curve::twist_is_m_type) {
        return times<3 * R::Curve::b>(turn(x));
    } else {
        return times<3 * R::Curve::b>(x);
    }
}

template <FieldValue X, class R = typename X::Kernels>
DODECA_INLINE decltype(auto) times_denominator(const X& x) {
    if constexpr (R::degree == 2 && !R::Curve::twist_is_m_type) {
        return turn(x);
    } else {
        return x;
    }
}

template <class R>
DODECA_KERNEL Point<R> operator+(const Point<R>& a, const Point<R>& b) {
    const auto xx = a.x * b.x;
    const auto yy = a.y * b.y;
    const auto zz = a.z * b.z;
    const auto xy = settle(times_denominator(cross_terms((a.x + a.y) * (b.x + b.y), xx, yy)));
    const auto yz = settle(times_denominator(cross_terms((a.y + a.z) * (b.y + b.z), yy, zz)));
    const auto bxz = settle(times_numerator(cross_terms((a.x + a.z) * (b.x + b.z), xx, zz)));
    const auto bzz = settle(times_numerator(zz));
    const auto xx3 = settle(times<3>(times_denominator(xx)));
    const auto reduced_yy = settle(times_denominator(yy));
    const auto sum = reduced_yy + bzz;
    const auto difference = reduced_yy - bzz;
    return {settle(xy * difference - yz * bxz), settle(sum * difference + xx3 * bxz),
            settle(yz * sum + xx3 * xy)};
}

template <class R>
DODECA_KERNEL Point<R> doubled(const Point<R>& a) {
    const auto yy = settle(times_denominator(square(a.y)));
    const auto bzz = settle(times_numerator(square(a.z)));
    const auto y2 = times<2>(a.y);
    const auto xy2 = settle(times_denominator(a.x * y2));
    const auto yz2 = settle(times_denominator(a.z * y2));
    const auto yy4 = times<4>(yy);
    const auto bzz3 = times<3>(bzz);
    return {settle(xy2 * (yy - bzz3)), settle(square(yy + bzz3) - times<12>(square(bzz))),
            settle(yy4 * yz2)};
}

}  // namespace dodeca
