// What is known about 64 bits of a register or of memory, and the rules for integers.
#pragma once

#include <bit>
#include <cstdint>
#include <stdexcept>

namespace dodeca::binary {

using u64 = std::uint64_t;
using i64 = std::int64_t;

inline constexpr u64 all_bits = ~u64{0};
inline constexpr u64 sign_bit = u64{1} << 63U;

constexpr u64 low_bits(unsigned count) { return count >= 64 ? all_bits : (u64{1} << count) - 1; }
constexpr i64 as_signed(u64 x, unsigned width = 64) {
    return static_cast<i64>(x << (64 - width)) >> (64 - width);
}

/// The proof fails at the instruction under way.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// What is known about a double that is not proved exact. It is a multiple of 2^−reach, and at most
/// 2^reach.
struct Damage {
    std::uint32_t origin;
    std::uint16_t reach, is_overflow;
};

struct Word {
    enum class Kind : std::uint8_t {
        integer,  ///< `bits`, and anything in the places of `secret`
        choice,   ///< `bits` or `bits ^ secret`, by the secret condition number `id`
        real,     ///< double number `id`, xor `bits` (see reals.hpp)
        blend,    ///< doubles on their way through a selection (see blends.cpp)
    };
    /// What more is known about the low half of an integer. Shifted up once, about the high half.
    enum Mark : std::uint8_t {
        stored = 1,      ///< a residue in a prepared point
        digit = 4,       ///< converted from a double, and not yet used
        extended = 16,   ///< The high half repeats the low half's sign.
        counted = 32,    ///< The whole word grows with the length of a list (see counts.hpp).
        has_cases = 64,  ///< of doubles: they come from a selection
        token = 128,     ///< The whole word stands in for a register (see summaries.hpp).
    };

    u64 bits;
    union {
        u64 secret;     ///< of an integer or a choice: the bits that a secret may change
        u64 bound;      ///< of a real or a blend
        Damage damage;  ///< of a real whose shape is `spoiled`, in place of a bound
    };
    std::uint32_t id;
    Kind kind;
    std::uint8_t unwritten;  ///< One bit for each byte whose secret bits nobody has set.
    std::uint8_t marks;
    std::uint8_t shape;  ///< of a real

    [[nodiscard]] bool is_known() const { return kind == Kind::integer && secret == 0; }
    [[nodiscard]] bool has_two_values() const { return kind == Kind::choice || is_known(); }
    [[nodiscard]] bool holds_doubles() const { return kind >= Kind::real; }
    [[nodiscard]] bool is_counted() const { return (marks & counted) != 0; }

