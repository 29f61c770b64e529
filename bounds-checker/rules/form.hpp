// Exact descriptions of integers: sums of multiples of unknowns, and of products of two unknowns.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace dodeca::check {

/// A bound on an absolute value. Arithmetic on sizes stops at `huge`, which stands for "unknown".
using Size = std::uint64_t;
inline constexpr Size huge = std::numeric_limits<Size>::max();

inline Size add_sizes(Size a, Size b) {
    Size sum = 0;
    return __builtin_add_overflow(a, b, &sum) ? huge : sum;
}

inline Size multiply_sizes(Size a, Size b) {
    Size product = 0;
    return __builtin_mul_overflow(a, b, &product) ? huge : product;
}

/// An integer of which only a bound is known. Unknown 0 is the constant 1.
using Unknown = std::uint32_t;

/// The bound of each unknown.
using Unknowns = std::vector<Size>;

/// Σ coefficient·x·y over unknowns x ≤ y. Equal terms are merged, and that is how the checker sees
/// cancellation.
class Form {
   public:
    struct Term {
        Unknown x, y;
        std::int64_t coefficient;

        [[nodiscard]] std::uint64_t key() const { return std::uint64_t{x} << 32U | y; }
    };

    static Form constant(std::int64_t value);
    static Form of(Unknown unknown);

    [[nodiscard]] std::span<const Term> terms() const { return terms_; }

    /// 0 for a constant, 1 if there is no product of two unknowns, else 2.
    [[nodiscard]] int degree() const;

    /// The unknown that it is, or 0.
    [[nodiscard]] Unknown alone() const;

    /// The triangle inequality: Σ |coefficient|·bound(x)·bound(y).
    [[nodiscard]] Size bound(const Unknowns& unknowns) const;

    friend Form operator+(const Form& a, const Form& b);
    /// The degrees must add up to 2 at most.
    friend Form operator*(const Form& a, const Form& b);

   private:
    /// Takes terms in the order of their keys.
    void append(const Term& term);

    std::vector<Term> terms_;
    bool overflowed_ = false;  ///< A coefficient passed 64 bits, so the bound is `huge`.
};

}  // namespace dodeca::check
