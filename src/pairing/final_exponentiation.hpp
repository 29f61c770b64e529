// The power (p¹² − 1)/n = (p⁶ − 1)(p² + 1) · (p⁴ − p² + 1)/n, exactly.
#pragma once

#include "tower/cyclotomic.hpp"

namespace dodeca {

/// f^((p⁶ − 1)(p² + 1)), which lies in the cyclotomic subgroup.
template <class F>
Fp12<F> easy_part(const Fp12<F>& f) {
    const Fp12<F> unitary = conjugate(f) * inverse(f);
    return frobenius<2>(unitary) * unitary;
}

/// f^((p⁴ − p² + 1)/n) = y0·y1²·y2⁶·y3¹²·y4¹⁸·y5³⁰·y6³⁶, by Scott, Benger, Charlemagne,
/// Dominguez Perez and Kachisa, "On the final exponentiation for calculating pairings on ordinary
/// elliptic curves".
template <class F, bool Compress>
Fp12<F> hard_part(const Fp12<F>& f) {
    const Fp12<F> fu = power_of_u<F, Compress>(f);
    const Fp12<F> fu2 = power_of_u<F, Compress>(fu);
    const Fp12<F> fu3 = power_of_u<F, Compress>(fu2);

    const Fp12<F> y0 = frobenius<1>(f) * frobenius<2>(f) * frobenius<3>(f);
    const Fp12<F> y1 = conjugate(f);
    const Fp12<F> y2 = frobenius<2>(fu2);
    const Fp12<F> y3 = conjugate(frobenius<1>(fu));
    const Fp12<F> y4 = conjugate(fu * frobenius<1>(fu2));
    const Fp12<F> y5 = conjugate(fu2);
    const Fp12<F> y6 = conjugate(fu3 * frobenius<1>(fu3));

    // The comments give the exponents of y2 to y6.
    const Fp12<F> a = cyclotomic_square(y6) * y4 * y5;            // 0 0 1 1 2
    const Fp12<F> b = cyclotomic_square(a * y3 * y5) * (a * y2);  // 1 2 3 5 6
    const Fp12<F> c = cyclotomic_square(b);                       // 2 4 6 10 12
    return cyclotomic_square(c * y1) * (c * y0);
}

template <class F, bool Compress = compression_pays<typename F::Curve>>
DODECA_KERNEL Fp12<F> final_exponentiation(const Fp12<F>& f) {
    return hard_part<F, Compress>(easy_part(f));
}

}  // namespace dodeca
