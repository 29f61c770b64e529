// The weights that join the equations of many proofs.
#pragma once

#include <cstddef>

#include "dispatch/scalars.hpp"
#include "groth16/plain.hpp"

namespace dodeca::groth16 {

/// a + b·λ, for a from 1 to 2⁶⁴ and b below 2⁶⁴. The endomorphism of G1 multiplies by λ, so such a
/// weight takes 64 doublings, where a plain one of 128 bits takes twice as many.
///
/// These are 2¹²⁸ different numbers modulo r, and none is 0: since λ² + λ + 1 ≡ 0, a + b·λ ≡ 0
/// would make r divide a² − ab + b², which is far smaller.
struct Weight {
    static constexpr std::size_t random_bytes = 16;

    Number a, b, value;

    static Weight one() { return {{1}, {}, {1}}; }

    static Weight from(const CurveRecord& curve, const Number& lambda, Bytes random) {
        const Number bits = api::read_big_endian(random);
        const Number a = api::add_scalars(curve, {bits[0]}, {1});
        const Number b{bits[1]};
        return {a, b, api::add_scalars(curve, a, curve.scalars.multiply(b, lambda))};
    }
};

}  // namespace dodeca::groth16
