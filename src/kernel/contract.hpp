// What a backend supplies.
//
// A backend is a chain of three kernel sets, for Fp4, Fp2 and Fp, each naming the next as `Base`.
// Kernels work on bare digits and check nothing; field/value.hpp calls them only within bounds.
// In a kernel set R, with x either `Digits` or `WideDigits`:
//
//   Curve, degree                 degree is 1, 2 or 4
//   lanes                         the separate elements in a value: 1, except in a batch
//   budget                        the units that wide digits can hold
//   short_limit                   the magnitude that `shorten` can take
//   mul_peak(A, B), sqr_peak(A)   the most units that a product holds on its way
//
//   add(x, x), sub(x, x)          and wide ± narrow, if `adds_mixed`
//   scale<K>(x)                   by a small integer
//   select(mask, a, b)
//   mul<A, B>(a, b), sqr<A>(a)    wide products of operands with the bounds A and B
//   reduce<Units>(wide)           to magnitude 1
//   shorten(a)                    to magnitude 1
//
//   above Fp:  low(a), high(a), join(low, high)   the two coefficients over Base
//              conjugate(a)                       negates the high one
//              turn(x)                            multiplies by ξ in Fp2, and by s in Fp4
//              mul_base<A, B>(a, b)               by an element of Base
//   in Fp:     from_integer(n), to_integer(a), constant<n>()
//   in Fp4:    Batch, if the backend has a chain with an element in each lane
//   in Fp2:    Twin, if the backend has kernels for two elements at once; its low, high and join
//              take such a pair apart and put it together
//
// A kernel set may fuse `sub_both` and `add_turned`, below, and whole formulas: see one_pass.hpp.
// kernel/quadratic.hpp builds the kernels of an extension, for backends that have no better.
#pragma once

#include <type_traits>

#include "base/compiler.hpp"
#include "kernel/bound.hpp"

namespace dodeca {

/// x − y − z.
template <class R, class T>
DODECA_INLINE T sub_both(const T& x, const T& y, const T& z) {
    if constexpr (requires { R::sub_both(x, y, z); }) {
        return R::sub_both(x, y, z);
    } else {
        return R::sub(R::sub(x, y), z);
    }
}

/// x + turn(y).
template <class R, class T>
DODECA_INLINE T add_turned(const T& x, const T& y) {
    if constexpr (requires { R::add_turned(x, y); }) {
        return R::add_turned(x, y);
    } else {
        return R::add(x, R::turn(y));
    }
}

}  // namespace dodeca
