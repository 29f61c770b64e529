// Linear formulas in one pass over the digits.
//
//   in_one_pass(f, x, y, …)   is f(x, y, …)
//   of_square(f, x, y, …)     is f(x², y, …)
//   of_product(f, x, y, …)    is f(x·y, …)
//
// where f is a generic lambda of sums and small multiples. That is all they mean, and on most
// kernel sets all they do.
//
// Twelve digits are too many for registers, so each sum in f would store every one. But f acts on
// each digit alone, so one loop can run the whole of f on digit 0, then on digit 1, and so on. For
// that, the kernel set has `One`, its linear kernels on a single digit, and `digitwise`, the loop:
// see fp_poly/digitwise.hpp. Its `unfinished_mul` and `unfinished_sqr` leave their last sums to it.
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

/// `formula(square(x), more...)`. The sums that finish the square join the pass.
template <class Formula, Narrow X, FieldValue... More>
DODECA_INLINE auto of_square(Formula formula, const X& x, const More&... more) {
    using Square = decltype(square(x));
    if constexpr (Square::wide && RunsInOnePass<Formula, Square, More...>) {
        return run_in_one_pass<Square, More...>(
            formula, X::Kernels::template unfinished_sqr<X::bound>(x.digits), more.digits...);
    } else {
        return in_one_pass(formula, square(x), more...);
    }
}

/// `formula(x * y, more...)`, likewise. x and y lie in the same field.
template <class Formula, Narrow X, Narrow Y, FieldValue... More>
DODECA_INLINE auto of_product(Formula formula, const X& x, const Y& y, const More&... more) {
    using Product = decltype(x * y);
    if constexpr (Product::wide && RunsInOnePass<Formula, Product, More...>) {
        return run_in_one_pass<Product, More...>(
            formula, X::Kernels::template unfinished_mul<X::bound, Y::bound>(x.digits, y.digits),
            more.digits...);
    } else {
        return in_one_pass(formula, x * y, more...);
    }
}

}  // namespace dodeca
