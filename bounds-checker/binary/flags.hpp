// Condition flags, and the additions that set them.
#pragma once

#include <algorithm>
#include <array>

#include "binary/counts.hpp"
#include "binary/word.hpp"

namespace dodeca::binary {

/// In the order of how little is known.
enum class Flag : std::uint8_t { clear, set, secret, unwritten };

inline bool is_known(Flag a) { return a <= Flag::set; }
inline Flag flag_of(bool value) { return value ? Flag::set : Flag::clear; }
inline Flag operator!(Flag a) { return is_known(a) ? flag_of(a == Flag::clear) : a; }
inline Flag operator|(Flag a, Flag b) {
    return a == Flag::set || b == Flag::set ? Flag::set : std::max(a, b);
}
inline Flag operator^(Flag a, Flag b) {
    return is_known(a) && is_known(b) ? flag_of(a != b) : std::max(a, b);
}

/// Whether x has any of these bits.
inline Flag has_any(const Word& x, u64 bits = all_bits) {
    if ((x.least() & bits) != 0) return Flag::set;
    if ((x.most() & bits) == 0) return Flag::clear;
    if (x.is_counted() && sign_of(x) == Sign::positive && (bits == all_bits || bits == sign_bit))
        return flag_of(bits == all_bits);
    return x.unwritten != 0 && (unwritten_bits(x) & bits) != 0 ? Flag::unwritten : Flag::secret;
}

/// `if_set` or 0.
inline Word word_of(Flag a, u64 if_set = 1) {
    if (is_known(a)) return known(a == Flag::set ? if_set : 0);
    Word x = either(0, if_set);
    if (a == Flag::unwritten) x.unwritten = bytes_of(if_set);
    return x;
}

inline Word select(Flag a, const Word& if_set, const Word& if_clear) {
    return blend(word_of(a, all_bits), if_set, if_clear);
}

struct Flags {
    Flag carry = Flag::unwritten, zero = Flag::unwritten;
    Flag negative = Flag::unwritten, overflow = Flag::unwritten;

    static Flags of_logic(const Word& result, unsigned width) {
        return {Flag::clear, !has_any(result), has_any(result, u64{1} << (width - 1)), Flag::clear};
    }

    [[nodiscard]] Flag less() const { return negative ^ overflow; }

    /// a + b + carry_in on `width` bits. A difference is the sum with ~b and a carry.
    Word add(const Word& a, const Word& b, Flag carry_in, unsigned width) {
        if (a.is_known() && b.is_known() && is_known(carry_in)) {
            const auto whole =
                static_cast<unsigned __int128>(a.bits) + b.bits + static_cast<u64>(carry_in);
            const u64 sum = static_cast<u64>(whole) & low_bits(width);
            *this = {flag_of(whole >> width != 0), flag_of(sum == 0),
                     flag_of(as_signed(sum, width) < 0),
                     flag_of(as_signed((a.bits ^ sum) & (b.bits ^ sum), width) < 0)};
            return known(sum);
        }
        if (are_counts(a, b) && is_known(carry_in) && width == 64)
            return add_counts(a, b + word_of(carry_in), sign_of(b));
        const bool is_unwritten = (a.unwritten | b.unwritten) != 0 || carry_in == Flag::unwritten;
        carry = zero = negative = overflow = is_unwritten ? Flag::unwritten : Flag::secret;
        return field(carry_in == Flag::clear ? a + b : a + b + word_of(carry_in), 0, width);
    }

    /// a − b − 1 + no_borrow. Afterwards `carry` is set if nothing was borrowed.
    Word subtract(const Word& a, const Word& b, Flag no_borrow, unsigned width) {
        return add(a, b ^ known(low_bits(width)), no_borrow, width);
    }

   private:
    /// Small integers that keep their signs carry as those signs say. `b` has the carry in it, and
    /// had that sign without.
    Word add_counts(const Word& a, const Word& b, Sign of_b) {
        const Word sum = a + b;
        show_to_watcher(sum);
        const std::array signs{sign_of(a), of_b, sign_of(sum)};
        if (std::ranges::count(signs, Sign::varies) != 0) {
            carry = zero = negative = overflow = Flag::secret;
            return sum;
        }
        const auto is_negative = [&](int k) { return signs.at(k) == Sign::negative ? 1 : 0; };
        *this = {flag_of(is_negative(0) + is_negative(1) > is_negative(2)),
                 signs[2] == Sign::zero_or_more ? Flag::secret : flag_of(signs[2] == Sign::zero),
                 flag_of(is_negative(2) != 0), Flag::clear};
        return sum;
    }
};

}  // namespace dodeca::binary
