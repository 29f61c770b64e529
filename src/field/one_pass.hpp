// Linear formulas in one pass over the digits.
//
//   in_one_pass(f, x, y, …)   is f(x, y, …)
//   of_square(f, x, y)        is f(x², y)
//
// where f is a generic lambda of sums and small multiples. That is all they mean, and on most
// kernel sets all they do.
//
// A batch is too large for registers, so each sum in f would store every digit. But f acts on each
// digit alone, so one loop can run the whole of f on digit 0, then on digit 1, and so on. For that,
// the kernel set has `One`, its linear kernels on a single digit, and `digitwise`, the loop: see
// fp_poly/digitwise.hpp.
#pragma once

#include "field/value.hpp"

namespace dodeca {

/// A single digit of an X, with the same bound.
template <class X>
using DigitOf = Value<typename X::Kernels::One, X::bound, X::wide>;

/// Whether the formula acts on each digit alone, which a carry does not. On whole values a formula
/// carries when it would pass the budget, and `One` has no budget. So if the two agree on the bound
/// of the result, the formula has no carry on its way.
template <class Formula, class... X>
concept RunsInOnePass =
    (X::Kernels::offers.one_pass && ...) && requires(Formula formula, X... x, DigitOf<X>... digit) {
        requires decltype(formula(x...))::wide;
        requires decltype(formula(x...))::bound == decltype(formula(digit...))::bound;
    };

/// The formula on values of the types X, given as bare digits or as the parts of a product.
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
