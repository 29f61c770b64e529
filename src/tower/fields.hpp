// The tower:
//     Fp2  = Fp[i]  / (i² − i_squared)
//     Fp4  = Fp2[s] / (s² − ξ)
//     Fp6  = Fp2[τ] / (τ³ − ξ)
//     Fp12 = Fp4[w] / (w³ − s),  so that w⁶ = ξ and τ = w².
// Throughout, F is a backend: its kernel set for Fp4, which leads to those of Fp2 and Fp.
#pragma once

#include <array>
#include <type_traits>

#include "field/integers.hpp"
#include "field/value.hpp"

namespace dodeca {

/// c0 + c1·x + c2·x², where x³ is what `turn` multiplies by.
template <class R>
struct Cubic {
    Element<R> c0, c1, c2;

    DODECA_INLINE const Element<R>& operator[](int k) const {
        return *std::array{&c0, &c1, &c2}[k];
    }
};

template <class F>
using Fp2Of = typename F::Base;
template <class F>
using FpOf = typename F::Base::Base;

/// R itself, or the field below Fp4.
template <class R>
using Fp2Under = std::conditional_t<R::degree == 2, R, typename R::Base>;

template <class F>
using Fp = Element<FpOf<F>>;
template <class F>
using Fp2 = Element<Fp2Of<F>>;
template <class F>
using Fp4 = Element<F>;
template <class F>
using Fp6 = Cubic<Fp2Of<F>>;
/// cₖ holds the coefficients of wᵏ and wᵏ⁺³.
template <class F>
using Fp12 = Cubic<F>;

}  // namespace dodeca
