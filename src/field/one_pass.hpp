// Linear formulas in one pass over the digits.
//
// A batch is too large for registers, so each of its sums costs a store for every digit. Its
// kernel set therefore has `One`, the linear kernels on a single digit, and `digitwise`, which maps
// a function of single digits over whole values. On other backends these functions just call the
// formula.
#pragma once

#include "field/value.hpp"

namespace dodeca {

template <class X>
using DigitOf = Value<typename X::Kernels::One, X::bound, X::wide>;

/// `One` has no budget. So if the bounds agree, the formula has no carry on its way.
template <class Formula, class... X>
concept RunsInOnePass = (X::Kernels::offers.one_pass && ...) && requires(Formula formula, X... x, DigitOf<X>... digit) {
    requires decltype(formula(x...))::wide;
    requires decltype(formula(x...))::bound == decltype(formula(digit...))::bound;
};

template <class... X, class Formula, class... Digits>
DODECA_INLINE auto run_in_one_pass(Formula formula, const Digits&... digits) {
    using Result = decltype(formula(X{}...));
    const auto on_digits = [formula](const auto&... digit)
                               DODECA_FLATTEN { return formula(DigitOf<X>{digit}...).digits; };
    return Result{Result::Kernels::digitwise(on_digits, digits...)};
}

/// `formula(x...)`.
template <class Formula, FieldValue... X>
DODECA_INLINE auto in_one_pass(Formula formula, const X&... x) {
    if constexpr (RunsInOnePass<Formula, X...>) {
        return run_in_one_pass<X...>(formula, x.digits...);
    } else {
        return formula(x...);
    }
}

/// `formula(square(x), y)`. The sums that finish the square join the pass.
template <class Formula, class R>
DODECA_INLINE auto of_square(Formula formula, const Element<R>& x, const Element<R>& y) {
    using Square = decltype(square(x));
    if constexpr (Square::wide && RunsInOnePass<Formula, Square, Element<R>>) {
        return run_in_one_pass<Square, Element<R>>(
            formula, R::template unfinished_sqr<reduced<R>>(x.digits), y.digits);
    } else {
        return formula(square(x), y);
    }
}

}  // namespace dodeca
