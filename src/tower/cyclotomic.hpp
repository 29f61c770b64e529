// The cyclotomic subgroup of Fp12, of order p⁴ − p² + 1. GT lies in it.
#pragma once

#include "tower/fp12.hpp"

namespace dodeca {

/// f², by Granger and Scott, "Faster squaring in the cyclotomic subgroup of sixth degree
/// extensions", §3.2: three squares in Fp4.
template <class F>
DODECA_KERNEL Fp12<F> cyclotomic_square(const Fp12<F>& f) {
    constexpr auto formula = [](const Fp12<F>& a) DODECA_FLATTEN -> Fp12<F> {
        return {settle(times<3>(square(a.c0)) - times<2>(conjugate(a.c0))),
                settle(times<3>(turn(square(a.c2))) + times<2>(conjugate(a.c1))),
                settle(times<3>(square(a.c1)) - times<2>(conjugate(a.c2)))};
    };
    return operation<F>({"Fp12", "cyclotomic square"}, formula, f);
}

/// Whether f^(p⁴ − p² + 1) = 1, or f = 0.
template <class F>
Mask is_cyclotomic_or_zero(const Fp12<F>& f) {
    const Fp12<F> to_p2 = frobenius<2>(f);
    return equal(frobenius<2>(to_p2) * f, to_p2);
}

/// f^u. Where u = v³ that is three powers of v, which takes fewer products.
template <class F>
DODECA_KERNEL Fp12<F> power_of_u(Fp12<F> f) {
    using Curve = typename F::Curve;
    for (int round = 0; round < Curve::u_root_degree; ++round) {
        const Fp12<F> base = f;
        const Fp12<F> inverted = conjugate(base);
        for (std::size_t k = 1; k < Curve::u_root_digits.size(); ++k) {
            f = cyclotomic_square(f);
            if (Curve::u_root_digits[k] != 0)
                f = f * (Curve::u_root_digits[k] > 0 ? base : inverted);
        }
    }
    return Curve::u_is_negative ? conjugate(f) : f;
}

}  // namespace dodeca
