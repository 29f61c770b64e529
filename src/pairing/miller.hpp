// The Miller loop of the optimal ate pairing.
#pragma once

#include <cstddef>

#include "pairing/lines.hpp"

namespace dodeca {

/// The point T of a Miller loop, in homogeneous coordinates. Each move returns its line at P.
template <class F>
class HomogeneousWalk {
   public:
    HomogeneousWalk(const G1Affine<F>& p, const G2Affine<F>& q)
        : p_(&p), step_{{q.x, q.y, one<Fp2Of<F>>()}, {}} {}

    const Line<F>& double_point() {
        step_ = doubling_step<F>(step_.point, *p_);
        return step_.line;
    }
    const Line<F>& add(const G2Affine<F>& q) {
        step_ = addition_step<F>(step_.point, q, *p_);
        return step_.line;
    }
    void negate() { step_.point.y = -step_.point.y; }

   private:
    const G1Affine<F>* p_;
    Step<F> step_;
};

/// The function with divisor (6u + 2)·(Q) − ([6u + 2]Q) − (6u + 1)·(∞), times the two closing
/// lines, at P. If P or Q is infinity the loop still runs, and the result is 1.
template <class F, class Walk = HomogeneousWalk<F>>
DODECA_KERNEL Fp12<F> miller_loop(const G1Affine<F>& p, const G2Affine<F>& q) {
    using Curve = typename F::Curve;
    const G2Affine<F> minus_q = -q;
    Walk t(p, q);
    Fp12<F> f = cubic_one<F>();
    for (std::size_t k = 1; k < Curve::miller_digits.size(); ++k) {
        f = (k == 1 ? f : square(f)) * t.double_point();
        if (const int digit = Curve::miller_digits[k]; digit != 0) {
            f = f * t.add(digit > 0 ? q : minus_q);
        }
    }
    if constexpr (Curve::u_is_negative) {
        // The conjugate and the inverse differ by a factor that the final exponentiation removes.
        f = conjugate(f);
        t.negate();
    }
    f = f * t.add(twisted_frobenius<1, F>(q));
    f = f * t.add(-twisted_frobenius<2, F>(q));
    return select(is_infinity(p) | is_infinity(q), cubic_one<F>(), f);
}

}  // namespace dodeca
