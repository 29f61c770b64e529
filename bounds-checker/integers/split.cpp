// The contract of split_exponent: for every k in [0, r), the parts kᵢ that it gives in two's
// complement have |kᵢ| < 2^bits, and Σ kᵢ·λⁱ ≡ k (mod r).
#include "integers/contracts.hpp"

namespace dodeca::integers {
namespace {

Int power_modulo(const Int& base, const Int& exponent, const Int& modulus) {
    Int power;
    mpz_powm(power.get_mpz_t(), base.get_mpz_t(), exponent.get_mpz_t(), modulus.get_mpz_t());
    return power;
}

/// Whether λ·(x, y) is (β·x, y), for the generator of G1 and 0 < λ < r − 1. No multiple on the way
/// is infinity, and no sum has equal points.
bool acts_as_beta(const Curve& curve, const Int& lambda) {
    const Int& p = curve.p;
    Int x = curve.g1_x;
    Int y = curve.g1_y;
    const auto add = [&](const Int& other_x, const Int& rise, const Int& run) {
        const Int slope = rise * power_modulo(run, p - 2, p) % p;
        const Int sum_x = (slope * slope - x - other_x) % p;
        y = (slope * (x - sum_x) - y) % p;
        x = sum_x;
    };
    for (std::size_t bit = mpz_sizeinbase(lambda.get_mpz_t(), 2) - 1; bit-- > 0;) {
        add(x, 3 * x * x, 2 * y);
        if (mpz_tstbit(lambda.get_mpz_t(), bit) != 0)
            add(curve.g1_x, y - curve.g1_y, x - curve.g1_x);
    }
    return (x - curve.cube_root_of_one * curve.g1_x) % p == 0 && (y - curve.g1_y) % p == 0;
}

/// The cube root of 1 modulo r by which the endomorphism of G1 multiplies.
Int eigenvalue_in_g1(const Curve& curve) {
    Int root = 1;
    for (Int base = 2; root == 1; ++base) root = power_modulo(base, curve.r / 3, curve.r);
    for (const Int& lambda : {root, Int(curve.r - 1 - root)}) {
        if (acts_as_beta(curve, lambda)) return lambda;
    }
    throw Unproved("the cube root of 1 gives no endomorphism of G1");
}

/// Babai's rounding. Dividing limb by limb meets the remainders that the code has taken, so the
/// quotients come out in its unknowns.
std::vector<Value> nearest_parts(const Value& k, const Split& split, unsigned limbs) {
    std::vector<Value> parts(split.basis.size());
    parts[0] = k;
    for (std::size_t row = 0; row < parts.size(); ++row) {
        Value count = split.ratios[row] * k + power_of_two(64 * limbs + 63);
        for (unsigned limb = 0; limb <= limbs; ++limb) {
            count = divide(count, 64, Effort::ranges).quotient;
        }
        for (std::size_t i = 0; i < parts.size(); ++i) {
            parts[i] = parts[i] - split.basis[row][i] * count;
        }
    }
    return parts;
}

}  // namespace

Contract split_contract(unsigned parts) {
    return [parts](const Kernel& kernel) {
        const Curve& curve = *kernel.curve;
        const Split& split = parts == 2 ? curve.halves : curve.quarters;
        const Int lambda = parts == 2 ? eigenvalue_in_g1(curve) : curve.p;
        const unsigned n = curve.limbs();

        Processor processor(*kernel.decoder);
        const std::vector<Value> digits = any_digits(below(curve.r), n, 64);
        const u64 result = processor.room(parts * n);
        processor.enter(kernel.address, {Word::of(processor.operand(digits))}, result);
        processor.finish();

        const Value k = joined(digits, 64);
        const std::vector<Value> expected = nearest_parts(k, split, n);
        Value sum;
        for (unsigned i = parts; i-- > 0;) {
            require_congruent(wrapped_number(processor.words_at(result + 8 * n * i, n)),
                              expected[i], power_of_two(64 * n), "each part is Babai's");
            require_within(expected[i], up_to_size(power_of_two(split.bits) - 1),
                           "each part has at most " + std::to_string(split.bits) + " bits");
            sum = lambda * sum + expected[i];
        }
        require_congruent(sum, k, curve.r, "the parts make up the scalar");
    };
}

}  // namespace dodeca::integers
