// Two independent operations in Fp2. A backend with four lanes runs them side by side.
#pragma once

#include "field/value.hpp"

namespace dodeca {

template <class R>
struct Both {
    Element<R> first, second;
};

template <class R>
concept HasTwin = requires { typename R::Twin; };

template <class Twin, Narrow X, Narrow Y>
DODECA_INLINE auto side_by_side(const X& x, const Y& y) {
    return Value<Twin, upper(X::bound, Y::bound), false>{Twin::join(x.digits, y.digits)};
}

template <class R>
DODECA_INLINE Both<R> apart(const Element<typename R::Twin>& x) {
    return {{R::Twin::low(x.digits)}, {R::Twin::high(x.digits)}};
}

/// a·b and c·d, reduced. b and d lie in Fp2, or both in Fp.
template <Narrow A, Narrow B, Narrow C, Narrow D, class R = typename A::Kernels>
DODECA_INLINE Both<R> both_products(const A& a, const B& b, const C& c, const D& d) {
    if constexpr (HasTwin<R>) {
        using Twin = typename R::Twin;
        using Right = std::conditional_t<B::Kernels::degree == 2, Twin, typename Twin::Base>;
        return apart<R>(settle(side_by_side<Twin>(a, c) * side_by_side<Right>(b, d)));
    } else {
        return {settle(a * b), settle(c * d)};
    }
}

/// a² and b², reduced.
template <Narrow A, Narrow B, class R = typename A::Kernels>
DODECA_INLINE Both<R> both_squares(const A& a, const B& b) {
    if constexpr (HasTwin<R>) {
        return apart<R>(settle(square(side_by_side<typename R::Twin>(a, b))));
    } else {
        return {settle(square(a)), settle(square(b))};
    }
}

}  // namespace dodeca
