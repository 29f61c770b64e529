// Cubic extensions: Fp6 over Fp2, and Fp12 over Fp4. Each coefficient is reduced once, at the end,
// where the budget allows.
#pragma once

#include "field/one_pass.hpp"
#include "tower/fields.hpp"
#include "tower/schoolbook.hpp"

namespace dodeca {

template <class R>
inline constexpr const char* cubic_name = R::degree == 2 ? "Fp6" : "Fp12";

template <class R>
Cubic<R> cubic_one() {
    return {one<R>(), zero<R>(), zero<R>()};
}

template <class R>
Cubic<R> select(Mask mask, const Cubic<R>& a, const Cubic<R>& b) {
    return {select(mask, a.c0, b.c0), select(mask, a.c1, b.c1), select(mask, a.c2, b.c2)};
}

template <class R>
Mask equal(const Cubic<R>& a, const Cubic<R>& b) {
    return is_zero(a.c0 - b.c0) & is_zero(a.c1 - b.c1) & is_zero(a.c2 - b.c2);
}

template <Narrow X, Narrow... Y>
DODECA_INLINE auto product_or_square(const X& x, const Y&... y) {
    if constexpr (sizeof...(Y) == 0) {
        return square(x);
    } else {
        return (x * ... * y);
    }
}

/// The product of two operands, or the square of one, by Karatsuba's method. With vᵢ = aᵢ·bᵢ, and
/// vᵢⱼ = (aᵢ + aⱼ)(bᵢ + bⱼ) for the cross terms aᵢ·bⱼ + aⱼ·bᵢ = vᵢⱼ − vᵢ − vⱼ,
///     c0 = v0 + x³·(v12 − v1 − v2)
///     c1 = (v01 − v0 − v1) + x³·v2
///     c2 = (v02 − v0 − v2) + v1.
/// Each line is a function, so that it can run in one pass, and so that only one vᵢⱼ takes
/// up the cache at a time.
template <class R, class... Operand>
DODECA_INLINE Cubic<R> karatsuba(const Operand&... a) {
    const auto c0 = [](const auto& v12, const auto& v0, const auto& v1, const auto& v2)
                        DODECA_FLATTEN { return plus_turned(v0, cross_terms(v12, v1, v2)); };
    const auto c1 = [](const auto& v01, const auto& v0, const auto& v1, const auto& v2)
                        DODECA_FLATTEN { return plus_turned(cross_terms(v01, v0, v1), v2); };
    const auto c2 = [](const auto& v02, const auto& v0, const auto& v1, const auto& v2)
                        DODECA_FLATTEN { return cross_terms(v02, v0, v2) + v1; };

    const auto v0 = product_or_square(a.c0...);
    const auto v1 = product_or_square(a.c1...);
    const auto v2 = product_or_square(a.c2...);
    const auto coefficient = [&](auto formula, auto i, auto j) DODECA_FLATTEN {
        if constexpr (sizeof...(a) == 1) {
            return settle(of_square(formula, a.*i + a.*j..., v0, v1, v2));
        } else {
            return settle(of_product(formula, a.*i + a.*j..., v0, v1, v2));
        }
    };
    using C = Cubic<R>;
    return {coefficient(c0, &C::c1, &C::c2), coefficient(c1, &C::c0, &C::c1),
            coefficient(c2, &C::c0, &C::c2)};
}

template <class R>
DODECA_KERNEL Cubic<R> operator*(const Cubic<R>& x, const Cubic<R>& y) {
    constexpr auto formula = [](const Cubic<R>& a, const Cubic<R>& b) DODECA_FLATTEN {
        if constexpr (HasSlices<R>) {
            return settled<Fp2Under<R>>(schoolbook::product, a, b);
        } else {
            return karatsuba<R>(a, b);
        }
    };
    return operation<R>({cubic_name<R>, "product"}, formula, x, y);
}

template <class R>
DODECA_KERNEL Cubic<R> square(const Cubic<R>& x) {
    constexpr auto formula = [](const Cubic<R>& a) DODECA_FLATTEN {
        if constexpr (HasSlices<R>) {
            return settled<Fp2Under<R>>(schoolbook::square, a);
        } else {
            return karatsuba<R>(a);
        }
    };
    return operation<R>({cubic_name<R>, "square"}, formula, x);
}

/// 1/x in Fp6: the adjugate over the norm. The inverse of 0 is 0.
template <class R>
    requires(R::degree == 2)
Cubic<R> inverse(const Cubic<R>& x) {
    constexpr auto formula = [](const Cubic<R>& a) -> Cubic<R> {
        constexpr auto adjugate = [](const auto& c) DODECA_FLATTEN {
            return together<Cubic<R>>(square(c[0]) - turn(c[1] * c[2]),
                                      turn(square(c[2])) - c[0] * c[1], square(c[1]) - c[0] * c[2]);
        };
        constexpr auto norm = [](const auto& c, const auto& d) DODECA_FLATTEN {
            return together(c[0] * d[0] + turn(c[2] * d[1] + c[1] * d[2]));
        };
        constexpr auto scaled = [](const auto& d, const auto& by) DODECA_FLATTEN {
            return together<Cubic<R>>(d[0] * by, d[1] * by, d[2] * by);
        };
        const Cubic<R> d = settled<R>(adjugate, a);
        return settled<R>(scaled, d, inverse<R>(settled<R>(norm, a, d)[0]));
    };
    return operation<R>({"Fp6", "inverse"}, formula, x);
}

}  // namespace dodeca
