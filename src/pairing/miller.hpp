// The Miller loop of the optimal ate pairing.
#pragma once

#include <span>

#include "base/parameters.hpp"
#include "base/running.hpp"
#include "family/family.hpp"
#include "pairing/lines.hpp"

namespace dodeca {

/// The point that a move other than `twice` adds.
template <class R>
Affine<R> addend(Move move, const Affine<R>& q) {
    return FamilyOf<R>::addend(move, q);
}

/// Whether a point Q of the twist, other than infinity, is in G2, from the T at which its loop
/// ends.
///
/// Where `loop_tests_g2`, no other point ends where those of G2 do. Points of small order can meet
/// an exception of the formulas, which leaves z = 0 for good. Points of G2 meet none.
template <class R>
Mask ends_as_in_g2(const Affine<R>& q, const Point<R>& t) {
    const Affine<R> expected = FamilyOf<R>::end_of_loop(q);
    return ~is_zero(t.z) & is_zero(expected.x * t.z - t.x) & is_zero(expected.y * t.z - t.y);
}

/// The f of a Miller loop. It starts at 1, so its first square and product cost nothing.
template <class F>
class LineProduct {
   public:
    DODECA_INLINE void square() {
        if (!is_one_) f_.replace([](const Fp12<F>& f) { return dodeca::square(f); });
    }
    template <class AnyLine>
    DODECA_INLINE void operator*=(const AnyLine& line) {
        f_.replace([&](const Fp12<F>& f) { return is_one_ ? dense(line) : f * line; });
        is_one_ = false;
    }
    const Fp12<F>& operator*() const { return *f_; }

   private:
    Running<Fp12<F>> f_{cubic_one<F>()};
    bool is_one_ = true;
};

/// A walk is the T of one pair (P, Q). This one has it in homogeneous coordinates.
template <class F>
struct HomogeneousWalk {
    G1Affine<F> p;
    G2Affine<F> q;
    G2Point<F> t;

    void start() { t = {q.x, q.y, one<Fp2Of<F>>()}; }

    /// Where a move takes T, and its line at P.
    [[nodiscard]] DODECA_INLINE Step<F> step(Move move) const {
        return move == Move::twice ? doubling_step<F>(t, p)
                                   : addition_step<F>(t, addend(move, q), p);
    }

    DODECA_INLINE void advance(Move move, auto& f) {
        const Step<F> next = step(move);
        f *= next.line;
        t = next.point;
    }
};

/// The product, over the walks, of the function with divisor k·(Q) − ([k]Q) − (k − 1)·(∞) for the
/// family's k, and of its closing lines, at P. The walks share the squarings. No Q may be infinity.
template <class F, class Walk>
DODECA_KERNEL Fp12<F> miller_loop(std::span<Walk> walks) {
    for (Walk& walk : walks) walk.start();
    LineProduct<F> f;
    for (const Move move : F::Curve::moves) {
        if (move == Move::twice) f.square();
        for (Walk& walk : walks) walk.advance(move, f);  // f ← f·line
    }
    return F::Curve::u_is_negative ? conjugate(*f) : *f;
}

}  // namespace dodeca
