// Field values that know their bounds, and the arithmetic that formulas are written in.
//
// The type of a value holds its bound. Sums and products are left unreduced while they fit the
// backend's budget, and the functions here carry where they would not. So one formula gets few
// carries on a curve with a small ξ and more on a curve with a large one. This only plans the
// carries: the bounds checker proves the outcome, digit by digit.
#pragma once

#include <type_traits>

#include "base/mask.hpp"
#include "kernel/contract.hpp"
#include "kernel/operation.hpp"

namespace dodeca {

/// A value in the field whose kernels are R. B counts units if it is wide, and magnitudes if not.
template <class R, Bound B, bool IsWide>
struct Value {
    using Kernels = R;
    static constexpr Bound bound = B;
    static constexpr bool wide = IsWide;

    std::conditional_t<IsWide, typename R::WideDigits, typename R::Digits> digits;
};

/// An element of magnitude 1, the form in which values are kept between operations.
template <class R>
using Element = Value<R, reduced<R>, false>;

template <class T>
concept FieldValue = requires { T::bound.part; };

template <class T>
concept Narrow = FieldValue<T> && !T::wide;

/// A product that remembers its factors, so that adding it to a sum is one multiply-add.
template <class R, Bound Units, class Right>
struct Product : Value<R, Units, true> {
    typename R::Digits left;
    Right right;
};

template <class T>
concept HasFactors = requires(T x) { x.left; };

/// x at magnitude 1, by whichever reduction its bound calls for.
template <FieldValue X, class R = typename X::Kernels>
DODECA_INLINE Element<R> settle(const X& x) {
    if constexpr (X::wide) {
        return {R::template reduce<X::bound.largest()>(x.digits)};
    } else if constexpr (X::bound.largest() > 1) {
        static_assert(X::bound.largest() <= R::short_limit);
        return {R::shorten(x.digits)};
    } else {
        return {x.digits};
    }
}

template <FieldValue X>
DODECA_INLINE decltype(auto) narrowed(const X& x) {
    if constexpr (X::wide) {
        return settle(x);
    } else {
        return x;
    }
}

/// x as a value of that magnitude, settled only if it is not one already.
template <int Magnitude, FieldValue X, class R = typename X::Kernels>
DODECA_INLINE Value<R, Bound::uniform(R::degree, Magnitude), false> at_most(const X& x) {
    if constexpr (X::wide || X::bound.largest() > Magnitude) {
        return {settle(x).digits};
    } else {
        return {x.digits};
    }
}

// Linear operations.

template <int K, FieldValue X, class R = typename X::Kernels>
DODECA_INLINE auto times(const X& x) {
    constexpr Bound bound = absolute(K) * X::bound;
    if constexpr (X::wide && bound.largest() > R::budget) {
        return times<K>(settle(x));
    } else {
        return Value<R, bound, X::wide>{R::template scale<K>(x.digits)};
    }
}

template <FieldValue X>
DODECA_INLINE auto operator-(const X& x) {
    return times<-1>(x);
}

/// x + Sign·y. An element adds nothing to the units of a wide value: see `wide_slack`.
template <int Sign, FieldValue X, FieldValue Y, class R = typename X::Kernels>
DODECA_INLINE auto combine(const X& x, const Y& y) {
    static_assert(std::is_same_v<R, typename Y::Kernels>, "values of two fields");
    constexpr Bound bound = X::wide == Y::wide ? X::bound + Y::bound : X::bound;
    if constexpr (X::wide != Y::wide && !R::adds_mixed) {
        return combine<Sign>(narrowed(x), narrowed(y));
    } else if constexpr (Y::wide && !X::wide) {
        return combine<1>(times<Sign>(y), x);
    } else if constexpr (X::wide && bound.largest() > R::budget) {
        if constexpr (X::bound.largest() >= Y::bound.largest()) {
            return combine<Sign>(settle(x), y);
        } else {
            return combine<Sign>(x, settle(y));
        }
    } else if constexpr (HasFactors<Y>) {
        return Value<R, bound, true>{R::template accumulate<Sign>(x.digits, y.left, y.right)};
    } else if constexpr (Sign > 0) {
        return Value<R, bound, X::wide>{R::add(x.digits, y.digits)};
    } else {
        return Value<R, bound, X::wide>{R::sub(x.digits, y.digits)};
    }
}

template <FieldValue X, FieldValue Y>
DODECA_INLINE auto operator+(const X& x, const Y& y) {
    return combine<1>(x, y);
}

template <FieldValue X, FieldValue Y>
DODECA_INLINE auto operator-(const X& x, const Y& y) {
    return combine<-1>(x, y);
}

/// K·x + L·y for a wide x and an element y, with a multiply-add where there is one.
template <int K, int L, FieldValue X, Narrow Y, class R = typename X::Kernels>
DODECA_INLINE auto weighted_sum(const X& x, const Y& y) {
    if constexpr (R::offers.multiply_add && X::wide &&
                  absolute(K) * X::bound.largest() <= R::budget) {
        return Value<R, absolute(K) * X::bound, true>{
            R::template plus_times<K>(times<L>(y).digits, x.digits)};
    } else {
        return combine<L / absolute(L)>(times<K>(x), times<absolute(L)>(y));
    }
}

/// ξ·x in Fp2, and s·x in Fp4: what w⁶ or w³ turns into.
template <FieldValue X, class R = typename X::Kernels>
DODECA_INLINE auto turn(const X& x) {
    constexpr Bound bound = turned_bound<typename R::Curve>(R::degree, X::bound);
    if constexpr (X::wide && bound.largest() > R::budget) {
        return turn(settle(x));
    } else {
        return Value<R, bound, X::wide>{R::turn(x.digits)};
    }
}

/// x + turn(y), in one step where that needs no carry.
template <FieldValue X, FieldValue Y, class R = typename X::Kernels>
DODECA_INLINE auto plus_turned(const X& x, const Y& y) {
    constexpr Bound bound = X::bound + turned_bound<typename R::Curve>(R::degree, Y::bound);
    if constexpr (X::wide && Y::wide && bound.largest() <= R::budget) {
        return Value<R, bound, true>{add_turned<R>(x.digits, y.digits)};
    } else {
        return x + turn(y);
    }
}

template <Narrow X>
DODECA_INLINE X conjugate(const X& x) {
    return {X::Kernels::conjugate(x.digits)};
}

template <Narrow X>
DODECA_INLINE X select(Mask mask, const X& if_true, const X& if_false) {
    return {X::Kernels::select(mask, if_true.digits, if_false.digits)};
}

// The two coefficients over the field below.

template <Narrow X, class R = typename X::Kernels>
DODECA_INLINE auto low(const X& x) {
    return Value<typename R::Base, X::bound.low(R::degree), false>{R::low(x.digits)};
}

template <Narrow X, class R = typename X::Kernels>
DODECA_INLINE auto high(const X& x) {
    return Value<typename R::Base, X::bound.high(R::degree), false>{R::high(x.digits)};
}

template <class R, Narrow X, Narrow Y>
DODECA_INLINE auto join(const X& low_part, const Y& high_part) {
    return Value<R, Bound::join(R::degree, X::bound, Y::bound), false>{
        R::join(low_part.digits, high_part.digits)};
}

// Products. A result that is wide is the exact product of the digits that were passed in.

/// A product that fills most of the budget would not survive the sums that follow it.
template <FieldValue X>
inline constexpr bool crowded = 3 * X::bound.largest() > 2 * X::Kernels::budget;

template <class R, Bound Units, class Kernel>
DODECA_INLINE auto product_of(Kernel kernel) {
    using Wide = Value<R, Units, true>;
    if constexpr (crowded<Wide>) {
        return settle(Wide{kernel()});
    } else {
        return Wide{kernel()};
    }
}

/// Whether x·y can be computed as x and y are. y may lie in the field below that of x.
template <class X, class Y, class R = typename X::Kernels>
inline constexpr bool product_fits =
    (std::is_same_v<R, typename Y::Kernels>
         ? R::mul_peak(X::bound, Y::bound)
         : product_bound<typename R::Curve>(X::bound, Y::bound).largest()) <= R::budget;

template <Narrow X, Narrow Y, class R = typename X::Kernels>
DODECA_INLINE auto operator*(const X& x, const Y& y) {
    constexpr Bound units = product_bound<typename R::Curve>(X::bound, Y::bound);
    const auto kernel = [&]() DODECA_FLATTEN {
        if constexpr (std::is_same_v<R, typename Y::Kernels>) {
            return R::template mul<X::bound, Y::bound>(x.digits, y.digits);
        } else {
            return R::template mul_base<X::bound, Y::bound>(x.digits, y.digits);
        }
    };
    if constexpr (product_fits<X, Y> && R::offers.accumulation) {
        return Product<R, units, decltype(y.digits)>{{kernel()}, x.digits, y.digits};
    } else if constexpr (product_fits<X, Y>) {
        return product_of<R, units>(kernel);
    } else if constexpr (X::bound.largest() >= Y::bound.largest()) {
        static_assert(X::bound.largest() > 1, "the budget is too small for one product");
        return settle(settle(x) * y);
    } else {
        return settle(x * settle(y));
    }
}

template <Narrow X, class R = typename X::Kernels>
DODECA_INLINE auto square(const X& x) {
    if constexpr (R::sqr_peak(X::bound) <= R::budget) {
        return product_of<R, product_bound<typename R::Curve>(X::bound, X::bound)>(
            [&]() DODECA_FLATTEN { return R::template sqr<X::bound>(x.digits); });
    } else {
        static_assert(X::bound.largest() > 1, "the budget is too small for one square");
        return settle(square(settle(x)));
    }
}

/// x, settled if a product with a reduced element of its field would not fit.
/// For a factor that is used more than once.
template <Narrow X>
DODECA_INLINE auto as_factor(const X& x) {
    if constexpr (product_fits<Element<typename X::Kernels>, X>) {
        return x;
    } else {
        return settle(x);
    }
}

/// Karatsuba's a₀b₁ + a₁b₀, from (a₀ + a₁)(b₀ + b₁), a₀b₀ and a₁b₁. Between wide products the
/// cancellation is exact in every digit, so the units are taken away rather than added.
template <FieldValue X, FieldValue Y, FieldValue Z, class R = typename X::Kernels>
DODECA_INLINE auto cross_terms(const X& of_sums, const Y& first, const Z& second) {
    if constexpr (X::wide && Y::wide && Z::wide) {
        return Value<R, X::bound - Y::bound - Z::bound, true>{
            sub_both<R>(of_sums.digits, first.digits, second.digits)};
    } else {
        return of_sums - first - second;
    }
}

/// x, some of whose terms cancel exactly: digit by digit it is the same polynomial as a formula
/// of the type `Like`, and so has that bound.
template <FieldValue Like, FieldValue X>
DODECA_INLINE auto bounded_like(const X& x) {
    return std::conditional_t<X::wide && Like::wide, Like, X>{x.digits};
}

}  // namespace dodeca
