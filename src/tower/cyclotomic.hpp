// The cyclotomic subgroup of Fp12, of order p⁴ − p² + 1. GT lies in it.
#pragma once

#include "tower/compressed.hpp"
#include "tower/fp12.hpp"

namespace dodeca {

/// f², by Granger and Scott, "Faster squaring in the cyclotomic subgroup of sixth degree
/// extensions", §3.2: three squares in Fp4.
template <class F>
DODECA_KERNEL Fp12<F> cyclotomic_square(const Fp12<F>& f) {
    constexpr auto formula = [](const Fp12<F>& a) DODECA_FLATTEN -> Fp12<F> {
        if constexpr (HasSlices<F>) {
            return settled<Fp2Of<F>>(schoolbook::cyclotomic_square, a, one<FpOf<F>>());
        } else {  // c0 follows from itself as c2 does from c1.
            return {squared_c2<F>(a.c0, a.c0), squared_c1<F>(a.c1, a.c2),
                    squared_c2<F>(a.c1, a.c2)};
        }
    };
    return operation<F>({"Fp12", "cyclotomic square"}, formula, f);
}

/// Whether f^(p⁴ − p² + 1) = 1, or f = 0.
template <class F>
DODECA_KERNEL Mask is_cyclotomic_or_zero(const Fp12<F>& f) {
    const Fp12<F> to_p2 = frobenius<2>(f);
    return equal(frobenius<2>(to_p2) * f, to_p2);
}

}  // namespace dodeca
