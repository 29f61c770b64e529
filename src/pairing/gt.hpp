// GT, the subgroup of order r in Fp12.
#pragma once

#include "tower/cyclotomic.hpp"

namespace dodeca {

/// The test of order means something only in the cyclotomic subgroup.
template <class F>
Mask is_in_gt(const Fp12<F>& f) {
    using Group = Cyclotomic<F>;
    const auto raised = [&] {
        if constexpr (F::Curve::gt_has_short_test) {
            return short_multiple_of_r<Group>(f, power_of_u(f));
        } else {
            return constant_power<Group, F::Curve::r_digits>(f);
        }
    };
    // Zero passes the first test. It fails the second, whose last factor is f.
    return is_cyclotomic_or_zero(f) & equal(raised(), cubic_one<F>());
}

}  // namespace dodeca
