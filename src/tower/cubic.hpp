// Cubic extensions: Fp6 over Fp2, and Fp12 over Fp4. Each coefficient is reduced once, at the end,
// where the budget allows.
#pragma once

#include "field/one_pass.hpp"
#include "tower/fields.hpp"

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

/// Karatsuba's method, in six products. `product(pick)` multiplies what `pick` takes from each
/// operand.
template <class R, class Product>
DODECA_INLINE Cubic<R> karatsuba(Product product) {
    using X = const Cubic<R>&;
    const auto v0 = product([](X x) DODECA_FLATTEN -> auto& { return x.c0; });
    const auto v1 = product([](X x) DODECA_FLATTEN -> auto& { return x.c1; });
    const auto v2 = product([](X x) DODECA_FLATTEN -> auto& { return x.c2; });
    const auto c0 = [](const auto& v12, const auto& u0, const auto& u1, const auto& u2)
                        DODECA_FLATTEN { return plus_turned(u0, cross_terms(v12, u1, u2)); };
    const auto c1 = [](const auto& v01, const auto& u0, const auto& u1, const auto& u2)
                        DODECA_FLATTEN { return plus_turned(cross_terms(v01, u0, u1), u2); };
    const auto c2 = [](const auto& v02, const auto& u0, const auto& u1, const auto& u2)
                        DODECA_FLATTEN { return cross_terms(v02, u0, u2) + u1; };
    const auto coefficient = [&](auto formula, auto pick) DODECA_FLATTEN {
        return settle(in_one_pass(formula, product(pick), v0, v1, v2));
    };
    return {coefficient(c0, [](X x) DODECA_FLATTEN { return x.c1 + x.c2; }),
            coefficient(c1, [](X x) DODECA_FLATTEN { return x.c0 + x.c1; }),
            coefficient(c2, [](X x) DODECA_FLATTEN { return x.c0 + x.c2; })};
}

template <class R>
DODECA_KERNEL Cubic<R> operator*(const Cubic<R>& x, const Cubic<R>& y) {
    constexpr auto formula = [](const Cubic<R>& a, const Cubic<R>& b) DODECA_FLATTEN {
        return karatsuba<R>([&](auto pick) DODECA_FLATTEN { return pick(a) * pick(b); });
    };
    return operation<R>({cubic_name<R>, "product"}, formula, x, y);
}

template <class R>
DODECA_KERNEL Cubic<R> square(const Cubic<R>& x) {
    constexpr auto formula = [](const Cubic<R>& a) DODECA_FLATTEN {
        return karatsuba<R>([&](auto pick) DODECA_FLATTEN { return square(pick(a)); });
    };
    return operation<R>({cubic_name<R>, "square"}, formula, x);
}

/// 1/x in Fp6: the adjugate over the norm. The inverse of 0 is 0.
template <class R>
    requires(R::degree == 2)
Cubic<R> inverse(const Cubic<R>& x) {
    constexpr auto formula = [](const Cubic<R>& a) -> Cubic<R> {
        const Cubic<R> adjugate{settle(square(a.c0) - turn(a.c1 * a.c2)),
                                settle(turn(square(a.c2)) - a.c0 * a.c1),
                                settle(square(a.c1) - a.c0 * a.c2)};
        const Element<R> scale =
            inverse<R>(settle(a.c0 * adjugate.c0 + turn(a.c2 * adjugate.c1 + a.c1 * adjugate.c2)));
        return {settle(adjugate.c0 * scale), settle(adjugate.c1 * scale),
                settle(adjugate.c2 * scale)};
    };
    return operation<R>({"Fp6", "inverse"}, formula, x);
}

}  // namespace dodeca
