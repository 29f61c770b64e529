// The definitions that the library's formulas are held to.
//
// Every value is a polynomial over Fp12 = Fp2[w]/(w⁶ − ξ), where Fp2 = Fp[i]. Its subfields are
// Fp4 = Fp2[w³] and Fp6 = Fp2[w²]. Sums and products are those of polynomials.
#pragma once

#include <vector>

#include "formulas/polynomial.hpp"

namespace dodeca::check::textbook {

// The fields.

/// wᵏ, for k between −6 and 6.
inline Polynomial w(int k) { return k < 0 ? Polynomial(1, 0, -k).inverse() : Polynomial(1, 0, k); }

/// f^(pⁿ). The p-th power is additive, and conjugates Fp2.
inline Polynomial frobenius(Polynomial f, int n = 1) {
    for (; n > 0; --n) {
        Polynomial image;
        for (int k = 0; k < 6; ++k) image += f.coefficient(k).conjugate() * tower().images_of_w[k];
        f = image;
    }
    return f;
}

/// From the field of that degree down to Fp. It is 0 only where x is.
inline Polynomial norm(const Polynomial& x, int degree) {
    Polynomial product = 1;
    for (int n = 0; n < degree; ++n) product = product * frobenius(x, n);
    return product;
}

/// These are 0 in the cyclotomic subgroup, whose order p⁴ − p² + 1 divides p⁶ + 1.
inline Polynomial cyclotomic(const Polynomial& f) { return frobenius(f, 4) * f - frobenius(f, 2); }
inline Polynomial unitary(const Polynomial& f) { return frobenius(f, 6) * f - 1; }

// The curves: y² = x³ + b over Fp, of degree 1, and its twist over Fp2, of degree 2.

/// (x/z, y/z). The functions below take z = 1, unless they say otherwise.
struct Point {
    Polynomial x, y, z = 1;

    Point operator-() const { return {x, -y, z}; }
    bool operator==(const Point&) const = default;
};

inline Point infinity() { return {0, 1, 0}; }

/// (x, y) on the twist is (x·t², y·t³) on the curve over Fp12.
inline Polynomial t(int k) { return w(tower().curve->twist_is_m_type ? -k : k); }
inline Point untwisted(const Point& a) { return {a.x * t(2), a.y * t(3), a.z}; }

/// This is 0 on the curve.
inline Polynomial weierstrass(const Point& a, int degree) {
    return a.y * a.y - a.x * a.x * a.x - tower().curve->b * (degree == 1 ? 1 : t(-3) * t(-3));
}

/// rise/run.
struct Slope {
    Polynomial rise, run;
};
inline Slope chord(const Point& a, const Point& b) { return {b.y - a.y, b.x - a.x}; }
inline Slope tangent(const Point& a) { return {3 * a.x * a.x, 2 * a.y}; }

/// With the slope λ, a + b has x = λ² − x_a − x_b and y = λ·(x_a − x) − y_a. Here z is run³.
inline Point sum(const Point& a, const Point& b, const Slope& slope) {
    const auto& [rise, run] = slope;
    const Polynomial x = rise * rise - (a.x + b.x) * run * run;
    const Polynomial z = run * run * run;
    return {x * run, rise * (a.x * run * run - x) - a.y * z, z};
}

/// The line through a with that slope, at P, and times the run.
inline Polynomial line(const Point& a, const Slope& slope, const Point& p) {
    return slope.run * (p.y - a.y) - slope.rise * (p.x - a.x);
}

/// For any z. On the curve φ, with φ² + φ + 1 = 0. On the twist ψ, with ψ² − trace·ψ + p = 0.
inline Point endomorphism(const Point& a, int degree) {
    const Polynomial cube_root_of_one(integer_from(tower().curve->cube_root_of_one));
    if (degree == 1) return {a.x * cube_root_of_one, a.y, a.z};
    const Point on_curve = untwisted(a);
    return {frobenius(on_curve.x) * t(-2), frobenius(on_curve.y) * t(-3), frobenius(a.z)};
}

// The pairing. With Σ cₖ·pᵏ ≡ 0 modulo `order`, let f have the divisor Σ cₖ·((ψᵏQ) − (∞)). The
// optimal ate pairing of P and Q is f(P) to the power (p¹² − 1)/order: see Vercauteren, "Optimal
// pairings". That power takes vertical lines, w, Fp4 and Fp6 to 1.

struct Family {
    Big p, points, order;
    std::vector<Big> c;
    int power;  ///< of the pairing, which the library returns
};

inline Family bn(const Big& u) {
    const Big n = 36 * u * u * u * u + 36 * u * u * u + 18 * u * u + 6 * u + 1;
    return {.p = n + 6 * u * u, .points = n, .order = n, .c = {6 * u + 2, 1, -1, 1}, .power = 1};
}

inline Family bls12(const Big& u) {
    const Big r = u * u * u * u - u * u + 1;
    const Big n = (u - 1) * (u - 1) * r / 3;
    return {.p = n + u, .points = n, .order = r, .c = {u, -1}, .power = 3};
}

}  // namespace dodeca::check::textbook
