// The power (p¹² − 1)/r: its easy part (p⁶ − 1)(p² + 1), and then the family's hard part.
#pragma once

#include "family/family.hpp"

namespace dodeca {

/// f^((p⁶ − 1)(p² + 1)), which lies in the cyclotomic subgroup.
template <class F>
DODECA_KERNEL Fp12<F> easy_part(const Fp12<F>& f) {
    const Fp12<F> unitary = conjugate(f) * inverse(f);
    return frobenius<2>(unitary) * unitary;
}

template <class F, bool Compress = compression_pays<F>>
DODECA_KERNEL Fp12<F> final_exponentiation(const Fp12<F>& value) {
    return FamilyOf<F>::template hard_part<F, Compress>(easy_part(value));
}

/// A power of that which is prime to r, and so serves to test for 1.
template <class F>
DODECA_KERNEL Fp12<F> cheaper_final_exponentiation(const Fp12<F>& value) {
    return FamilyOf<F>::cheaper_hard_part(easy_part(value));
}

}  // namespace dodeca
