// GT, the subgroup of order r in Fp12.
#pragma once

#include "curve/multiply.hpp"
#include "tower/cyclotomic.hpp"

namespace dodeca {

/// f^k for f in the cyclotomic subgroup, in constant time.
template <class F>
DODECA_KERNEL Fp12<F> power(const Fp12<F>& f, const typename F::Curve::Integer& k) {
    return windowed_multiple<typename F::Curve>(
        f, k, cubic_one<F>(), [](const Fp12<F>& a, const Fp12<F>& b) { return a * b; },
        [](const Fp12<F>& a) { return cyclotomic_square(a); });
}

/// The second test means something only where the first holds, and is the one that refuses 0.
template <class F>
Mask is_in_gt(const Fp12<F>& f) {
    return is_cyclotomic_or_zero(f) & equal(power(f, F::Curve::r), cubic_one<F>());
}

}  // namespace dodeca
