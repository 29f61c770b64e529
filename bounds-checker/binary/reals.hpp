// The rules for doubles. They are those of rules/rules.cpp, applied to a hundred million
// operations.
//
// So a double has only a bound at first. Its exact form, in which terms cancel, is worked out from
// the record of recent operations when that bound is not enough (see expansion.hpp).
#pragma once

#include <optional>
#include <span>

#include "binary/expansion.hpp"
#include "binary/word.hpp"
#include "rules/form.hpp"

namespace dodeca::binary {

using check::Size;

/// Compilers fill spare lanes with operations whose results they drop. So an operation that is not
/// proved exact only spoils its result. This says that such a result is used, or may leave the
/// range of normal doubles.
struct Spoiled : Refusal {
    explicit Spoiled(std::uint32_t origin, bool is_overflow)
        : Refusal("a result that is not proved exact is used"),
          origin(origin),
          is_overflow(is_overflow) {}

    std::uint32_t origin;  ///< A second run that stops there says more.
    bool is_overflow;      ///< Tighter bounds might avoid it.
};

enum class Care : std::uint8_t {
    concrete,  ///< No proof: all operands are known, and the host computes with them.
    quick,     ///< Forms are worked out where a bound passes 2⁵³, from a short record.
    lasting,   ///< The same from a long one.
    thorough,  ///< Also for each large digit that is carried.
};

class Reductions;

struct Settings {
    Care care = Care::quick;
    bool may_fuse = true;       ///< Whether the source rounds its quotients by multiply-adds.
    Size stored_bound = 0;      ///< of the residues in a prepared point
    std::uint32_t stop_at = 0;  ///< the origin of a spoiled double
    Reductions* reductions = nullptr;  ///< on residues, where every carry is part of one
};

/// Starts this thread's work on one call.
void start_reals(const Settings& settings);

/// The largest bound of an integer since then, or 0 if no operation was done.
Size peak_of_reals();

Record& record_of_reals();

/// Below this, a value is taken for a digit that has been carried. That decides only how far forms
/// are worked out.
inline constexpr Size small = Size{1} << 32U;

inline Shape shape_of(const Word& x) { return static_cast<Shape>(x.shape); }
inline bool is_spoiled(const Word& x) {
    return x.kind == Word::Kind::real && shape_of(x) == Shape::spoiled;
}
/// Whether x is a double, and not half-way through a carry.
inline bool is_at_rest(const Word& x) {
    return x.kind == Word::Kind::real && (shape_of(x) <= Shape::unknown || is_spoiled(x));
}
/// For such a double, another with the same bound and no history.
Word stranger_like(Word x);

/// Which terms of a·b + c have the opposite sign.
enum Signs : std::uint8_t { as_they_are = 0, minus_product = 1, minus_addend = 2, minus_both = 3 };

// These work lane by lane, so `out` may be one of the operands.

using Lanewise = void (*)(std::span<Word> out, const Word* a, const Word* b);
void real_sums(std::span<Word> out, const Word* a, const Word* b);
void real_differences(std::span<Word> out, const Word* a, const Word* b);
void real_products(std::span<Word> out, const Word* a, const Word* b);
/// Each is rounded once.
void real_multiply_adds(std::span<Word> out, const Word* a, const Word* b, const Word* c,
                        Signs signs);

inline Word negated(const Word& x) { return x ^ known(sign_bit); }

Word real_of_integer(const Word& x, unsigned width, bool is_signed);
/// Rounds towards zero, which changes nothing, to a signed integer of `width` bits.
Word integer_of_real(const Word& x, unsigned width);

void require_unspoiled(const Word& x);

/// Any integer within ±bound, as a double.
Word any_real(Size bound);
/// The bound of x, if it is sure to be the double of an integer.
std::optional<Size> bound_of(const Word& x);

}  // namespace dodeca::binary
