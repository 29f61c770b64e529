// Arithmetic on public affine points, in variable time. For the integer backends, on which equal
// elements have equal digits.
#pragma once

#include "group/chords.hpp"

namespace dodeca {

template <class R>
DODECA_INLINE bool equal_vartime(const Element<R>& a, const Element<R>& b) {
    if constexpr (R::degree == 1) {
        return a.digits[0] == b.digits[0] && a.digits == b.digits;
    } else {
        using Fp = typename R::Base;
        return equal_vartime<Fp>(low(a), low(b)) && equal_vartime<Fp>(high(a), high(b));
    }
}

/// Only infinity has y = 0, since the curves have odd order.
template <class R>
DODECA_INLINE bool is_infinity_vartime(const Affine<R>& a) {
    return equal_vartime<R>(a.y, zero<R>());
}

template <class R>
Element<R> inverse_vartime(const Element<R>& x) {
    if constexpr (R::degree == 2) {
        return settle(conjugate(x) * inverse_vartime<typename R::Base>(norm<R>(x)));
    } else {
        using Inverter = Divsteps<typename R::Curve>;
        return {R::from_integer(Inverter::invert_vartime(R::to_integer(x.digits)))};
    }
}

/// a + b, for any points of the curve.
template <class R>
Affine<R> sum_vartime(const Affine<R>& a, const Affine<R>& b) {
    if (is_infinity_vartime(a)) return b;
    if (is_infinity_vartime(b)) return a;
    const bool same_x = equal_vartime<R>(a.x, b.x);
    if (same_x && !equal_vartime<R>(a.y, b.y)) return {};
    Chord<R> chord;
    const Element<R> run = same_x ? chord.tangent_at(a) : chord.through(a, b);
    return chord.sum(inverse_vartime<R>(run));
}

template <class R>
Affine<R> affine_vartime(const Point<R>& a) {
    const Element<R> scale = inverse_vartime<R>(a.z);
    return {settle(a.x * scale), settle(a.y * scale)};
}

}  // namespace dodeca
