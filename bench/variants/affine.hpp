// The Miller loop in affine coordinates, on a D-type twist. Each move takes an inversion in Fp.
#pragma once

#include <functional>

#include "pairing/miller.hpp"

namespace dodeca::variants {

/// A monic line, with the product that the paper counts.
template <class F>
struct AffineLine : MonicLine<F> {};

/// Ten products in Fp2, where a full line takes thirteen. With f = even + odd·w over Fp6, and
/// g = at_x + rest·τ, it is (even + odd·g·τ) + (odd + even·g)·w.
template <class F>
DODECA_KERNEL Fp12<F> operator*(const Fp12<F>& f, const AffineLine<F>& line) {
    const auto both_terms = line.at_x + line.rest;
    const auto times_g = [&](const Fp2<F>& c0, const Fp2<F>& c1, const Fp2<F>& c2) DODECA_FLATTEN {
        const auto v0 = c0 * line.at_x;
        const auto v1 = c1 * line.rest;
        return Fp6<F>{settle(plus_turned(v0, c2 * line.rest)),
                      settle(cross_terms((c0 + c1) * both_terms, v0, v1)),
                      settle(v1 + c2 * line.at_x)};
    };
    const Fp6<F> even_g = times_g(low(f.c0), low(f.c2), high(f.c1));
    const Fp6<F> odd_g = times_g(low(f.c1), high(f.c0), high(f.c2));
    return {settle(f.c0 + join<F>(turn(odd_g.c2), even_g.c1)),
            settle(f.c1 + join<F>(even_g.c0, odd_g.c1)),
            settle(f.c2 + join<F>(odd_g.c0, even_g.c2))};
}

/// A walk for `miller_loop`.
template <class F>
struct AffineWalk {
    static_assert(!F::Curve::twist_is_m_type);

    G1Affine<F> p;
    G2Affine<F> q;
    std::function<Fp<F>(const Fp<F>&)> invert = inverse<FpOf<F>>;
    G2Affine<F> t{};
    Fp<F> over_y{}, minus_x_over_y{};

    void start() {
        t = q;
        over_y = invert(p.y);
        minus_x_over_y = settle(-p.x * over_y);
    }

    void advance(Move move, auto& f) { f *= line(move); }

    AffineLine<F> line(Move move) {
        if (move == Move::twice) {
            return follow(settle(times<3>(settle(square(t.x)))), settle(times<2>(t.y)), t.x);
        }
        const G2Affine<F> other = addend(move, q);
        return follow(settle(other.y - t.y), settle(other.x - t.x), other.x);
    }

    /// Adds to T the point at `other_x` on the line through T with the slope rise/run.
    DODECA_KERNEL AffineLine<F> follow(const Fp2<F>& rise, const Fp2<F>& run,
                                       const Fp2<F>& other_x) {
        const Fp2<F> slope = settle(settle(rise * conjugate(run)) * invert(norm<Fp2Of<F>>(run)));
        const auto rest = slope * t.x - t.y;
        const Fp2<F> x = settle(square(slope) - t.x - other_x);
        t = {x, settle(rest - slope * x)};
        return {{settle(slope * minus_x_over_y), settle(rest * over_y)}};
    }
};

}  // namespace dodeca::variants
