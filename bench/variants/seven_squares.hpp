// The Miller loop with the doubling step that Grewal et al. prefer on ARM.
#pragma once

#include "pairing/miller.hpp"

namespace dodeca::variants {

/// `doubling_in_few_products`, with 2xy as (x + y)² − x² − y²: two products and seven squares in
/// Fp2, for three and six.
template <class F>
DODECA_KERNEL Step<F> doubling_in_seven_squares(const G2Point<F>& t, const G1Affine<F>& p) {
    static_assert(!has_denominator<Fp2Of<F>>, "3b'·z² would take a product");
    const auto [xx, yy] = both_squares(t.x, t.y);
    const auto zz = settle(square(t.z));
    const auto xy2 = settle(square(t.x + t.y)) - xx - yy;
    const auto yz2 = settle(square(t.y + t.z)) - yy - zz;
    const auto bzz = settle(times_numerator(zz));
    const auto bzz3 = times<3>(bzz);

    const auto [x, z] = both_products(xy2, yy - bzz3, yz2, times<4>(yy));
    const auto y = settle(square(yy + bzz3) - times<3>(square(times<2>(bzz))));
    const auto [at_y, at_x] = both_products(yz2, p.y, times<-3>(xx), p.x);
    return {{x, y, z}, {at_y, at_x, yy - bzz}};
}

/// A walk for `miller_loop`.
template <class F>
struct SevenSquaresWalk : HomogeneousWalk<F> {
    void advance(Move move, auto& f) {
        if (move != Move::twice) return HomogeneousWalk<F>::advance(move, f);
        const Step<F> step = doubling_in_seven_squares<F>(this->t, this->p);
        this->t = step.point;
        f *= step.line;
    }
};

}  // namespace dodeca::variants
