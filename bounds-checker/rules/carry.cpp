#include "rules/carry.hpp"

#include <cmath>

#include "rules/estimate.hpp"

namespace dodeca::check {

/// Let y = x·c and |x| ≤ X.
///
/// A separate multiplication first rounds y, by a relative error of at most 2⁻⁵³; a fused one does
/// not. If what is added lies within ±2⁵¹, the sum lies in [2⁵², 2⁵³], where the doubles are
/// exactly the integers. So it is 1.5·2⁵² + q for an integer q with
///     |q − y| ≤ error = 1/2 + (0 if fused, else 2⁻⁵³·X·c).
/// Then |q| ≤ X·c + error, and since x − radix·q = x·(1 − radix·c) + radix·(y − q),
///     |x − radix·q| ≤ X·|1 − radix·c| + radix·error.
/// That is more than radix/2, because c is not 1/radix.
std::optional<Carry> carry_of(Size bound, double c, bool fused) {
    const mpq_class x = fraction(bound);
    const mpq_class y = x * c;
    const mpq_class first_rounding = fused ? mpq_class(0) : mpq_class(y * 0x1p-53);
    if (y + first_rounding > 0x1p51) return std::nullopt;
    const mpq_class error = first_rounding + 0.5;
    const std::int64_t radix = std::llround(1 / c);
    const mpq_class r = fraction(radix);
    return Carry{radix, floor_of(y + error), floor_of(x * abs(1 - r * c) + r * error)};
}

}  // namespace dodeca::check
