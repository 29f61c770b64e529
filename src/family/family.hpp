// A family of curves states its Miller loop, the hard part of its final exponentiation, its
// subgroup checks and its cofactors. All else is shared. tools/constants/families.py has its
// polynomials, and finds out for each curve whether the short checks refuse all that they should.
#pragma once

#include "family/bls12.hpp"
#include "family/bn.hpp"

namespace dodeca {

template <class R>
using FamilyOf = typename R::Curve::Family;

/// A power of x that is the identity just where x has order r or 1.
template <class Group, bool HasShortTest, class Member = typename Group::Member>
Member multiple_of_r(const Member& x) {
    if constexpr (HasShortTest) {
        return FamilyOf<Group>::template short_multiple_of_r<Group>(x);
    } else {
        return constant_power<Group, Group::Curve::r_digits>(x);
    }
}

/// Whether a point of the curve has order r or 1.
template <class R>
Mask is_in_subgroup(const Point<R>& point) {
    using Curve = typename R::Curve;
    if constexpr (R::degree == 2) {
        return is_zero(multiple_of_r<Points<R>, Curve::g2_has_short_test>(point).z);
    } else if constexpr (Curve::n_is_prime) {
        return Mask::from_bit(1);
    } else {
        return is_zero(FamilyOf<R>::multiple_of_r_in_g1(point).z);
    }
}

/// The test of order means something only in the cyclotomic subgroup. Zero passes the first test,
/// and fails the second, which has it as a factor.
template <class F>
Mask is_in_gt(const Fp12<F>& f) {
    return is_cyclotomic_or_zero(f) &
           equal(multiple_of_r<Cyclotomic<F>, F::Curve::gt_has_short_test>(f), cubic_one<F>());
}

}  // namespace dodeca
