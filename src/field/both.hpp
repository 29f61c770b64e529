// Two independent operations in Fp2. A backend with four lanes runs them side by side.
#pragma once

#include "field/layers.hpp"

namespace dodeca {

template <class X, class Y = X>
struct Both {
    X first;
    Y second;
};

template <class R>
concept HasTwin = R::offers.twin;

template <class Twin, Narrow X, Narrow Y>
DODECA_INLINE auto side_by_side(const X& x, const Y& y) {
    return Value<Twin, upper(X::bound, Y::bound), false>{Twin::join(x.digits, y.digits)};
}

template <class R>
DODECA_INLINE Both<Element<R>> apart(const Element<typename R::Twin>& x) {
    return {{R::Twin::low(x.digits)}, {R::Twin::high(x.digits)}};
}

/// a·b and c·d, for a formula that adds them up. They are left wide, unless one reduction serves
/// both. b and d lie in Fp2, or both in Fp.
template <Narrow A, Narrow B, Narrow C, Narrow D, class R = typename A::Kernels>
DODECA_INLINE auto lazy_products(const A& a, const B& b, const C& c, const D& d) {
    if constexpr (HasTwin<R>) {
        using Twin = typename R::Twin;
        using Right = std::conditional_t<B::Kernels::degree == 2, Twin, typename Twin::Base>;
        return apart<R>(settle(side_by_side<Twin>(a, c) * side_by_side<Right>(b, d)));
    } else {
        return Both<decltype(a * b), decltype(c * d)>{a * b, c * d};
    }
}

/// a² and b², likewise.
template <Narrow A, Narrow B, class R = typename A::Kernels>
DODECA_INLINE auto lazy_squares(const A& a, const B& b) {
    if constexpr (HasTwin<R>) {
        return apart<R>(settle(square(side_by_side<typename R::Twin>(a, b))));
    } else {
        return Both<decltype(square(a)), decltype(square(b))>{square(a), square(b)};
    }
}

template <class X, class Y, class R = typename X::Kernels>
DODECA_INLINE Both<Element<R>> settle(const Both<X, Y>& x) {
    return {settle(x.first), settle(x.second)};
}

template <class R>
inline constexpr auto two_products =
    [](const auto& a, const auto& b, const auto& c, const auto& d)
        DODECA_FLATTEN { return together<Both<Element<R>>>(a * b, c * d); };

/// a·b and c·d, reduced.
template <Narrow A, Narrow B, Narrow C, Narrow D, class R = typename A::Kernels>
DODECA_INLINE Both<Element<R>> both_products(const A& a, const B& b, const C& c, const D& d) {
    if constexpr (HasTwin<R>) {
        return lazy_products(a, b, c, d);
    } else if constexpr (HasSlices<R>) {
        return settled<R>(two_products<R>, a, b, c, d);
    } else {
        return settle(lazy_products(a, b, c, d));
    }
}

/// a² and b², reduced.
template <Narrow A, Narrow B, class R = typename A::Kernels>
DODECA_INLINE Both<Element<R>> both_squares(const A& a, const B& b) {
    if constexpr (HasTwin<R>) {
        return lazy_squares(a, b);
    } else {
        return settle(lazy_squares(a, b));
    }
}

}  // namespace dodeca
