// CheckDouble stands in for double, and proves that each operation on it is exact for every input.
//
// It offers only what rules.cpp has a rule for. There is no division, comparison, conversion or
// bitwise operation, so code that uses one does not compile.
#pragma once

#include <cstdint>

#include "base/mask.hpp"

namespace dodeca::check {

class CheckDouble {
   public:
    /// What is known about a value: one of these, or the number of a fact in the ledger.
    static constexpr std::uint32_t unwritten = 0, constant = 1, untracked = 2, first_fact = 3;

    CheckDouble() = default;
    /// A constant of the program.
    explicit CheckDouble(double value);
    CheckDouble(double sample, std::uint32_t fact) : sample_(sample), fact_(fact) {}

    /// What a real double would hold in this one run. No bound rests on it.
    [[nodiscard]] double sample() const { return sample_; }
    [[nodiscard]] std::uint32_t fact() const { return fact_; }

   private:
    double sample_ = 0;
    std::uint32_t fact_ = unwritten;
};

CheckDouble operator-(CheckDouble a);
CheckDouble operator+(CheckDouble a, CheckDouble b);
CheckDouble operator-(CheckDouble a, CheckDouble b);
CheckDouble operator*(CheckDouble a, CheckDouble b);
CheckDouble fused_mul_add(CheckDouble a, CheckDouble b, CheckDouble c);
CheckDouble select(Mask mask, CheckDouble if_true, CheckDouble if_false);
void set_secret(CheckDouble& x, std::uint16_t chunk);
void set_secret(CheckDouble& x, std::int32_t residue);
std::int32_t to_int32(CheckDouble x);

// For the proof's driver.

/// Any integer in [−bound, bound], of which `sample` is one.
CheckDouble any_integer(std::uint64_t bound, double sample);

/// The bound that has been proved for an integer.
std::uint64_t bound_of(CheckDouble x);

/// Fails the proof unless x is an integer within `bound`.
void require_within(CheckDouble x, std::uint64_t bound, const char* what);

}  // namespace dodeca::check
