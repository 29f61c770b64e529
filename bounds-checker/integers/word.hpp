// What instructions do to words, for both architectures.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "integers/facts.hpp"

namespace dodeca::integers {

/// The address of the instruction that is running.
inline thread_local u64 current_place = 0;

/// 64 bits, held as any integer that is congruent to them. So sums and low halves of products need
/// no carry until something asks for it, and the top word of a signed number may stay negative.
class Word {
   public:
    /// Nothing is known of it. It becomes an unknown when it is first used.
    Word() : held_(std::make_shared<Held>()) {}
    Word(Value value) : held_(std::make_shared<Held>(Held{std::move(value), current_place})) {}
    static Word of(u64 bits) { return Value(static_cast<long>(bits)); }

    [[nodiscard]] const Value& residue() const;
    /// The low `width` bits as a number.
    [[nodiscard]] Value as_unsigned(unsigned width = 64) const;
    [[nodiscard]] Value as_signed(unsigned width = 64) const;

    [[nodiscard]] std::optional<u64> bits() const;
    /// Refuses unless they are known. `what` names the word.
    [[nodiscard]] u64 known_bits(const char* what) const;
    [[nodiscard]] bool equals(const Word& other) const;

    /// Holds a congruent integer from now on, and so do all copies of this word.
    void restate(const Value& value) const { held_->value = value; }
    [[nodiscard]] u64 place() const { return held_->place; }

   private:
    struct Held {
        std::optional<Value> value;
        u64 place = 0;
    };
    std::shared_ptr<Held> held_;
};

Word operator+(const Word& a, const Word& b);
Word operator-(const Word& a, const Word& b);
Word operator*(const Word& a, const Word& b);
/// The high and the low word of the unsigned product.
Division full_product(const Word& a, const Word& b);

Word operator~(const Word& a);
Word operator&(const Word& first, const Word& second);
Word operator|(const Word& a, const Word& b);
Word operator^(const Word& first, const Word& second);
/// An operand of those three, of which only `width` bits count.
Word narrowed(const Word& a, unsigned width);

Word shifted_left(const Word& a, unsigned count);
Word shifted_right(const Word& a, unsigned count, unsigned width = 64);
Word shifted_right_signed(const Word& a, unsigned count, unsigned width = 64);
/// The pair of words, shifted right.
Word funnel(const Word& high, const Word& low, unsigned count);
/// `whole`, with the low `width` bits of `part` at `position`.
Word with_field(const Word& whole, unsigned position, unsigned width, const Word& part);

/// 0 or 1, worked out when it is read. So a carry that nothing reads brings in no unknown.
class Flag {
   public:
    /// One that must not be read.
    Flag() = default;
    explicit Flag(std::function<Value()> formula);
    Value operator()() const;

   private:
    std::shared_ptr<const std::function<Value()>> formula_;
};
Flag negated(const Flag& flag);

struct Flags {
    Flag carry, overflow, zero, negative;
};

struct Outcome {
    Word word;
    Flags flags;
};
/// a + b + carry, in `width` bits.
Outcome sum_of(const Word& a, const Word& b, const Value& carry, unsigned width);
/// Of a bitwise operation, which clears the carry and the overflow.
Outcome tested(const Word& result, unsigned width);

/// In AArch64's order. An odd number is the opposite of the one before.
enum class Condition : std::uint8_t {
    zero = 0,
    carry = 2,
    negative = 4,
    overflow = 6,
    carry_and_not_zero = 8,
    signed_at_least = 10,
    signed_above = 12
};
Value holds(const Flags& flags, unsigned condition);

}  // namespace dodeca::integers
