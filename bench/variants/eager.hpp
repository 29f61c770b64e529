// A tower without lazy reduction above Fp2.
#pragma once

#include "kernel/quadratic.hpp"

namespace dodeca::variants {

/// The kernel set R of Fp2, but each product is reduced at once. The formulas above it then add
/// elements where they would have added wide values, and find nothing left to reduce.
template <class R>
struct EagerFp2 : R {
    using Digits = typename R::Digits;
    using WideDigits = Digits;
    static constexpr Offers offers{};  // R's fused sums are for its own wide values.

    template <Bound A, Bound B>
    static Digits mul(const Digits& a, const Digits& b) {
        return R::template reduce<units(A, B)>(R::template mul<A, B>(a, b));
    }
    template <Bound A>
    static Digits sqr(const Digits& a) {
        return R::template reduce<units(A, A)>(R::template sqr<A>(a));
    }
    template <Bound A, Bound B>
    static Digits mul_base(const Digits& a, const typename R::Base::Digits& b) {
        return R::template reduce<units(A, B)>(R::template mul_base<A, B>(a, b));
    }
    template <int Units>
    DODECA_INLINE static Digits reduce(const Digits& a) {
        return a;
    }

   private:
    static constexpr int units(Bound a, Bound b) {
        return product_bound<typename R::Curve>(a, b).largest();
    }
};

/// Takes an integer backend, whose elements have no magnitude that a sum could raise.
template <class F>
using Eager = Fp4Over<EagerFp2<typename F::Base>>;

}  // namespace dodeca::variants
