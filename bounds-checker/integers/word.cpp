#include "integers/word.hpp"

#include <bit>

namespace dodeca::integers {
namespace {

constexpr u64 all_bits = ~u64{0};

Int radix() { return power_of_two(64); }
u64 low_word(const Int& x) { return Int(x - (x >> 64 << 64)).get_ui(); }

/// The word as an integer of a few values, if it is one: a carry, a sum of carries or a mask.
std::optional<Value> as_small(const Word& a) {
    const Value& x = a.residue();
    if (x.range.width() <= 3) return x;
    if (Value y = value_of(x.polynomial.modulo(radix())); y.range.width() <= 3) return y;
    return {};
}

/// A mask has all its bits set, or none. Where it meets another word, the proof takes both cases.
Word with_mask_decided(const Word& a) {
    const auto x = as_small(a);
    if (!x) return a;
    const u64 steps_to_all_bits = all_bits - low_word(x->range.low);
    return steps_to_all_bits < x->range.width() ? Word(decide(*x)) : a;
}

/// A factor of a product of two unknown words. With a name, the product is one monomial.
Value as_factor(const Word& a) {
    const Range& range = a.residue().range;
    const bool is_signed = range.low < 0 && range.lies_in(up_to_size(power_of_two(63)));
    return named(is_signed ? a.residue() : a.as_unsigned());
}

[[noreturn]] Value refuse_flag() { throw Unproved("no rule gives the flag that is read here"); }

Value is_zero(const Word& a, unsigned width) {
    return 0 - divide(a.as_unsigned(width) - 1, width, Effort::ranges).quotient;
}

/// Any function f of a word with the two values x₀ and x₀ + 1 is f(x₀) + (x − x₀)·(f(x₀ + 1) −
/// f(x₀)).
std::optional<Word> interpolated(const Word& a, const std::function<u64(u64)>& f) {
    auto x = as_small(a);
    if (!x) return {};
    x->range = bounds(*x, 1, [](const Range& range) { return range.width() <= 1; });
    if (x->range.width() > 1) return {};
    const u64 first = low_word(x->range.low);
    return Value(static_cast<long>(f(first))) +
           (*x - x->range.low) * static_cast<long>(f(first + 1) - f(first));
}

/// A run of ones in the mask takes a remainder, and then a quotient.
Word masked(const Word& a, u64 mask) {
    if (mask == 0 || mask == all_bits) return mask == 0 ? Word::of(0) : a;
    if (const auto bits = a.bits()) return Word::of(*bits & mask);
    const unsigned from = std::countr_zero(mask);
    const unsigned to = std::bit_width(mask);
    if (from + std::popcount(mask) != to)
        return interpolated(a, [&](u64 x) { return x & mask; }).value_or(Word());
    const Value low = a.as_unsigned(to);
    return from == 0 ? low : power_of_two(from) * divide(low, from).quotient;
}

/// Where no bit can be set in both, a | b is a + b. That is so if one is below a power of
/// two that divides the other, or if both are bits whose sum is at most 1.
std::optional<Word> disjoint_sum(const Word& a, const Word& b) {
    const Value x = a.as_unsigned();
    const Value y = b.as_unsigned();
    for (const auto& [low, high] : {std::pair(&x, &y), {&y, &x}}) {
        const Int step = power_of_two(mpz_sizeinbase(low->range.high.get_mpz_t(), 2));
        if (high->polynomial.modulo(step).terms.empty()) return x + y;
    }
    const auto is_bit = [](const Range& range) { return range.high <= 1; };
    if (!is_bit(x.range) || !is_bit(y.range)) return {};
    Value sum = x + y;
    sum.range = bounds(sum, 1, is_bit);
    return is_bit(sum.range) ? std::optional<Word>(sum) : std::nullopt;
}

}  // namespace

const Value& Word::residue() const {
    if (!held_->value) held_->value = any(below(radix()));
    return *held_->value;
}

Value Word::as_unsigned(unsigned width) const {
    if (residue().range.lies_in(below(power_of_two(width)))) return residue();
    Value value = divide(residue(), width, Effort::facts, place()).remainder;
    if (width == 64) restate(value);
    return value;
}

Value Word::as_signed(unsigned width) const {
    const Int half = power_of_two(width - 1);
    return divide(residue() + half, width, Effort::facts, place()).remainder - half;
}

std::optional<u64> Word::bits() const {
    const Value& x = residue();
    if (x.is_known()) return low_word(x.range.low);
    const Polynomial reduced = x.polynomial.modulo(radix());
    if (!reduced.is_constant()) return {};
    return low_word(value_of(reduced).range.low);
}

u64 Word::known_bits(const char* what) const {
    if (const auto known = bits()) return *known;
    throw Unproved(std::string(what) + " depends on the inputs");
}

bool Word::equals(const Word& other) const {
    return held_ == other.held_ ||
           (held_->value && other.held_->value && (*this - other).bits() == 0);
}

Word operator+(const Word& a, const Word& b) { return a.residue() + b.residue(); }
Word operator-(const Word& a, const Word& b) { return a.residue() - b.residue(); }

Word operator*(const Word& a, const Word& b) {
    if (const auto factor = a.bits()) return static_cast<long>(*factor) * b.residue();
    if (const auto factor = b.bits()) return static_cast<long>(*factor) * a.residue();
    const Value first = as_factor(a);
    return first * as_factor(b);
}

Division full_product(const Word& a, const Word& b) {
    Value x = a.as_unsigned();
    Value y = b.as_unsigned();
    if (!x.polynomial.is_constant() && !y.polynomial.is_constant()) {
        x = named(x);
        y = named(y);
    }
    return divide(x * y, 64, Effort::ranges, current_place);
}

Word operator~(const Word& a) { return -1 - a.residue(); }

Word operator&(const Word& first, const Word& second) {
    if (first.equals(second)) return first;
    const Word a = with_mask_decided(first);
    const Word b = with_mask_decided(second);
    const auto x = as_small(first);
    const auto y = as_small(second);
    if (x && y && !first.bits() && !second.bits()) {
        const u64 bits = low_word(decide(*x));
        return Word::of(bits & low_word(decide(*y)));
    }
    if (const auto mask = b.bits()) return masked(a, *mask);
    if (const auto mask = a.bits()) return masked(b, *mask);
    return {};
}

Word operator|(const Word& a, const Word& b) {
    if (a.bits() == 0) return b;
    if (b.bits() == 0) return a;
    if (const auto sum = disjoint_sum(a, b)) return *sum;
    return ~(~a & ~b);
}

Word operator^(const Word& first, const Word& second) {
    if (first.equals(second)) return Word::of(0);
    const Word& a = first.bits() ? second : first;
    const Word& b = first.bits() ? first : second;
    if (const auto mask = b.bits()) {
        if (const auto bits = a.bits()) return Word::of(*bits ^ *mask);
        if (*mask == 0 || *mask == all_bits) return *mask == 0 ? a : ~a;
        if (const auto result = interpolated(a, [&](u64 x) { return x ^ *mask; })) return *result;
    }
    return exclusive_or(a.residue(), b.residue());
}

Word narrowed(const Word& a, unsigned width) {
    if (width == 64) return a;
    return a.bits() || as_small(a) ? a.as_signed(width) : a.as_unsigned(width);
}

Word shifted_left(const Word& a, unsigned count) {
    return count == 0 ? a : Word(power_of_two(count) * a.residue());
}

Word shifted_right(const Word& a, unsigned count, unsigned width) {
    if (count == 0) return a.as_unsigned(width);
    if (count == width - 1 && a.residue().range.low < 0)
        return Word::of(0) - shifted_right_signed(a, count, width);
    return divide(a.as_unsigned(width), count, Effort::ranges, current_place).quotient;
}

Word shifted_right_signed(const Word& a, unsigned count, unsigned width) {
    return divide(a.as_signed(width), count, Effort::ranges, current_place).quotient;
}

Word funnel(const Word& high, const Word& low, unsigned count) {
    if (count == 0) return low;
    const Word upper = shifted_left(high, 64 - count).as_unsigned();
    return upper + shifted_right(low, count);
}

Word with_field(const Word& whole, unsigned position, unsigned width, const Word& part) {
    // A shift would restate the whole as unsigned, in every register that has a copy of it.
    const Value old = (position == 0 ? whole : shifted_right(whole, position)).as_unsigned(width);
    const Value field = divide(part.residue(), width).remainder;
    return whole.residue() + power_of_two(position) * (field - old);
}

Flag::Flag(std::function<Value()> formula)
    : formula_(std::make_shared<std::function<Value()>>(std::move(formula))) {}

Value Flag::operator()() const { return formula_ ? (*formula_)() : refuse_flag(); }

Flag negated(const Flag& flag) {
    return Flag([flag] { return 1 - flag(); });
}

Outcome tested(const Word& result, unsigned width) {
    const Flag clear([] { return Value(0); });
    const Flag zero([=] { return is_zero(result, width); });
    const Flag negative([=] { return shifted_right(result, width - 1, width).as_unsigned(); });
    return {result, {clear, clear, zero, negative}};
}

Outcome sum_of(const Word& a, const Word& b, const Value& carry, unsigned width) {
    Outcome sum = tested(a.residue() + b.residue() + carry, width);
    sum.flags.carry = Flag([=, result = sum.word] {
        const Value first = a.as_unsigned(width);
        const Division total =
            divide(first + b.as_unsigned(width) + carry, width, Effort::ranges, result.place());
        if (width == 64) result.restate(total.remainder);
        return total.quotient;
    });
    sum.flags.overflow = Flag([=, result = sum.word] {
        const Value excess =
            a.as_signed(width) + b.as_signed(width) + carry - result.as_signed(width);
        return excess.is_known() ? Value(excess.range.low == 0 ? 0 : 1) : refuse_flag();
    });
    return sum;
}

Value holds(const Flags& flags, unsigned condition) {
    const auto less = [&] { return Word(flags.negative()) ^ flags.overflow(); };
    const auto neither = [&](const Word& x) { return 1 - (x | flags.zero()).as_unsigned(); };
    const Value even = [&]() -> Value {
        switch (static_cast<Condition>(condition & ~1U)) {
            case Condition::zero:
                return flags.zero();
            case Condition::carry:
                return flags.carry();
            case Condition::negative:
                return flags.negative();
            case Condition::overflow:
                return flags.overflow();
            case Condition::carry_and_not_zero:
                return neither(1 - flags.carry());
            case Condition::signed_at_least:
                return 1 - less().as_unsigned();
            case Condition::signed_above:
                return neither(less());
        }
        return refuse_flag();
    }();
    return condition % 2 == 0 ? even : 1 - even;
}

}  // namespace dodeca::integers
