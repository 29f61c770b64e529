// What is known of the unknowns, and what follows from it. facts.cpp has the lemmas.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "integers/value.hpp"

namespace dodeca::integers {

/// The proof does not go through.
struct Unproved : std::runtime_error {
    explicit Unproved(const std::string& reason, u64 place = 0)
        : std::runtime_error(reason), place(place) {}
    u64 place;  ///< the address of the instruction to blame, or 0
};

/// Runs a proof once for each way in which its calls of `decide` can go. Each run starts with no
/// unknowns. The functions below serve within such a run.
void in_each_case(const std::function<void()>& proof);

/// Any integer of the range.
Value any(const Range& range);
/// The digits of any integer of the range, lowest first. The last one has the sign.
std::vector<Value> any_digits(const Range& range, unsigned count, unsigned bits);
/// Σ digit[k]·2^(bits·k).
Value joined(const std::vector<Value>& digits, unsigned bits);
/// A single unknown that equals x.
Value named(const Value& x);
/// Of two words. It has no polynomial, but taking one of them out again leaves the other.
Value exclusive_or(const Value& a, const Value& b);

/// The polynomial, with the range that its unknowns give it.
Value value_of(const Polynomial& polynomial);

struct Division {
    Value quotient, remainder;
};
enum class Effort : std::uint8_t { ranges, facts };
/// x = quotient·2^bits + remainder, with 0 ≤ remainder < 2^bits. The effort goes into showing that
/// the quotient is a constant. If it is not, the instruction at `place` answers for it.
Division divide(const Value& x, unsigned bits, Effort effort = Effort::facts, u64 place = 0);

/// A range of x, from the facts. It stops at the first that is good enough. Each decision so far is
/// tried as a term of x, with that weight.
Range bounds(const Value& x, const Int& weight, const std::function<bool(const Range&)>& suffices);

/// Splits the proof into one case for each value of x, and returns that of this case.
Int decide(const Value& x);

/// With each name and each decided unknown replaced by what it equals.
Polynomial expanded(const Polynomial& polynomial);

// What a contract may ask. A claim completes "it is not shown that".

/// With the modulus 0, they must be equal.
void require_congruent(const Value& x, const Value& y, const Int& modulus,
                       const std::string& claim);
void require_within(const Value& x, const Range& range, const std::string& claim,
                    const Int& weight = 1);

}  // namespace dodeca::integers
