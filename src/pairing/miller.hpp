// The Miller loop of the optimal ate pairing.
#pragma once

#include <cstddef>

#include "pairing/lines.hpp"

namespace dodeca {

/// The function with divisor (6u + 2)·(Q) − ([6u + 2]Q) − (6u + 1)·(∞), times the two closing
/// lines, at P. If P or Q is infinity the loop still runs, and the result is 1.
template <class F>
DODECA_KERNEL Fp12<F> miller_loop(const G1Affine<F>& p, const G2Affine<F>& q) {
    using Curve = typename F::Curve;
    G2Point<F> t{q.x, q.y, one<Fp2Of<F>>()};
    const auto advance = [&t](const Step<F>& step) -> const Line<F>& {
        t = step.point;
        return step.line;
    };

    const G2Affine<F> minus_q = -q;
    Fp12<F> f = cubic_one<F>();
    for (std::size_t k = 1; k < Curve::miller_digits.size(); ++k) {
        f = (k == 1 ? f : square(f)) * advance(doubling_step<F>(t, p));
        if (const int digit = Curve::miller_digits[k]; digit != 0) {
            f = f * advance(addition_step<F>(t, digit > 0 ? q : minus_q, p));
        }
    }
    if constexpr (Curve::u_is_negative) {
        // The conjugate and the inverse differ by a factor that the final exponentiation removes.
        f = conjugate(f);
        t.y = -t.y;
    }
    f = f * advance(addition_step<F>(t, twisted_frobenius<1, F>(q), p));
    f = f * advance(addition_step<F>(t, -twisted_frobenius<2, F>(q), p));
    return select(is_infinity(p) | is_infinity(q), cubic_one<F>(), f);
}

}  // namespace dodeca
