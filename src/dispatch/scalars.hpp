// Sums and differences modulo r, in constant time. A Number has a spare bit for them.
#pragma once

#include "dispatch/registry.hpp"

namespace dodeca::api {

inline Number subtract_scalars(const CurveRecord& curve, Number a, const Number& b) {
    const Mask is_negative = Mask::from_bit(subtract_from(a, b));
    add_to(a, select(is_negative, curve.r, Number{}));
    return a;
}

inline Number add_scalars(const CurveRecord& curve, Number a, const Number& b) {
    add_to(a, b);
    return subtract_scalars(curve, a, curve.r);
}

}  // namespace dodeca::api
