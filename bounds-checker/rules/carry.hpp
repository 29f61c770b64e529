// The rule of a carry, which the proofs of the source and of the machine code share.
#pragma once

#include <cstdint>
#include <optional>

#include "rules/form.hpp"

namespace dodeca::check {

/// Every integer up to this size is a double.
inline constexpr Size exact_limit = Size{1} << 53U;

inline constexpr double carry_rounder = 0x1.8p52;

/// Whether a constant may stand for 1/radix.
inline bool is_reciprocal(double c) { return c >= 0x1p-53 && c < 1; }

struct Carry {
    std::int64_t radix;  ///< the integer nearest to 1/c
    Size quotient;       ///< a bound on q
    Size remainder;      ///< a bound on x − radix·q
};

/// What is known when x·c + 1.5·2⁵² has been rounded to 1.5·2⁵² + q, for an integer x within
/// `bound`. Nothing, if q may be too large for that.
std::optional<Carry> carry_of(Size bound, double c, bool fused);

inline constexpr const char* quotient_too_large =
    "a quotient may pass 2^51, where adding 1.5*2^52 no longer rounds it";

}  // namespace dodeca::check
