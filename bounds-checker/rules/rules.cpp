// The rules of the proof. They assume IEEE 754 doubles that round to nearest, and compute bounds in
// integers and exact fractions.
//
// Each rule ends in an integer of at most 2⁵³, or in a sum of such integers times constants in
// [2⁻⁵³, 1), which is a multiple of 2⁻¹⁰⁵. None of those is subnormal, infinite or NaN. A case with
// no rule fails the proof.
#include <gmpxx.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <initializer_list>
#include <string>
#include <utility>

#include "rules/carry.hpp"
#include "rules/check_double.hpp"
#include "rules/estimate.hpp"
#include "rules/ledger.hpp"
#include "rules/trace.hpp"

namespace dodeca::check {
namespace {

using Kind = Fact::Kind;

/// Notes an operation, and says whether to apply its rule.
bool tracks(char operation) {
    note(operation);
    return ledger.tracking;
}

CheckDouble untracked(double sample) { return {sample, CheckDouble::untracked}; }

bool is_constant(CheckDouble x) { return x.fact() == CheckDouble::constant; }
bool is_constant(CheckDouble x, double value) { return is_constant(x) && x.sample() == value; }
bool is_reciprocal(CheckDouble x) { return is_constant(x) && check::is_reciprocal(x.sample()); }
bool has_kind(CheckDouble x, Kind kind) {
    return x.fact() >= CheckDouble::first_fact && ledger.facts.at(x.fact()).kind == kind;
}

std::uint32_t largest(std::initializer_list<CheckDouble> operands) {
    const auto size = [](CheckDouble x) { return ledger.facts.at(x.fact()).bound; };
    return std::ranges::max(operands, {}, size).fact();
}

std::string spell(Size size) { return size == huge ? "2^64 or more" : std::to_string(size); }

/// IEEE 754 returns the exact result whenever that is a double, and integers up to 2⁵³ are.
CheckDouble exact(double sample, Form form, const char* step, std::uint32_t cause) {
    const Size bound = form.bound(ledger.unknowns);
    if (bound > exact_limit) {
        throw Failure(std::string("possible overflow: ") + step + " may reach " + spell(bound) +
                          ", which is more than 2^53",
                      cause);
    }
    ledger.peak = std::max(ledger.peak, bound);
    return ledger.record(sample,
                         {.form = std::move(form), .bound = bound, .step = step, .cause = cause});
}

/// Forgetting all but the bound of a value is always sound.
Form forget(Size bound, Origin origin = {}) { return Form::of(ledger.new_unknown(bound, origin)); }

/// a·b, before any rounding.
Form product(CheckDouble a, CheckDouble b) {
    if (is_constant(a)) std::swap(a, b);
    if (has_kind(a, Kind::quotient) && is_constant(b)) {
        // radix·q = x − remainder, by the remainder's definition. Taking this from x then leaves
        // the remainder alone, which is how a carry is seen to shrink a digit.
        const Fact& q = ledger.facts[a.fact()];
        if (std::fabs(b.sample()) == static_cast<double>(q.radix)) {
            const Form remainder = Form::of(q.remainder);
            return Form::constant(b.sample() < 0 ? -1 : 1) *
                   (ledger.facts[q.dividend].form + Form::constant(-1) * remainder);
        }
    }
    const Form x = form_of(a);
    const Form y = form_of(b);
    return x.degree() + y.degree() <= 2 ? x * y : forget(multiply_sizes(bound_of(a), bound_of(b)));
}

/// The fact that x·reciprocal has been taken.
Fact scaling(CheckDouble x, CheckDouble reciprocal) {
    if (is_constant(x)) x = exact(x.sample(), form_of(x), "a constant", 0);
    return {.kind = Kind::scaled,
            .bound = bound_of(x),
            .dividend = x.fact(),
            .reciprocal = reciprocal.sample(),
            .step = "a digit over its radix",
            .cause = x.fact()};
}

/// Adds 1.5·2⁵² to x·reciprocal. carry.cpp has the reasoning.
CheckDouble shift(double sample, Fact fact, bool fused) {
    const auto carry = carry_of(fact.bound, fact.reciprocal, fused);
    if (!carry) throw Failure(quotient_too_large, fact.dividend);
    fact.kind = Kind::shifted;
    fact.step = "a quotient plus 1.5*2^52";
    fact.radix = carry->radix;
    const auto short_radix = std::in_range<std::uint32_t>(fact.radix) ? fact.radix : 0;
    fact.remainder = ledger.new_unknown(
        carry->remainder,
        {Origin::Kind::remainder, fact.dividend, static_cast<std::uint32_t>(short_radix)});
    fact.bound = carry->quotient;
    fact.form = forget(fact.bound);
    ledger.origins[fact.remainder].third = fact.form.alone();
    return ledger.record(sample, std::move(fact));
}

/// (1.5·2⁵² + q) − 1.5·2⁵² is q, which is a double.
CheckDouble unshift(double sample, Fact fact) {
    if (ledger.drops_rounding()) return exact(0, Form(), "a carry that was left out", 0);
    fact.kind = fact.kind == Kind::shifted ? Kind::quotient : Kind::integer;
    fact.step = "a carry's quotient";
    return ledger.record(sample, std::move(fact));
}

// The k of a reduction on residues is a sum of integers times fractions, and is rounded only at the
// end. Each operation on its way has a relative error of at most 2⁻⁵³.

bool is_estimate(CheckDouble x) { return has_kind(x, Kind::scaled) || has_kind(x, Kind::estimate); }

/// x·c, before any rounding.
Estimate exact_multiple(const Form& x, double c) {
    if (x.degree() > 1) throw Failure("no rule takes a product into a sum of fractions", 0);
    Estimate result{{}, fraction(x.bound(ledger.unknowns)) * c, 0};
    for (const Form::Term& term : x.terms()) {
        result.coefficients[term.y] = mpq_class(static_cast<double>(term.coefficient)) * c;
    }
    return result;
}

Estimate rounded(Estimate x) {
    x.error += (x.size + x.error) * 0x1p-53;
    return x;
}

Estimate estimate_of(CheckDouble x) {
    const Fact& fact = ledger.facts[x.fact()];
    if (fact.kind == Kind::estimate) return exact_values().estimates[fact.dividend];
    return rounded(exact_multiple(ledger.facts[fact.dividend].form, fact.reciprocal));
}

CheckDouble add_estimates(double sample, Estimate sum, const Estimate& more, std::uint32_t cause) {
    for (const auto& [x, coefficient] : more.coefficients) sum.coefficients[x] += coefficient;
    sum.size += more.size;
    sum.error += more.error;
    sum = rounded(std::move(sum));
    if (sum.size + sum.error > 0x1p50) throw Failure("a sum of fractions may pass 2^50", cause);
    const Size bound = floor_of(sum.size + sum.error + 0.5);
    auto& estimates = exact_values().estimates;
    estimates.push_back(std::move(sum));
    return ledger.record(sample, {.kind = Kind::estimate,
                                  .bound = bound,
                                  .dividend = static_cast<std::uint32_t>(estimates.size() - 1),
                                  .step = "a sum of fractions",
                                  .cause = cause});
}

/// Adding 1.5·2⁵² rounds it to an integer, as in `shift`. residues.cpp shows which one.
CheckDouble shift_estimate(double sample, Fact fact) {
    fact.kind = Kind::shifted_estimate;
    fact.form = forget(fact.bound, {Origin::Kind::rounded, fact.dividend});
    return ledger.record(sample, std::move(fact));
}

}  // namespace

const Form& recorded_form(CheckDouble x) {
    if (x.fact() == CheckDouble::unwritten) throw Failure("a value is read but never written", 0);
    if (x.fact() < CheckDouble::first_fact) throw Failure("a value has escaped the proof", 0);
    if (!has_kind(x, Kind::integer) && !has_kind(x, Kind::quotient)) {
        throw Failure("no rule takes a half-finished carry here", x.fact());
    }
    return ledger.facts[x.fact()].form;
}

Form form_of(CheckDouble x) {
    if (!is_constant(x)) return recorded_form(x);
    if (!(std::fabs(x.sample()) <= 0x1p53) || std::trunc(x.sample()) != x.sample()) {
        throw Failure("no rule takes the constant " + std::to_string(x.sample()) + " here", 0);
    }
    return Form::constant(static_cast<std::int64_t>(x.sample()));
}

CheckDouble::CheckDouble(double value) : sample_(value), fact_(constant) {
    note(std::bit_cast<std::uint64_t>(value));
}

CheckDouble operator-(CheckDouble a) {
    if (is_constant(a)) return CheckDouble(-a.sample());
    if (!tracks('n')) return untracked(-a.sample());
    return exact(-a.sample(), Form::constant(-1) * form_of(a), "a negation", a.fact());
}

CheckDouble operator+(CheckDouble a, CheckDouble b) {
    const double sample = a.sample() + b.sample();
    if (!tracks('+')) return untracked(sample);
    if (is_constant(a)) std::swap(a, b);
    if (has_kind(a, Kind::scaled) && is_constant(b, carry_rounder)) {
        return shift(sample, ledger.facts[a.fact()], false);
    }
    if (has_kind(a, Kind::estimate) && is_constant(b, carry_rounder)) {
        return shift_estimate(sample, ledger.facts[a.fact()]);
    }
    if ((has_kind(a, Kind::shifted) || has_kind(a, Kind::shifted_estimate)) &&
        is_constant(b, -carry_rounder)) {
        return unshift(sample, ledger.facts[a.fact()]);
    }
    if (is_estimate(a) && is_estimate(b)) {
        return add_estimates(sample, estimate_of(a), estimate_of(b), largest({a, b}));
    }
    return exact(sample, form_of(a) + form_of(b), "a sum", largest({a, b}));
}

CheckDouble operator-(CheckDouble a, CheckDouble b) {
    if (is_constant(b)) return a + -b;  // IEEE 754 defines it so.
    const double sample = a.sample() - b.sample();
    if (!tracks('-')) return untracked(sample);
    return exact(sample, form_of(a) + Form::constant(-1) * form_of(b), "a difference",
                 largest({a, b}));
}

CheckDouble operator*(CheckDouble a, CheckDouble b) {
    const double sample = a.sample() * b.sample();
    if (!tracks('*')) return untracked(sample);
    if (is_reciprocal(a)) std::swap(a, b);
    if (is_reciprocal(b)) return ledger.record(sample, scaling(a, b));
    return exact(sample, product(a, b), "a product", largest({a, b}));
}

/// There is one rounding, so only the sum must fit. The product may be larger.
CheckDouble fused_mul_add(CheckDouble a, CheckDouble b, CheckDouble c) {
    const double sample = std::fma(a.sample(), b.sample(), c.sample());
    if (!tracks('f')) return untracked(sample);
    if (is_reciprocal(a)) std::swap(a, b);
    if (is_reciprocal(b) && is_constant(c, carry_rounder))
        return shift(sample, scaling(a, b), true);
    if (is_reciprocal(b) && is_estimate(c)) {
        return add_estimates(sample, estimate_of(c), exact_multiple(form_of(a), b.sample()),
                             largest({a, c}));
    }
    return exact(sample, product(a, b) + form_of(c), "a multiply-add", largest({a, b, c}));
}

/// The mask is secret, so the result may be either.
CheckDouble select(Mask mask, CheckDouble if_true, CheckDouble if_false) {
    const CheckDouble taken = mask.bits != 0 ? if_true : if_false;
    const double sample = taken.sample();
    if (!tracks('?')) return untracked(sample);
    return exact(sample,
                 forget(std::max(bound_of(if_true), bound_of(if_false)),
                        {Origin::Kind::selected, if_true.fact(), if_false.fact(), taken.fact()}),
                 "a selection", largest({if_true, if_false}));
}

void set_secret(CheckDouble& x, std::uint16_t chunk) { x = any_integer(0xffff, chunk); }

void set_secret(CheckDouble& x, std::int32_t residue) { x = any_integer(0x80000000, residue); }

std::int32_t to_int32(CheckDouble x) {
    if (tracks('i')) {
        require_within(x, 0x7fffffff, "a digit on its way to an integer");
        ledger.converted.push_back(x);
    }
    return static_cast<std::int32_t>(x.sample());
}

CheckDouble any_integer(Size bound, double sample) {
    return ledger.tracking ? exact(sample, forget(bound), "an input", 0) : untracked(sample);
}

Size bound_of(CheckDouble x) {
    return is_constant(x) ? form_of(x).bound(ledger.unknowns)
                          : recorded_form(x).bound(ledger.unknowns);
}

void require_within(CheckDouble x, Size bound, const char* what) {
    if (const Size found = bound_of(x); found > bound) {
        throw Failure(std::string("possible overflow: ") + what + " may reach " + spell(found) +
                          ", where its type allows " + spell(bound),
                      x.fact(), true);
    }
}

}  // namespace dodeca::check
