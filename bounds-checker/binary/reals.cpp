// Each rule ends in an integer of at most 2⁵³, or in a sum of such integers times constants in
// [2⁻⁵³, 1). Constants lie in [2⁻⁵³, 2⁵³] or are zero. None of those is subnormal, infinite or NaN,
// and all are multiples of 2⁻¹⁰⁶.
#include "binary/reals.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <tuple>
#include <utility>

#include "binary/fault.hpp"
#include "binary/reductions.hpp"
#include "rules/carry.hpp"

namespace dodeca::binary {
namespace {

using check::add_sizes;
using check::carry_rounder;
using check::exact_limit;
using check::multiply_sizes;

struct KnownCarry {
    Size bound = 0;
    double reciprocal = 0;
    bool fused = false;
    check::Carry carry{};
};

constexpr unsigned sound_reach = 106;
constexpr unsigned normal_reach = 1000;

struct State : Settings {
    Fault fault;
    Record record;
    /// A choice between two constants is one unknown, however often it is used.
    std::map<std::tuple<std::uint32_t, u64, u64>, std::uint32_t> choices;
    std::vector<KnownCarry> carries = std::vector<KnownCarry>(1U << 14U);
};

constinit thread_local State* state = nullptr;  // NOLINT(*-avoid-non-const-global-variables)

double as_double(u64 bits) { return std::bit_cast<double>(bits); }
Word known_double(double x) { return known(std::bit_cast<u64>(x)); }
bool is_whole(double x) {
    return std::fabs(x) <= 0x1p53 && static_cast<double>(static_cast<i64>(x)) == x;
}

Word real(std::uint32_t id, Size bound, Shape shape, u64 sign = 0) {
    return {sign, {.bound = bound}, id, Word::Kind::real, 0, 0, static_cast<std::uint8_t>(shape)};
}

bool is_real(const Word& x) { return x.kind == Word::Kind::real && (x.bits & ~sign_bit) == 0; }
bool has_shape(const Word& x, Shape shape) { return shape_of(x) == shape && is_real(x); }
bool is_estimate(const Word& x) {
    return has_shape(x, Shape::scaled) || has_shape(x, Shape::estimate);
}

double magnitude(const Word& x) { return x.is_known() ? as_double(x.bits & ~sign_bit) : 0; }
bool is_reciprocal(const Word& x) { return check::is_reciprocal(magnitude(x)); }
bool is_rounder(const Word& x) { return magnitude(x) == carry_rounder; }
Term with_sign(u64 sign, const Term& x) { return (sign & sign_bit) != 0 ? -x : x; }

void note(const Fault& fault) {
    if (fault.kind > state->fault.kind) state->fault = fault;
}

void note(const char* complaint) {
    if (complaint != nullptr) note({.kind = Fault::wrong_reduction, .complaint = complaint});
}

unsigned reach_of(const Word& x) { return is_spoiled(x) ? x.damage.reach : sound_reach; }

/// The result of a·b + c, unless that had a fault.
Word unless_spoiled(const Word& result, const Word& a, const Word& b, const Word& c) {
    if (state->fault.kind == Fault::none) return result;
    const Fault fault = std::exchange(state->fault, {});
    const std::uint32_t id = state->record.add();
    if (id == state->stop_at) refuse(fault);
    Damage damage{id, 0, static_cast<std::uint16_t>(fault.kind >= Fault::overflow)};
    if (fault.kind == Fault::inherited) damage = fault.damage;
    damage.reach = std::max(reach_of(a) + reach_of(b), reach_of(c)) + 1;
    Word spoiled = real(id, 0, Shape::spoiled);
    spoiled.damage = damage;
    spoiled.unwritten = 0xff;  // Integer code must not use it either.
    if (damage.reach > normal_reach) require_unspoiled(spoiled);
    return spoiled;
}

/// For an operand that is no integer.
void find_fault(const Word& x) {
    if (is_real(x)) {
        note(is_spoiled(x) ? Fault{Fault::inherited, 0, x.damage} : Fault{Fault::half_finished});
        return;
    }
    if (x.unwritten != 0) throw Refusal("a double is read but never written");
    if (!x.is_known()) throw Refusal("a double is made of secret bits, and may be anything");
    const Fault fault{Fault::wrong_constant, x.bits};
    const bool is_tame = magnitude(x) >= 0x1p-53 && magnitude(x) <= 0x1p53;  // A NaN is not.
    if (!is_tame) refuse(fault);
    note(fault);
}

Term term_of_choice(const Word& x) {
    const auto bound = bound_of(x);
    if (!bound) {
        find_fault(x);
        return constant(0);
    }
    auto& id = state->choices[{x.id, x.bits & ~sign_bit, x.secret}];
    if (id == 0) id = state->record.add();
    return with_sign(x.bits, {static_cast<i64>(*bound), id, Shape::unknown});
}

/// x, which must be an integer.
inline Term term_of(const Word& x) {
    if (is_real(x) && shape_of(x) <= Shape::multiple) {
        return with_sign(x.bits, {static_cast<i64>(x.bound), x.id, shape_of(x)});
    }
    if (x.is_known() && is_whole(as_double(x.bits)))
        return constant(static_cast<i64>(as_double(x.bits)));
    return term_of_choice(x);
}

const Operation& origin_of(std::uint32_t id) {
    if (!state->record.remembers(id)) throw Refusal("a carry was begun too long ago");
    return state->record[id];
}

inline void require_exact(Size bound) {
    if (bound > exact_limit) {
        note({Fault::overflow, bound});
    } else {
        state->record.chapter.peak = std::max(state->record.chapter.peak, bound);
    }
}

/// IEEE 754 returns the exact a·b + c whenever that is a double, and integers up to 2⁵³ are.
inline Word exact(Operation x) {
    if (x.a.id == 0) std::swap(x.a, x.b);
    const Size product = multiply_sizes(x.a.bound(), x.b.bound());
    if (x.c.id == 0 && (x.a.id == 0 || product == 0) && product <= 2 * exact_limit) {
        const i64 value = x.a.size * x.b.size + x.c.size;
        require_exact(constant(value).bound());
        // A zero may have either sign.
        return value != 0 ? known_double(static_cast<double>(value)) : any_real(0);
    }
    Size bound = add_sizes(product, x.c.bound());
    if (bound > exact_limit) bound = state->record.exact_bound(x);
    require_exact(bound);
    // A digit that has got its last carry is where forms start afresh.
    const bool is_carried = x.a.shape == Shape::quotient || x.c.shape == Shape::quotient;
    return real(state->record.add(x), bound,
                is_carried && bound < small ? Shape::carried : Shape::formula);
}

// The steps of a carry.

const check::Carry& carry_of(Size bound, double reciprocal, bool fused) {
    const u64 hash = (bound ^ std::bit_cast<u64>(reciprocal)) * 0x9e3779b97f4a7c15;
    KnownCarry& seen = state->carries[(hash >> 48U) % state->carries.size()];
    if (seen.bound != bound || seen.reciprocal != reciprocal || seen.fused != fused) {
        const auto carry = check::carry_of(bound, reciprocal, fused);
        if (!carry) {
            note({Fault::large_quotient});
            return seen.carry;
        }
        seen = {bound, reciprocal, fused, *carry};
    }
    return seen.carry;
}

/// x·reciprocal + rounder. Rounding to nearest does the same on both sides of zero.
Word shift(const Term& x, double reciprocal, const Word& rounder, bool fused) {
    Size bound = x.bound();
    if (state->care == Care::thorough && bound > small) {
        // Even if all cancels, the quotient must keep a sign, by which its remainder is found.
        bound = std::clamp(state->record.exact_bound({x, constant(1), constant(0)}), small, bound);
    }
    const auto [radix, quotient, remainder] = carry_of(bound, reciprocal, fused);
    const Term dividend{x.size < 0 ? -static_cast<i64>(bound) : static_cast<i64>(bound), x.id,
                        x.shape};
    const Operation carry{with_sign(rounder.bits, dividend), constant(radix),
                          constant(static_cast<i64>(remainder)), reciprocal, fused};
    // A step of a reduction on residues must show as one, however small its operand.
    const Size least = state->reductions != nullptr ? 1 : 0;
    return real(state->record.add(carry), std::max(quotient, least), Shape::shifted,
                rounder.bits & sign_bit);
}

/// (1.5·2⁵² + q) − 1.5·2⁵² is q, which is a double.
Word unshift(const Word& x) {
    Operation origin = origin_of(x.id);
    if (shape_of(x) == Shape::shifted)
        return real(state->record.add(origin), x.bound, Shape::quotient, x.bits);
    origin.b = with_sign(x.bits, origin.b);
    if (state->reductions != nullptr) note(state->reductions->check_k(state->record, origin));
    return real(state->record.add(origin), x.bound, Shape::rounded);
}

/// The carry for which a·b = dividend − remainder, if a is its quotient and b its radix.
std::optional<Operation> carry_behind(const Term& a, const Term& b) {
    if (a.shape != Shape::quotient || b.id != 0 || !state->record.remembers(a.id)) return {};
    Operation carry = state->record[a.id];
    if (b.bound() != carry.b.bound() || a.size == 0) return {};
    if ((a.size < 0) != (b.size < 0)) carry.a = -carry.a;
    return carry;
}

/// Whether x + (dividend − remainder) leaves only the remainder.
bool cancels(const Term& x, const Operation& carry) { return state->record.are_equal(x, -carry.a); }

/// What is left when `cancels`.
Word remainder_of(Operation carry) {
    carry.a = -carry.a;
    require_exact(carry.c.bound());
    if (state->reductions != nullptr)
        note(state->reductions->check_remainder(state->record, carry));
    return real(state->record.add(carry), carry.c.bound(), Shape::remainder);
}

// The k of a reduction on residues is a sum of integers times fractions. Only its size matters
// here: reductions.cpp shows that it rounds to the right integer.

/// More than |x|·reciprocal, rounded or not.
Size scaled_size(const Term& x, double reciprocal) {
    return static_cast<Size>(static_cast<double>(x.bound()) * reciprocal) + 2;
}

/// Of a real.
Term as_term(const Word& x) {
    return with_sign(x.bits, {static_cast<i64>(x.bound), x.id, shape_of(x)});
}

/// Below 2⁵⁰, rounding adds less than 1.
Word estimate(const Operation& sum, Shape shape = Shape::estimate, u64 sign = 0) {
    const Size size = scaled_size(sum.a, sum.reciprocal) + sum.b.bound() + sum.c.bound();
    if (size >= Size{1} << 50U) note({Fault::large_estimate});
    return real(state->record.add(sum), size + 1, shape, sign);
}

/// a + b, if a is a half-finished carry that b takes a step further.
std::optional<Word> next_in_carry(const Word& a, const Word& b) {
    if (!is_real(a)) return {};
    const bool is_undone = is_rounder(b) && ((a.bits ^ b.bits) & sign_bit) != 0;
    switch (shape_of(a)) {
        case Shape::multiple:
            if (state->record.remembers(a.id)) {
                Operation carry = state->record[a.id];
                carry.a = with_sign(a.bits, carry.a);
                if (cancels(term_of(b), carry)) return remainder_of(carry);
            }
            return {};
        case Shape::scaled:
            if (is_rounder(b)) {
                const Operation scaling = origin_of(a.id);
                return shift(with_sign(a.bits, scaling.a), scaling.reciprocal, b, false);
            }
            [[fallthrough]];
        case Shape::estimate:
            if (is_estimate(b)) return estimate({{}, as_term(a), as_term(b)});
            if (is_rounder(b)) {
                return estimate({{}, with_sign(b.bits, as_term(a))}, Shape::shifted_estimate,
                                b.bits & sign_bit);
            }
            return {};
        case Shape::shifted:
        case Shape::shifted_estimate:
            if (is_undone) return unshift(a);
            return {};
        default:
            return {};
    }
}

bool is_concrete() { return state->care == Care::concrete; }
double value_of(const Word& x) { return as_double(public_value(x, "a known answer")); }

Word real_sum(const Word& a, const Word& b) {
    if (is_concrete()) return known_double(value_of(a) + value_of(b));
    if (std::max(shape_of(a), shape_of(b)) >= Shape::multiple) {
        if (const auto next = next_in_carry(a, b)) return *next;
        if (const auto next = next_in_carry(b, a)) return *next;
        // Only the rounder would have done.
        if (a.is_known() || b.is_known()) {
            const Word& other = a.is_known() ? b : a;
            if (shape_of(other) > Shape::multiple)
                note({Fault::wrong_constant, (a.is_known() ? a : b).bits});
        }
    }
    return exact({term_of(a), constant(1), term_of(b)});
}

Word real_product(const Word& a, const Word& b) {
    if (is_concrete()) return known_double(value_of(a) * value_of(b));
    const bool is_swapped = a.is_known() && !is_reciprocal(b);
    const Term x = term_of(is_swapped ? b : a);
    const Word& factor = is_swapped ? a : b;
    if (is_reciprocal(factor)) {
        const auto id = state->record.add({with_sign(factor.bits, x), {}, {}, magnitude(factor)});
        return real(id, scaled_size(x, magnitude(factor)), Shape::scaled);
    }
    const Term y = term_of(factor);
    if (const auto carry = carry_behind(x, y)) {
        const Size bound =
            std::min(multiply_sizes(x.bound(), y.bound()), carry->a.bound() + carry->c.bound());
        require_exact(bound);
        return real(state->record.add(*carry), bound, Shape::multiple);
    }
    return exact({x, y, constant(0)});
}

Word real_multiply_add(const Word& a, const Word& b, const Word& c) {
    if (is_concrete()) return known_double(std::fma(value_of(a), value_of(b), value_of(c)));
    const bool is_swapped = a.is_known() && !is_reciprocal(b);
    const Term x = term_of(is_swapped ? b : a);
    const Word& factor = is_swapped ? a : b;
    if (is_reciprocal(factor)) {
        if (!state->may_fuse)
            throw Refusal("the compiler has fused two roundings of the source into one");
        if (is_rounder(c)) return shift(with_sign(factor.bits, x), magnitude(factor), c, true);
        if (is_estimate(c))
            return estimate({with_sign(factor.bits, x), as_term(c), {}, magnitude(factor)});
        if (c.is_known()) note({Fault::wrong_constant, c.bits});
    }
    const Operation whole{x, term_of(factor), term_of(c)};
    if (const auto carry = carry_behind(whole.a, whole.b); carry && cancels(whole.c, *carry)) {
        return remainder_of(*carry);
    }
    return exact(whole);
}

// Nine operations in ten are on plain integers, and have room to spare. They take this short way to
// what `exact` would give.

constexpr Word one = known(std::bit_cast<u64>(1.0));

[[gnu::always_inline]] inline bool is_plain(const Word& x, bool is_negated, Term& term) {
    if (x.kind == Word::Kind::real) {
        if (!is_real(x) || shape_of(x) > Shape::unknown) return false;
        const auto bound = static_cast<i64>(x.bound);
        term = {(x.bits != 0) != is_negated ? -bound : bound, x.id, shape_of(x)};
        return true;
    }
    if (!x.is_known() || !is_whole(as_double(x.bits))) return false;
    const auto value = static_cast<i64>(as_double(x.bits));
    term = constant(is_negated ? -value : value);
    return true;
}

[[gnu::always_inline]] inline bool plainly(Word& out, const Word& a, const Word& b, const Word& c,
                                           Signs signs) {
    Operation x;
    if (!is_plain(a, (signs & minus_product) != 0, x.a) || !is_plain(b, false, x.b) ||
        !is_plain(c, (signs & minus_addend) != 0, x.c)) {
        return false;
    }
    if (x.a.id == 0) std::swap(x.a, x.b);
    const Size bound = add_sizes(multiply_sizes(x.a.bound(), x.b.bound()), x.c.bound());
    if (bound > exact_limit || bound == x.c.bound() || x.a.id == 0) return false;
    state->record.chapter.peak = std::max(state->record.chapter.peak, bound);
    out = real(state->record.add(x), bound, Shape::formula);
    return true;
}

}  // namespace

void start_reals(const Settings& settings) {
    thread_local const auto own_state = std::make_unique<State>();
    state = own_state.get();
    static_cast<Settings&>(*state) = settings;
    state->fault = {};
    const auto least = settings.reductions != nullptr ? Record::is_middling : Record::is_short;
    state->record.clear(settings.care >= Care::lasting ? Record::is_long : least);
    state->choices.clear();
}

void require_unspoiled(const Word& x) {
    if (is_spoiled(x)) throw Spoiled(x.damage.origin, x.damage.is_overflow != 0);
}

Size peak_of_reals() { return state->record.chapter.peak; }

Record& record_of_reals() { return state->record; }

Word stranger_like(Word x) {
    x.id = state->record.add();
    x.marks = 0;
    if (!is_spoiled(x)) x.shape = static_cast<std::uint8_t>(Shape::unknown);
    return x;
}

Word any_real(Size bound) { return real(state->record.add(), bound, Shape::unknown); }

std::optional<Size> bound_of(const Word& x) {
    if (is_real(x) && shape_of(x) <= Shape::multiple) return x.bound;
    if (!x.has_two_values() || x.unwritten != 0) return {};
    const double first = as_double(x.bits);
    const double second = as_double(x.bits ^ x.secret);
    if (!is_whole(first) || !is_whole(second)) return {};
    return static_cast<Size>(std::max(std::fabs(first), std::fabs(second)));
}

void real_sums(std::span<Word> out, const Word* a, const Word* b) {
    for (std::size_t k = 0; k < out.size(); ++k) {
        if (!plainly(out[k], a[k], one, b[k], as_they_are))
            out[k] = unless_spoiled(real_sum(a[k], b[k]), a[k], one, b[k]);
    }
}

void real_differences(std::span<Word> out, const Word* a, const Word* b) {
    for (std::size_t k = 0; k < out.size(); ++k) {
        if (!plainly(out[k], a[k], one, b[k], minus_addend))
            out[k] = unless_spoiled(real_sum(a[k], negated(b[k])), a[k], one, b[k]);
    }
}

void real_products(std::span<Word> out, const Word* a, const Word* b) {
    for (std::size_t k = 0; k < out.size(); ++k) {
        if (!plainly(out[k], a[k], b[k], known(0), as_they_are))
            out[k] = unless_spoiled(real_product(a[k], b[k]), a[k], b[k], one);
    }
}

void real_multiply_adds(std::span<Word> out, const Word* a, const Word* b, const Word* c,
                        Signs signs) {
    for (std::size_t k = 0; k < out.size(); ++k) {
        if (plainly(out[k], a[k], b[k], c[k], signs)) continue;
        out[k] = unless_spoiled(
            real_multiply_add((signs & minus_product) != 0 ? negated(a[k]) : a[k], b[k],
                              (signs & minus_addend) != 0 ? negated(c[k]) : c[k]),
            a[k], b[k], c[k]);
    }
}

Word real_of_integer(const Word& x, unsigned width, bool is_signed) {
    if (x.unwritten != 0) throw Refusal("an integer is read but never written");
    const Word whole = is_signed ? sign_extended(x, width) : x;
    if (is_concrete()) {
        const u64 bits = public_value(whole, "a known answer");
        return known_double(is_signed ? static_cast<double>(as_signed(bits))
                                      : static_cast<double>(bits));
    }
    Size bound = whole.most();
    if (is_signed && as_signed(bound) < 0) {
        const bool is_short = (whole.marks & Word::extended) != 0;
        const auto size = [](u64 bits) { return as_signed(bits) < 0 ? 0 - bits : bits; };
        if (whole.has_two_values()) {
            bound = std::max(size(whole.bits), size(whole.bits ^ whole.secret));
        } else if (is_short) {
            bound = (whole.marks & Word::stored) != 0 ? state->stored_bound : Size{1} << 31U;
        }
    }
    require_exact(bound);
    return unless_spoiled(whole.is_known()
                              ? known_double(static_cast<double>(as_signed(whole.bits)))
                              : any_real(bound),
                          one, one, one);
}

Word integer_of_real(const Word& x, unsigned width) {
    require_unspoiled(x);
    const auto bound =
        is_concrete() ? std::fabs(value_of(x)) : static_cast<double>(term_of(x).bound());
    if (state->fault.kind != Fault::none) refuse(state->fault);
    if (!(bound < 0x1p31))
        throw Refusal("possible overflow: a digit on its way to an integer may pass 2^31");
    if (x.is_known()) return known(static_cast<i64>(as_double(x.bits)) & low_bits(width));
    Word integer = between(0, low_bits(width));
    integer.marks = Word::digit;
    return integer;
}

}  // namespace dodeca::binary
