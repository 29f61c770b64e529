// The Miller loop of the optimal ate pairing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/running.hpp"
#include "group/subgroups.hpp"
#include "pairing/lines.hpp"

namespace dodeca {

/// What a step of the loop does to its point T, which starts at Q. π is the Frobenius map.
enum class Move : std::uint8_t { twice, plus_q, minus_q, plus_pi_q, minus_pi2_q };

/// Calls `step(move)` for each move. The last two are the closing lines.
template <class Curve, class Visit>
DODECA_INLINE constexpr void each_move(Visit step) {
    for (std::size_t k = 1; k < Curve::miller_digits.size(); ++k) {
        step(Move::twice);
        if (const std::int8_t digit = Curve::miller_digits[k]; digit != 0) {
            step(digit > 0 ? Move::plus_q : Move::minus_q);
        }
    }
    step(Move::plus_pi_q);
    step(Move::minus_pi2_q);
}

/// The point that a move other than `twice` adds.
///
/// Where u < 0 the loop reaches −T, and the conjugate of the function's value, which differs from
/// its inverse by a factor that the final exponentiation removes. Closing that with the opposite
/// points gives the conjugate of the whole.
template <class R>
Affine<R> addend(Move move, const Affine<R>& q) {
    constexpr bool opposite = R::Curve::u_is_negative;
    switch (move) {
        case Move::plus_pi_q:
            return twisted_frobenius<1, R>(opposite ? -q : q);
        case Move::minus_pi2_q:
            return twisted_frobenius<2, R>(opposite ? q : -q);
        default:
            return move == Move::plus_q ? q : -q;
    }
}

/// Whether a point Q of the twist, other than infinity, is in G2, from the T at which its loop
/// ends.
///
/// T is [6u + 2]Q + π(Q) − π²(Q), which on G2 is −π³(Q). Where `loop_tests_g2`, no other point has
/// that property. Those of small order can meet an exception of the formulas, which leaves z = 0
/// for good. Points of G2 meet none.
template <class R>
Mask ends_as_in_g2(const Affine<R>& q, const Point<R>& t) {
    const Affine<R> expected = twisted_frobenius<1, R>(addend(Move::minus_pi2_q, q));
    return ~is_zero(t.z) & is_zero(expected.x * t.z - t.x) & is_zero(expected.y * t.z - t.y);
}

/// Moves T in homogeneous coordinates, and hands each move's line at P to `use`.
template <class F>
struct HomogeneousWalk {
    G1Affine<F> p;
    G2Affine<F> q;
    G2Point<F> t;

    void start() { t = {q.x, q.y, one<Fp2Of<F>>()}; }

    template <class Use>
    DODECA_INLINE auto with_line(Move move, Use use) {
        const Step<F> step =
            move == Move::twice ? doubling_step<F>(t, p) : addition_step<F>(t, addend(move, q), p);
        t = step.point;
        return use(step.line);
    }
};

/// The product, over the walks, of the function with divisor
/// (6u + 2)·(Q) − ([6u + 2]Q) − (6u + 1)·(∞) and of the two closing lines, at P. The walks share
/// the squarings. No Q may be infinity.
template <class F, class Walk>
DODECA_KERNEL Fp12<F> miller_loop(std::span<Walk> walks) {
    for (Walk& walk : walks) walk.start();
    Running f(cubic_one<F>());
    bool is_one = true;
    each_move<typename F::Curve>([&](Move move) {
        if (move == Move::twice && !is_one) f.replace([](const Fp12<F>& x) { return square(x); });
        for (Walk& walk : walks) {
            f.replace([&](const Fp12<F>& x) {
                return walk.with_line(
                    move, [&](const auto& line) { return is_one ? dense(line) : x * line; });
            });
            is_one = false;
        }
    });
    return F::Curve::u_is_negative ? conjugate(*f) : *f;
}

}  // namespace dodeca
