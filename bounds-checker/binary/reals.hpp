// The rules for doubles. They are those of ../rules.cpp, applied to a hundred million operations.
//
// So a double has only a bound at first. Its exact form, in which terms cancel, is worked out from
// the record of recent operations when that bound is not enough (see expansion.hpp).
#pragma once

#include <optional>

#include "binary/word.hpp"
#include "form.hpp"

namespace dodeca::binary {

using check::Size;

/// A refusal that tighter bounds might avoid.
struct Overflow : Refusal {
    using Refusal::Refusal;
};

enum class Care : std::uint8_t {
    quick,     ///< Forms are worked out where a bound passes 2⁵³.
    thorough,  ///< Also for each large digit that is carried.
    concrete,  ///< No proof: all operands are known, and the host computes with them.
};

/// Starts this thread's work on one call, in which a prepared point's residues are within
/// `stored_bound`.
void start_reals(Care care, Size stored_bound = 0);

/// The largest bound of an integer since then, or 0 if no operation was done.
Size peak_of_reals();

Word real_sum(const Word& a, const Word& b);
Word real_product(const Word& a, const Word& b);
/// a·b + c, rounded once.
Word real_multiply_add(const Word& a, const Word& b, const Word& c);

inline Word negated(const Word& a) {
    if (a.kind == Word::Kind::blend || (a.kind == Word::Kind::integer && a.secret != 0)) return a ^ known(sign_bit);
    Word result = a;
    result.bits ^= sign_bit;
    return result;
}
inline Word real_difference(const Word& a, const Word& b) { return real_sum(a, negated(b)); }

Word real_of_integer(const Word& x, unsigned width, bool is_signed);
/// Rounds towards zero, which changes nothing, to a signed integer of `width` bits.
Word integer_of_real(const Word& x, unsigned width);

/// Any integer within ±bound, as a double.
Word any_real(Size bound);
/// The bound of x, if it is sure to be the double of an integer.
std::optional<Size> bound_of(const Word& x);

}  // namespace dodeca::binary
