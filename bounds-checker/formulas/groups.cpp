#include "formulas/groups.hpp"

namespace dodeca::check {

using namespace textbook;

namespace {

Big to_the(const Big& x, unsigned long n) {
    Big result;
    mpz_pow_ui(result.get_mpz_t(), x.get_mpz_t(), n);
    return result;
}

}  // namespace

Big p_to_the(unsigned long n) { return to_the(tower().p, n); }
Big r() { return integer_from(tower().curve->r); }

Family family() {
    const Parameters& curve = *tower().curve;
    Big root = 0;
    for (const std::int8_t digit : curve.u_root_digits) root = 2 * root + digit;
    const Big u = (curve.u_is_negative ? -1 : 1) * to_the(root, curve.u_root_degree);
    return curve.is_bn ? bn(u) : bls12(u);
}

Big trace() { return tower().p + 1 - family().points; }

/// The twist is sextic, so its trace over Fp2 is (t ± 3f)/2, where t is the curve's and
/// 4p² = t² + 3f². Its order is the one that r divides.
Big points_of(int degree) {
    if (degree == 1) return family().points;
    const Big t = trace() * trace() - 2 * tower().p;
    const Big f = sqrt((4 * p_to_the(2) - t * t) / 3);
    const Big first = p_to_the(2) + 1 - (t + 3 * f) / 2;
    const Big second = first + 3 * f;
    insist(4 * p_to_the(2) == t * t + 3 * f * f && (first % r() == 0) != (second % r() == 0),
           "r does not tell the twists apart");
    return first % r() == 0 ? first : second;
}

Point multiple_of(const Point& a, const Big& k) {
    const auto affine = [](const Point& b) {
        const Polynomial scale = b.z.inverse();
        return Point{b.x * scale, b.y * scale};
    };
    insist(k > 0, "a multiple is infinity");
    Point total = a;
    for (const char bit : k.get_str(2).substr(1)) {
        total = affine(sum(total, total, tangent(total)));
        if (bit == '1') total = affine(sum(total, a, chord(total, a)));
    }
    return total;
}

Point generator(int degree) {
    const Parameters& curve = *tower().curve;
    const auto g1 = [&](int k) { return Polynomial(integer_from(curve.g1.at(k))); };
    const auto g2 = [&](int k) {
        return Polynomial(integer_from(curve.g2.at(k)), integer_from(curve.g2.at(k + 1)));
    };
    return degree == 1 ? Point{g1(0), g1(1)} : Point{g2(0), g2(2)};
}

void require_family() {
    const auto [p, points, order, c, power] = family();
    insist(p == tower().p && order % r() == 0, "u does not give p and r");
    // By Vercauteren's theorem the pairing is a power of Tate's, with this exponent.
    Big sum = 0;
    Big derivative = 0;
    for (std::size_t k = 0; k < c.size(); ++k) {
        sum += c[k] * p_to_the(k);
        if (k > 0) derivative += c[k] * static_cast<unsigned>(k) * p_to_the(k - 1);
    }
    insist(sum % order == 0 && (p_to_the(4) - p_to_the(2) + 1) % order == 0,
           "the loop's length gives no pairing");
    const Big exponent = sum / order * 12 * p_to_the(11) - (p_to_the(12) - 1) / order * derivative;
    insist(exponent * power % r() != 0, "the pairing is degenerate");
}

/// By Hasse's bound, only one multiple of an r > 4√p can be the number of points.
void require_groups() {
    const Big& p = tower().p;
    insist(mpz_probab_prime_p(r().get_mpz_t(), 25) != 0, "r is not prime");
    insist(r() * r() > 16 * p && trace() * trace() <= 4 * p, "r does not fix the number of points");
    for (const int degree : {1, 2}) {
        const Point g = generator(degree);
        insist(weierstrass(g, degree).is_zero() && multiple_of(g, r() - 1) == -g,
               "a generator does not have order r");
        const Big points = points_of(degree);
        insist(points % r() == 0 && points % (r() * r()) != 0, "r does not divide an order once");
        insist(points % 2 != 0, "a curve has even order");
    }
    const Polynomial root(integer_from(tower().curve->cube_root_of_one));
    insist((root * root + root + 1).is_zero(), "the cube root of 1 is none");
    insist(endomorphism(generator(2), 2) == multiple_of(generator(2), p % r()),
           "the Frobenius map does not multiply G2 by p");
}

}  // namespace dodeca::check