    /// The bits that are surely set, and those that may be.
    [[nodiscard]] u64 least() const { return holds_doubles() ? 0 : bits & ~secret; }
    [[nodiscard]] u64 most() const { return holds_doubles() ? all_bits : bits | secret; }
};

constexpr Word known(u64 bits) { return {bits, {0}, 0, Word::Kind::integer, 0, 0, 0}; }
inline constexpr Word never_written{0, {all_bits}, 0, Word::Kind::integer, 0xff, 0, 0};

/// A number that no other condition of this call has.
std::uint32_t new_condition();
void forget_conditions();

inline Word either(u64 if_false, u64 if_true, std::uint32_t condition = new_condition()) {
    if (if_false == if_true) return known(if_true);
    return {if_false, {if_false ^ if_true}, condition, Word::Kind::choice, 0, 0, 0};
}

/// Any word that has all the bits of `least`, and no others than those of `most`.
inline Word between(u64 least, u64 most) {
    const u64 open = least ^ most;
    if (open != 0 && (open & (open - 1)) == 0) return either(least, most);
    return {least, {open}, 0, Word::Kind::integer, 0, 0, 0};
}
inline Word any_word() { return between(0, all_bits); }

/// The value of a word that `what` depends on, such as "an address".
[[noreturn]] void refuse_to_depend(const Word& x, const char* what);
inline u64 public_value(const Word& x, const char* what) {
    if (!x.is_known()) refuse_to_depend(x, what);
    return x.bits;
}

std::uint8_t bytes_of(u64 bits);
u64 unwritten_bits(const Word& x);

/// Runs f on each case of two words that have two values each. Fails if that gives more than two.
template <class F>
bool by_cases(const Word& a, const Word& b, F f, Word& result) {
    if (!a.has_two_values() || !b.has_two_values() || (a.unwritten | b.unwritten) != 0)
        return false;
    const u64 neither = f(a.bits, b.bits);
    u64 other = f(a.bits ^ a.secret, b.bits ^ b.secret);
    if (a.is_known() || b.is_known() || a.id == b.id) {
        result = either(neither, other, a.is_known() ? b.id : a.id);
        return true;
    }
    for (const u64 value : {f(a.bits ^ a.secret, b.bits), f(a.bits, b.bits ^ b.secret)}) {
        if (other == neither) other = value;
        if (value != neither && value != other) return false;
    }
    result = either(neither, other);
    return true;
}

/// f(a, b), for any function f.
template <class F>
Word any_function(const Word& a, const Word& b, F f) {
    if (a.is_known() && b.is_known()) return known(f(a.bits, b.bits));
    Word result;
    if (by_cases(a, b, f, result)) return result;
    result = any_word();
    if ((a.unwritten | b.unwritten) != 0) result.unwritten = 0xff;
    return result;
}

/// f(a, b), where each bit of f is a constant, a bit of a or b, or the "and" or "or" of two.
template <class F>
Word routed(const Word& a, const Word& b, F f) {
    if (a.is_known() && b.is_known()) return known(f(a.bits, b.bits));
    Word result;
    if (by_cases(a, b, f, result)) return result;
    const u64 least = f(a.least(), b.least());
    const u64 most = f(a.most(), b.most());
    result = between(least, most);
    if ((a.unwritten | b.unwritten) != 0) {
        const u64 x = unwritten_bits(a);
        const u64 y = unwritten_bits(b);
        result.unwritten = bytes_of((least ^ f(a.least() | x, b.least() | y)) |
                                    (most ^ f(a.most() & ~x, b.most() & ~y)));
    }
    return result;
}

// In what follows, a value of `width` bits stands in the low bits of a word, with zeros above.

Word narrow_field(const Word& x, unsigned first, unsigned width);
inline Word field(const Word& x, unsigned first, unsigned width) {
    if (width == 64) return x;
    return x.is_known() ? known(x.bits >> first & low_bits(width)) : narrow_field(x, first, width);
}
Word with_field(const Word& x, unsigned first, unsigned width, const Word& part);
/// Repeats bit `width` − 1 of x in all higher bits.
Word sign_extended(const Word& x, unsigned width);

Word shifted_left(const Word& x, const Word& count, unsigned width = 64);
Word shifted_right(const Word& x, const Word& count);
Word shifted_right_signed(const Word& x, const Word& count, unsigned width = 64);
/// The low `width` bits of (high·2^width + low) >> count, for a count below the width.
Word funnel(const Word& high, const Word& low, const Word& count, unsigned width);
Word reversed_bytes(const Word& x, unsigned width);

// These keep the bits that no secret can reach, such as the low ones of an aligned address.
Word open_sum(const Word& a, const Word& b);
Word open_difference(const Word& a, const Word& b);
Word open_product(const Word& a, const Word& b);

inline Word operator+(const Word& a, const Word& b) {
    return a.is_known() && b.is_known() ? known(a.bits + b.bits) : open_sum(a, b);
}
inline Word operator-(const Word& a, const Word& b) {
    return a.is_known() && b.is_known() ? known(a.bits - b.bits) : open_difference(a, b);
}
inline Word operator*(const Word& a, const Word& b) {
    return a.is_known() && b.is_known() ? known(a.bits * b.bits) : open_product(a, b);
}
Word high_product(const Word& a, const Word& b, bool is_signed);

// blends.cpp has these three, because they also select doubles.
Word operator&(const Word& a, const Word& b);
Word operator|(const Word& a, const Word& b);
Word difference_of_bits(const Word& a, const Word& b);
inline Word operator^(const Word& a, const Word& b) {
    if (!b.is_known() || a.kind == Word::Kind::blend) return difference_of_bits(a, b);
    if (a.is_counted() && b.bits == all_bits) return b - a;
    Word result = a;
    result.bits ^= a.kind == Word::Kind::integer ? b.bits & ~a.secret : b.bits;
    if (a.kind != Word::Kind::real) result.marks = 0;
    return result;
}
inline Word operator~(const Word& a) { return a ^ known(all_bits); }

/// Bit by bit, `mask ? a : b`.
inline Word blend(const Word& mask, const Word& a, const Word& b) {
    if (mask.is_known() && mask.bits + 1 <= 1) return mask.bits != 0 ? a : b;
    return b ^ ((a ^ b) & mask);
}

/// Fails if x was a double, and is about to lose some of its 32 bits.
void require_no_digit(const Word& x);

}  // namespace dodeca::binary
