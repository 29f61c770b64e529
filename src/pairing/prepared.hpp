// Prepared points: the lines of a Miller loop, worked out before P is known.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "pairing/miller.hpp"

namespace dodeca {

/// Calls `visit(slope, rest)` for each line of the loop on Q, scaled so that its terms (see
/// tower/line.hpp) are y_P, slope·x_P and rest.
template <class F, class Visit>
void each_prepared_line(const G2Affine<F>& q, Visit visit) {
    // The lines at (1, 1) are their own coefficients. So many of them share an inversion.
    constexpr std::size_t sharing = 24;
    HomogeneousWalk<F> walk{{one<FpOf<F>>(), one<FpOf<F>>()}, q, {}};
    walk.start();
    std::array<Line<F>, sharing> lines;
    for (std::span<const Move> moves = F::Curve::moves; !moves.empty();) {
        const std::size_t count = std::min(sharing, moves.size());
        std::array<Fp2<F>, sharing> scales{};
        for (std::size_t k = 0; k < count; ++k) {
            const Step<F> next = walk.step(moves[k]);
            walk.t = next.point;
            lines[k] = next.line;
            scales[k] = lines[k].at_y;
        }
        invert_all<Fp2Of<F>>(scales, count);
        for (std::size_t k = 0; k < count; ++k) {
            visit(settle(lines[k].at_x * scales[k]), settle(lines[k].rest * scales[k]));
        }
        moves = moves.subspan(count);
    }
}

/// Dividing the lines by y_P spares products, for one inversion. That does not pay in a batch,
/// which inverts each lane, nor on residues, where a product by 1 costs as much as one by y_P.
template <class F>
inline constexpr bool divides_by_y = F::lanes == 1 && !HasSlices<F>;

/// P as `prepared_line` takes it: (x/y, 1/y), if the lines are divided.
template <class F>
G1Affine<F> for_prepared_lines(const G1Affine<F>& p) {
    if constexpr (divides_by_y<F>) {
        const Fp<F> over_y = inverse<FpOf<F>>(p.y);
        return {settle(p.x * over_y), over_y};
    } else {
        return p;
    }
}

template <class F>
auto prepared_line(const Fp2<F>& known_slope, const Fp2<F>& known_rest, const G1Affine<F>& at) {
    constexpr auto formula = [](const Fp2<F>& slope, const Fp2<F>& rest, const G1Affine<F>& p) {
        if constexpr (divides_by_y<F>) {
            const auto [at_x, divided] = both_products(slope, p.x, rest, p.y);
            return MonicLine<F>{at_x, divided};
        } else {
            return Line<F, Fp<F>>{p.y, settle(slope * p.x), at_most<2>(rest)};
        }
    };
    return operation<F>({"Miller", "prepared line"}, formula, known_slope, known_rest, at);
}

}  // namespace dodeca
