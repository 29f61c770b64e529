// The power (p¹² − 1)/n = (p⁶ − 1)(p² + 1) · (p⁴ − p² + 1)/n, exactly.
#pragma once

#include "group/gt.hpp"

namespace dodeca {

/// f^((p⁶ − 1)(p² + 1)), which lies in the cyclotomic subgroup.
template <class F>
DODECA_KERNEL Fp12<F> easy_part(const Fp12<F>& f) {
    const Fp12<F> unitary = conjugate(f) * inverse(f);
    return frobenius<2>(unitary) * unitary;
}

/// f^((p⁴ − p² + 1)/n), from f and its powers by u, u² and u³. After Scott, Benger, Charlemagne,
/// Dominguez Perez and Kachisa, "On the final exponentiation for calculating pairings on ordinary
/// elliptic curves", it is y0·y2⁶ / (y1²·y3¹²·y4¹⁸·y5³⁰·y6³⁶) with
///     y0 = f^(p + p² + p³)    y1 = f                 y2 = f^(u²p²)    y3 = f^(up)
///     y4 = f^(u + u²p)        y5 = f^(u²)            y6 = f^(u³ + u³p).
/// Few values live at once, since eight lanes make each of them 9 KiB of stack.
template <class F>
DODECA_KERNEL Fp12<F> combine_powers(const Fp12<F>& f, const Fp12<F>& fu, const Fp12<F>& fu2,
                                     const Fp12<F>& fu3) {
    // The comments give the exponents of y2 to y6.
    Fp12<F> a = fu3 * frobenius<1>(fu3);
    a = cyclotomic_square(a) * fu2;
    a = a * frobenius<1>(fu2);
    a = a * fu;  // 0 0 1 1 2
    Fp12<F> b = a * frobenius<1>(fu);
    b = cyclotomic_square(b * fu2);  // 0 2 2 4 4
    a = a * conjugate(frobenius<2>(fu2));
    b = cyclotomic_square(b * a);  // −2 4 6 10 12
    a = cyclotomic_square(b * f);
    a = conjugate(a * b);
    b = frobenius<1>(f) * frobenius<2>(f);
    b = b * frobenius<3>(f);
    return a * b;
}

template <class F, bool Compress = compression_pays<F>>
DODECA_KERNEL Fp12<F> final_exponentiation(const Fp12<F>& value) {
    const Fp12<F> f = easy_part(value);
    const Fp12<F> fu = power_of_u<F, Compress>(f);
    const Fp12<F> fu2 = power_of_u<F, Compress>(fu);
    return combine_powers(f, fu, fu2, power_of_u<F, Compress>(fu2));
}

/// The hard part to the power 2u(6u² + 3u + 1), from f and its powers by 2u, 6u, 6u² and 6u³.
/// After Fuentes-Castañeda, Knapp and Rodríguez-Henríquez, "Faster hashing to G2", its exponent is
///     (a + 6u² + 1) + b·p + a·p² + (b − 1)·p³,  with a = 12u³ + 6u² + 6u and b = a − 2u.
template <class F>
DODECA_KERNEL Fp12<F> combine_cheaply(const Fp12<F>& f, const Fp12<F>& f2u, const Fp12<F>& f6u,
                                      const Fp12<F>& f6u2, const Fp12<F>& f6u3) {
    Fp12<F> a = cyclotomic_square(f6u3) * f6u2;
    a = a * f6u;
    Fp12<F> b = a * conjugate(f2u);
    a = a * frobenius<2>(a);
    a = a * f6u2 * f;
    a = a * frobenius<1>(b);
    b = b * conjugate(f);
    return a * frobenius<3>(b);
}

/// The final exponentiation to that power. It is prime to r, so this serves to test for 1.
template <class F>
DODECA_KERNEL Fp12<F> cheaper_final_exponentiation(const Fp12<F>& value) {
    const Fp12<F> f = easy_part(value);
    const Fp12<F> f2u = cyclotomic_square(power_of_u(f));
    const Fp12<F> f6u = cyclotomic_square(f2u) * f2u;
    const Fp12<F> f6u2 = power_of_u(f6u);
    return combine_cheaply(f, f2u, f6u, f6u2, power_of_u(f6u2));
}

}  // namespace dodeca
