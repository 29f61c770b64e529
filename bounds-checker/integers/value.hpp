// Integers that depend on a kernel's inputs: an exact polynomial, and a range.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <map>
#include <utility>

namespace dodeca::integers {

using u64 = std::uint64_t;
using Int = mpz_class;

Int power_of_two(unsigned exponent);

/// From low to high, both included.
struct Range {
    Int low, high;

    [[nodiscard]] Int width() const { return high - low; }
    [[nodiscard]] bool lies_in(const Range& other) const {
        return other.low <= low && high <= other.high;
    }
    void add(const Int& factor, const Range& other);
    void narrow_to(const Range& other);
    /// The integers x for which divisor·x is in the range. The divisor is positive.
    [[nodiscard]] Range over(const Int& divisor) const;
};

Range operator*(const Range& a, const Range& b);
Range below(const Int& limit);
Range up_to_size(const Int& limit);

/// Unknown integers are numbered in the order in which they arise. Number 0 is the constant 1.
using Unknown = std::uint32_t;
/// The product of two unknowns, the later one first.
using Monomial = std::pair<Unknown, Unknown>;

/// Of degree two at most. No coefficient is zero.
struct Polynomial {
    std::map<Monomial, Int> terms;

    void add(Monomial monomial, const Int& coefficient);
    void add(const Int& factor, const Polynomial& other);
    [[nodiscard]] bool is_constant() const { return terms.empty() || latest() == 0; }
    [[nodiscard]] Unknown latest() const { return terms.rbegin()->first.first; }

    /// With each coefficient taken into [−modulus/2, modulus/2).
    [[nodiscard]] Polynomial modulo(const Int& modulus) const;
    /// Refuses unless the divisor divides each coefficient.
    [[nodiscard]] Polynomial over(const Int& divisor) const;

    friend bool operator==(const Polynomial& a, const Polynomial& b) { return a.terms == b.terms; }
    friend bool operator<(const Polynomial& a, const Polynomial& b) { return a.terms < b.terms; }
};

Polynomial operator*(const Polynomial& a, const Polynomial& b);

/// An integer that equals the polynomial, and lies in the range.
struct Value {
    Polynomial polynomial;
    Range range;

    Value(const Int& constant);
    Value(long constant = 0) : Value(Int(constant)) {}
    /// A constant polynomial gets its own value for a range.
    Value(Polynomial exact, Range within);

    [[nodiscard]] bool is_known() const { return range.low == range.high; }
};

Value plus_times(Value a, const Int& factor, const Value& b);
Value operator+(Value a, const Value& b);
Value operator-(Value a, const Value& b);
Value operator*(const Value& a, const Value& b);

}  // namespace dodeca::integers
