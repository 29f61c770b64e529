// Polynomials over Fp12 = Fp2[w]/(w⁶ − ξ), in unknowns that stand for elements of Fp or of Fp2.
//
// An unknown x of Fp2 comes with a second one for its conjugate x̄. Its parts over Fp are then
// (x + x̄)/2 and (x − x̄)/2i. So code may work on parts, and a formula in Fp2 still has few terms.
#pragma once

#include <gmpxx.h>

#include <array>
#include <map>
#include <string>
#include <vector>

#include "formulas/parameters.hpp"

namespace dodeca::check {

using Big = mpz_class;

Big integer_from(Parameters::Number limbs);
/// From 0 up.
Big remainder_of(const Big& x, const Big& modulus);

/// Fails the proof with these words.
[[noreturn]] void refuse(const char* why);
inline void insist(bool holds, const char* otherwise) {
    if (!holds) refuse(otherwise);
}

class Polynomial;
using Values = std::vector<Polynomial>;

class Polynomial {
   public:
    Polynomial() = default;
    Polynomial(int n) : Polynomial(Big(n)) {}  // NOLINT(*-explicit-*)
    /// (re + im·i) times w to a power from 0 to 5.
    explicit Polynomial(const Big& re, const Big& im = 0, int power_of_w = 0);

    /// Any element of the field of that degree: 1, 2, 4, 6 or 12.
    static Polynomial any(int degree);
    /// Any element of Fp or Fp2 but 0.
    static Polynomial any_unit(int degree);

    Polynomial& operator+=(const Polynomial& other);
    friend Polynomial operator+(Polynomial a, const Polynomial& b) { return a += b; }
    friend Polynomial operator-(Polynomial a);
    friend Polynomial operator-(const Polynomial& a, const Polynomial& b) { return -b + a; }
    friend Polynomial operator*(const Polynomial& a, const Polynomial& b);
    friend bool operator==(const Polynomial& a, const Polynomial& b);

    [[nodiscard]] bool is_zero() const { return terms_.empty(); }
    /// That of wᵏ.
    [[nodiscard]] Polynomial coefficient(int k) const;
    /// With each coefficient over Fp2 conjugated.
    [[nodiscard]] Polynomial conjugate() const;
    /// Those over Fp, real before imaginary, for an element of the field of that degree.
    [[nodiscard]] Values parts(int degree) const;
    static Polynomial from_parts(const Values& parts);

    /// With `values` in the places of `unknowns`, which `any` has made.
    [[nodiscard]] Polynomial at(const Values& unknowns, const Values& values) const;
    /// A number for each unknown that occurs.
    [[nodiscard]] std::vector<unsigned> unknowns() const;
    /// The same for all that differ by a factor in Fp2, made of constants and of `any_unit`s.
    [[nodiscard]] Polynomial up_to_units() const;
    /// Of a constant times a power of w.
    [[nodiscard]] Polynomial inverse() const;

   private:
    friend class Equations;

    struct Monomial {
        std::u32string unknowns;  ///< highest first
        int power_of_w;

        /// By degree and then lexicographically, so that the leading term comes first.
        bool operator<(const Monomial& other) const;
        bool operator==(const Monomial&) const = default;
    };
    struct Scalar {
        Big re, im;
    };

    static Polynomial unknown(char32_t kind);
    [[nodiscard]] Polynomial inverse_in_fp2() const;
    void add(Monomial monomial, const Scalar& scalar);
    void add_product(const Monomial& monomial, const Scalar& scalar, const Polynomial& other);

    std::map<Monomial, Scalar> terms_;
};

Polynomial power(const Polynomial& x, const Big& exponent);

/// Polynomials that are known to be 0.
class Equations {
   public:
    void add(const Polynomial& zero);
    /// f less multiples of them. If that is 0, then f is 0 wherever they are.
    [[nodiscard]] Polynomial reduce(Polynomial f) const;

   private:
    Values monic_;
};

/// The curve that this thread's polynomials belong to.
struct Tower {
    const Parameters* curve = nullptr;
    Big p;
    Polynomial i, over_two, over_two_i;
    std::array<Polynomial, 6> images_of_w;  ///< (wᵏ)ᵖ
};
const Tower& tower();
/// Fails the proof unless i and w make fields.
void use_curve(const Parameters& curve);

}  // namespace dodeca::check
