// The Miller loop in Jacobian coordinates, where (x : y : z) is the point (x/z², y/z³).
#pragma once

#include "pairing/miller.hpp"

namespace dodeca::variants {

/// A walk for `miller_loop`.
template <class F>
struct JacobianWalk {
    G1Affine<F> p;
    G2Affine<F> q;
    Fp2<F> x{}, y{}, z{};

    void start() {
        x = q.x;
        y = q.y;
        z = one<Fp2Of<F>>();
    }

    void advance(Move move, auto& f) {
        f *= move == Move::twice ? tangent() : chord(addend(move, q));
    }

    /// Doubles T in six products and four squares. The terms of the tangent are 2yz³·y_P,
    /// −3x²z²·x_P and 3x³ − 2y².
    DODECA_KERNEL Line<F> tangent() {
        const auto xx3 = times<3>(settle(square(x)));
        const auto xxx3 = settle(xx3 * x);
        const auto yy2 = times<2>(settle(square(y)));
        const auto zz = settle(square(z));
        const auto rest = xxx3 - yy2;
        const auto rest3 = times<3>(rest);
        z = settle(times<2>(y) * z);
        x = settle(x * (rest3 - yy2));  // x(9x³ − 8y²)
        y = settle(xxx3 * (times<3>(yy2) - rest3) -
                   times<2>(square(yy2)));  // 3x³(12y² − 9x³) − 8y⁴
        return {settle(settle(z * zz) * p.y), settle(settle(xx3 * zz) * -p.x), at_most<2>(rest)};
    }

    /// Adds a point other than ±T, in ten products and three squares. The slope is rise/(run·z).
    DODECA_KERNEL Line<F> chord(const G2Affine<F>& other) {
        const auto zz = settle(square(z));
        const auto run = other.x * zz - x;
        const auto rise = other.y * settle(zz * z) - y;
        const auto run2 = settle(square(run));
        const auto run3 = settle(run * run2);
        const auto x_run2 = settle(x * run2);
        x = settle(square(rise) - run3 - times<2>(x_run2));
        y = settle(rise * (x_run2 - x) - y * run3);
        z = settle(z * run);
        return {settle(z * p.y), settle(rise * -p.x), at_most<2>(rise * other.x - z * other.y)};
    }
};

}  // namespace dodeca::variants
