#include "binary/word.hpp"

#include <algorithm>
#include <functional>
#include <string>

#include "binary/counts.hpp"

namespace dodeca::binary {
namespace {

constinit thread_local std::uint32_t conditions = 0;  // NOLINT(*-avoid-non-const-global-variables)

constexpr unsigned marks_of_low_half = Word::stored | Word::digit;

/// A shift or rotation by a known count only moves bits.
template <class F>
Word moved(const Word& x, const Word& count, F f) {
    return count.is_known() ? routed(x, count, f) : any_function(x, count, f);
}

u64 open_bits(const Word& x) { return x.least() ^ x.most(); }

/// The usual case.
bool is_anything(const Word& x) {
    return x.kind == Word::Kind::integer && x.secret == all_bits && (x.unwritten | x.marks) == 0;
}

/// f(a, b), which has the bits of `value` outside `open`. No bit depends on a higher one.
template <class F>
Word carried(const Word& a, const Word& b, F f, u64 value, u64 open) {
    Word result;
    if (by_cases(a, b, f, result)) return result;
    result = between(value & ~open, value | open);
    const unsigned unwritten = a.unwritten | b.unwritten;
    if (unwritten != 0) result.unwritten = (unwritten | (0 - unwritten)) & bytes_of(open);
    return result;
}

}  // namespace

std::uint32_t new_condition() {
    if (++conditions == 0) throw Refusal("the path is too long");
    return conditions;
}

void forget_conditions() { conditions = 0; }

void refuse_to_depend(const Word& x, const char* what) {
    if (x.is_counted()) throw Refusal(std::string(what) + " depends on the length of a list");
    throw Refusal(std::string(what) + " depends on " +
                  (x.unwritten != 0 ? "a value that was never written" : "a secret"));
}

void require_no_digit(const Word& x) {
    if ((x.marks & Word::digit) != 0) {
        throw Refusal("a digit that was a double is cut to fewer than 32 bits");
    }
}

std::uint8_t bytes_of(u64 bits) {
    unsigned bytes = 0;
    for (unsigned k = 0; k < 8; ++k) bytes |= (bits >> 8 * k & 0xffU) != 0 ? 1U << k : 0;
    return bytes;
}

u64 unwritten_bits(const Word& x) {
    u64 bits = 0;
    for (unsigned k = 0; k < 8; ++k) bits |= (x.unwritten >> k & 1U) * (u64{0xff} << 8 * k);
    return bits & (x.least() ^ x.most());
}

Word narrow_field(const Word& x, unsigned first, unsigned width) {
    Word part = routed(x, known(0), [=](u64 bits, u64) { return bits >> first & low_bits(width); });
    if (first % 32 == 0 && width <= 32) {
        part.marks = x.marks >> (first / 32) & marks_of_low_half;
        if (width < 32) {
            require_no_digit(part);
            part.marks = 0;
        }
    }
    return part;
}

Word with_field(const Word& x, unsigned first, unsigned width, const Word& part) {
    if (width == 64) return part;
    const u64 place = low_bits(width) << first;
    Word whole = routed(x, part, [=](u64 a, u64 b) { return (a & ~place) | (b << first & place); });
    if (width == 32 && first % 32 == 0) {
        const unsigned half = first / 32;
        whole.marks = (x.marks & marks_of_low_half << (1 - half)) | (part.marks & marks_of_low_half)
                                                                        << half;
    }
    return whole;
}

Word sign_extended(const Word& x, unsigned width) {
    if (width == 64) return x;
    if (width < 32) require_no_digit(x);
    Word whole = routed(x, known(0), [=](u64 bits, u64) -> u64 { return as_signed(bits, width); });
    if (width == 32) whole.marks = (x.marks & marks_of_low_half) | Word::extended;
    return whole;
}

// NOLINTNEXTLINE(misc-no-recursion): once, on a constant.
Word shifted_left(const Word& x, const Word& count, unsigned width) {
    if (count.is_known() && count.bits == 0) return field(x, 0, width);
    if (x.is_counted() && width == 64 && count.most() < 64)
        return x * shifted_left(known(1), count);
    if (count.most() + 32 > width) require_no_digit(x);
    return moved(x, count,
                 [=](u64 bits, u64 n) { return n < 64 ? bits << n & low_bits(width) : 0; });
}

Word shifted_right(const Word& x, const Word& count) {
    if (count.is_known() && count.bits == 32) return field(x, 32, 32);  // With its marks.
    return moved(x, count, [](u64 bits, u64 n) { return n < 64 ? bits >> n : 0; });
}

Word shifted_right_signed(const Word& x, const Word& count, unsigned width) {
    if (count.is_known() && count.bits == 32 && width == 64)
        return sign_extended(field(x, 32, 32), 32);
    if (count.is_known() && count.bits >= width - 1) {  // A mask, which has but two values.
        return field(sign_extended(field(x, width - 1, 1), 1), 0, width);
    }
    return moved(x, count, [=](u64 bits, u64 n) {
        return as_signed(bits, width) >> (n < 64 ? n : 63) & low_bits(width);
    });
}

Word funnel(const Word& high, const Word& low, const Word& count, unsigned width) {
    if (!count.is_known()) {
        Word any = between(0, low_bits(width));
        if ((high.unwritten | low.unwritten | count.unwritten) != 0)
            any.unwritten = bytes_of(any.secret);
        return any;
    }
    const u64 n = count.bits;
    if (n == 0) return low;
    return routed(high, low,
                  [=](u64 a, u64 b) { return (a << (width - n) | b >> n) & low_bits(width); });
}

Word reversed_bytes(const Word& x, unsigned width) {
    return routed(x, known(0),
                  [=](u64 bits, u64) { return __builtin_bswap64(bits) >> (64 - width); });
}

// A carry into a place grows with each bit of the operands. So it is known wherever the least and
// the greatest operands give the same. A borrow is least for the greatest a and the least b.

Word open_sum(const Word& a, const Word& b) {
    if (is_anything(a) && b.unwritten == 0) return any_word();
    if (are_counts(a, b)) return sum_of_counts(a, 1, b);
    const u64 least = a.least() + b.least();
    return carried(a, b, std::plus{}, least,
                   open_bits(a) | open_bits(b) | (least ^ (a.most() + b.most())));
}

Word open_difference(const Word& a, const Word& b) {
    if (are_counts(a, b)) return sum_of_counts(a, -1, b);
    const u64 least = a.least() - b.most();
    return carried(a, b, std::minus{}, least,
                   open_bits(a) | open_bits(b) | (least ^ (a.most() - b.least())));
}

Word open_product(const Word& a, const Word& b) {
    if (a.is_counted() && b.is_known()) return sum_of_counts(known(0), as_signed(b.bits), a);
    if (b.is_counted() && a.is_known()) return sum_of_counts(known(0), as_signed(a.bits), b);
    const int first_open = std::min(std::countr_zero(open_bits(a)) + std::countr_zero(b.most()),
                                    std::countr_zero(open_bits(b)) + std::countr_zero(a.most()));
    return carried(a, b, std::multiplies{}, a.least() * b.least(), ~low_bits(first_open));
}

Word high_product(const Word& a, const Word& b, bool is_signed) {
    return any_function(a, b, [=](u64 x, u64 y) -> u64 {
        if (is_signed) return static_cast<__int128>(as_signed(x)) * as_signed(y) >> 64U;
        return static_cast<unsigned __int128>(x) * y >> 64U;
    });
}

}  // namespace dodeca::binary
