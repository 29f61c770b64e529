// An unknown is an integer with a range. Most also have a fact: a linear term in that unknown plus
// a polynomial in earlier ones lies within some range. There are three kinds.
//
//     a quotient q of x by 2ᵏ      x − 2ᵏ·q lies in [0, 2ᵏ)
//     the top digit of an input    the whole number lies in the input's range
//     a name w for x               w − x is 0
//
// Carries, borrows, high halves of products and right shifts are all quotients.
#include "integers/facts.hpp"

#include <algorithm>
#include <optional>

namespace dodeca::integers {
namespace {

constexpr unsigned most_cases = 64;
/// So many of the latest decisions take part in a bound.
constexpr std::size_t most_decisions = 4;

struct About {
    Range range;
    Value fact;                       ///< 0 if there is none
    std::optional<Polynomial> equal;  ///< in earlier unknowns
    u64 place = 0;
};

struct Choice {
    unsigned taken, last;
};

struct Case {
    std::vector<About> unknowns;
    std::map<std::pair<unsigned, Polynomial>, Value> remainders;
    std::map<Polynomial, Value> names;
    std::map<std::pair<Polynomial, Polynomial>, Value> exclusive_ors;
    std::map<Polynomial, Int> decided;
    std::vector<Polynomial> zeros;  ///< x − its value, for each decision
    std::size_t choices_made = 0;
};

thread_local Case known;
thread_local std::vector<Choice> choices;

Range range_of(const Polynomial& polynomial) {
    Range sum;
    for (const auto& [monomial, coefficient] : polynomial.terms) {
        const Range& first = known.unknowns[monomial.first].range;
        if (monomial.second == 0) {
            sum.add(coefficient, first);
        } else {
            sum.add(coefficient, first * known.unknowns[monomial.second].range);
        }
    }
    return sum;
}

/// Lemma 1. Let s·x = rest + t, for some s > 0 and some t in the range `taken`. If rest has the
/// term g·u, and the fact F of u has the term c·u, then
///
///     |c|·s·x = (|c|·rest − h·F) + (|c|·t + h·F),    where h = g·|c|/c,
///
/// is of the same form, and its rest has lost that term. Each such form gives a range of x.
///
/// Going from the latest unknown to the first, the carries of a long sum cancel one by one. So the
/// top word of a number gets its range from that of the whole number.
bool eliminate(Polynomial rest, Range& range, const std::function<bool(const Range&)>& suffices) {
    Int scale = 1;
    Range taken;
    for (Unknown u = known.unknowns.size(); true;) {
        Range whole = range_of(rest);
        whole.add(1, taken);
        range.narrow_to(whole.over(scale));
        if (suffices(range)) return true;

        do {
            if (--u == 0) return false;
        } while (!known.unknowns[u].fact.polynomial.terms.contains({u, 0}) ||
                 !rest.terms.contains({u, 0}));
        const Value& fact = known.unknowns[u].fact;
        const Int& c = fact.polynomial.terms.at({u, 0});
        const Int& g = rest.terms.at({u, 0});
        const Int common = gcd(c, g);
        const Int growth = abs(c) / common;
        const Int h = g / common * sgn(c);
        if (growth != 1) {
            for (auto& [monomial, coefficient] : rest.terms) coefficient *= growth;
            taken = taken * Range{growth, growth};
            scale *= growth;
        }
        rest.add(-h, fact.polynomial);
        taken.add(h, fact.range);
    }
}

Range quotients_of(const Range& x, unsigned bits) { return {x.low >> bits, x.high >> bits}; }

/// Lemma 2. If x has only one quotient q, its remainder is x − 2ᵏ·q. If x is either 2ᵏ·q − 1 or
/// 2ᵏ·q, its remainder is (2ᵏ − 1)·(2ᵏ·q − x). Neither needs a new unknown.
std::optional<Value> plain_remainder(const Value& x, unsigned bits) {
    const Range quotients = quotients_of(x.range, bits);
    const Int multiple = quotients.high << bits;
    if (quotients.low == quotients.high) return x - multiple;
    if (x.range.width() == 1) return Int(power_of_two(bits) - 1) * (multiple - x);
    return {};
}

/// The number of factors 2 that all coefficients have.
unsigned common_twos(const Polynomial& polynomial) {
    mp_bitcnt_t twos = ~0U;
    for (const auto& [monomial, coefficient] : polynomial.terms) {
        twos = std::min(twos, mpz_scan1(coefficient.get_mpz_t(), 0));
    }
    return twos;
}

/// Lemma 3. Unknowns are integers. So the remainder of x by 2ᵏ depends only on x's coefficients
/// modulo 2ᵏ, its `residue`. That of −1 − x is its complement, and that of 2ʲ·x is 2ʲ times the
/// remainder of x by 2ᵏ⁻ʲ.
///
/// So a word has one polynomial, in whatever order the code adds it up. And the low word of
/// x + m·p, where m ≡ −x/p, is seen to be 0.
// NOLINTNEXTLINE(misc-no-recursion): once, for the odd part.
Value remainder(const Value& x, unsigned bits, Effort effort, u64 place) {
    const Int modulus = power_of_two(bits);
    if (x.polynomial.is_constant()) return x - Int(x.range.low >> bits << bits);
    const Polynomial residue = x.polynomial.modulo(modulus);
    const auto remembered = [&](const Value& result) {
        known.remainders.emplace(std::pair(bits, residue), result);
        return result;
    };
    if (const auto plain = plain_remainder(x, bits)) return remembered(*plain);
    if (const auto found = known.remainders.find({bits, residue}); found != known.remainders.end())
        return found->second;
    const auto complement = known.remainders.find({bits, (-1 - x).polynomial.modulo(modulus)});
    if (complement != known.remainders.end()) return Int(modulus - 1) - complement->second;

    std::vector forms{x};
    if (residue != x.polynomial) forms.push_back(value_of(residue));
    if (const auto plain = plain_remainder(forms.back(), bits)) return remembered(*plain);
    for (Value& form : forms) {
        // A sum of a few carries or words may turn out smaller. A product of two words will not.
        const bool is_sum = effort == Effort::facts && quotients_of(form.range, bits).width() < 256;
        if (!is_sum && form.range.width() > 3) continue;
        form.range = bounds(form, modulus, [bits](const Range& range) {
            return quotients_of(range, bits).width() == 0;
        });
        if (const auto plain = plain_remainder(form, bits)) return remembered(*plain);
    }
    if (const unsigned twos = common_twos(residue); twos > 0) {
        const Int factor = power_of_two(twos);
        const Value odd_part = value_of(residue.over(factor));
        return remembered(factor * remainder(odd_part, bits - twos, Effort::ranges, place));
    }
    Value result = x - modulus * any(quotients_of(forms[0].range, bits));
    result.range = below(modulus);
    known.unknowns.back().fact = result;
    known.unknowns.back().place = place;
    return remembered(result);
}

/// Lemma 4. A linear form that is zero gives its latest unknown in terms of the others, if that has
/// the coefficient ±1. And if zero is an end of its range, each unknown is at an end of its own.
void assume_zero(const Polynomial& polynomial) {
    known.zeros.push_back(polynomial);
    const Polynomial zero = expanded(polynomial);
    const auto is_product = [](const auto& term) { return term.first.second != 0; };
    if (zero.is_constant() || std::any_of(zero.terms.begin(), zero.terms.end(), is_product)) return;

    if (const Range range = range_of(zero); range.low == 0 || range.high == 0) {
        for (const auto& [monomial, coefficient] : zero.terms) {
            if (monomial.first == 0) continue;
            About& u = known.unknowns[monomial.first];
            const Value end = (coefficient > 0) == (range.low == 0) ? u.range.low : u.range.high;
            u.range = end.range;
            u.equal = end.polynomial;
        }
    } else if (const auto& [latest, sign] = *zero.terms.rbegin(); abs(sign) == 1) {
        Polynomial others{{{latest, 1}}};
        others.add(-sign, zero);
        known.unknowns[latest.first].equal = others;
    }
}

}  // namespace

void in_each_case(const std::function<void()>& proof) {
    choices.clear();
    for (unsigned count = 0; count < most_cases; ++count) {
        known = {.unknowns{{.range{1, 1}}}};
        proof();
        while (!choices.empty() && choices.back().taken == choices.back().last) choices.pop_back();
        if (choices.empty()) return;
        ++choices.back().taken;
    }
    throw Unproved("there are too many cases");
}

Int decide(const Value& x) {
    if (x.polynomial.is_constant()) return x.range.low;
    if (const auto found = known.decided.find(x.polynomial); found != known.decided.end())
        return found->second;
    const Range range = bounds(x, 1, [](const Range& r) { return r.width() == 0; });
    if (range.width() >= most_cases) throw Unproved("there are too many cases");
    if (known.choices_made == choices.size())
        choices.push_back({0, static_cast<unsigned>(range.width().get_ui())});
    const Int value = range.low + choices[known.choices_made++].taken;
    assume_zero((x - value).polynomial);
    return known.decided[x.polynomial] = value;
}

Value any(const Range& range) {
    if (range.low == range.high) return range.low;
    known.unknowns.push_back({.range = range});
    return {{{{{known.unknowns.size() - 1, 0}, 1}}}, range};
}

std::vector<Value> any_digits(const Range& range, unsigned count, unsigned bits) {
    std::vector<Value> digits;
    for (unsigned k = 1; k < count; ++k) digits.push_back(any(below(power_of_two(bits))));
    digits.push_back(any(quotients_of(range, bits * (count - 1))));
    known.unknowns.back().fact = Value(joined(digits, bits).polynomial, range);
    return digits;
}

Value joined(const std::vector<Value>& digits, unsigned bits) {
    Value sum;
    for (std::size_t k = 0; k < digits.size(); ++k) {
        sum = plus_times(std::move(sum), power_of_two(bits * k), digits[k]);
    }
    return sum;
}

Value named(const Value& x) {
    if (x.is_known()) return x.range.low;
    const auto& terms = x.polynomial.terms;
    if (terms.size() == 1 && terms.begin()->first.second == 0) return x;
    const auto [entry, is_new] = known.names.try_emplace(x.polynomial);
    if (is_new) {
        entry->second = any(x.range);
        known.unknowns.back().fact = Value((entry->second - x).polynomial, {0, 0});
        known.unknowns.back().equal = x.polynomial;
    }
    return entry->second;
}

Value exclusive_or(const Value& a, const Value& b) {
    const Int radix = power_of_two(64);
    const auto entry_for = [&](const Value& x, const Value& y) {
        const Polynomial first = x.polynomial.modulo(radix);
        const Polynomial second = y.polynomial.modulo(radix);
        return second < first ? std::pair(second, first) : std::pair(first, second);
    };
    const auto [entry, is_new] = known.exclusive_ors.try_emplace(entry_for(a, b));
    if (is_new) {
        entry->second = any(below(radix));
        known.exclusive_ors.emplace(entry_for(entry->second, a), b);
        known.exclusive_ors.emplace(entry_for(entry->second, b), a);
    }
    return entry->second;
}

Value value_of(const Polynomial& polynomial) { return {polynomial, range_of(polynomial)}; }

Division divide(const Value& x, unsigned bits, Effort effort, u64 place) {
    Value rest = remainder(x, bits, effort, place);
    Value quotient = value_of((x - rest).polynomial.over(power_of_two(bits)));
    quotient.range.narrow_to(quotients_of(x.range, bits));
    return {std::move(quotient), std::move(rest)};
}

/// Lemma 5. Adding a multiple of zero to x does not change it. With the borrow of a comparison for
/// that zero, Lemma 1 goes on through the comparison, and so makes use of its outcome.
Range bounds(const Value& x, const Int& weight, const std::function<bool(const Range&)>& suffices) {
    Range range = x.range;
    std::vector forms{x.polynomial};
    if (suffices(range) || eliminate(x.polynomial, range, suffices)) return range;
    for (std::size_t k = 0; k < std::min(known.zeros.size(), most_decisions); ++k) {
        for (std::size_t i = 0, count = forms.size(); i < 2 * count; ++i) {
            Polynomial form = forms[i / 2];
            form.add(i % 2 == 0 ? weight : Int(-weight), known.zeros.rbegin()[k]);
            if (eliminate(form, range, suffices)) return range;
            forms.push_back(std::move(form));
        }
    }
    return range;
}

// NOLINTNEXTLINE(misc-no-recursion): an unknown equals a polynomial in earlier ones.
Polynomial expanded(const Polynomial& polynomial) {
    Polynomial sum;
    for (const auto& [monomial, coefficient] : polynomial.terms) {
        Polynomial product = Value(coefficient).polynomial;
        for (const Unknown u : {monomial.first, monomial.second}) {
            const auto& equal = known.unknowns[u].equal;
            product = product * (equal ? expanded(*equal) : Polynomial{{{{u, 0}, 1}}});
        }
        sum.add(1, product);
    }
    return sum;
}

/// Lemma 6. Two polynomials whose coefficients are congruent have congruent values.
///
/// A carry that the code passes on cancels in the difference. One that it drops stays there, unless
/// Lemma 2 has shown it to be constant.
void require_congruent(const Value& x, const Value& y, const Int& modulus,
                       const std::string& claim) {
    Polynomial difference = expanded((x - y).polynomial);
    if (modulus != 0) difference = difference.modulo(modulus);
    if (difference.terms.empty()) return;
    for (const auto& [monomial, coefficient] : difference.terms) {
        if (const u64 place = known.unknowns[monomial.first].place; place != 0) {
            throw Unproved("it is not shown that " + claim + ": a carry is unaccounted for", place);
        }
    }
    throw Unproved("it is not shown that " + claim);
}

void require_within(const Value& x, const Range& range, const std::string& claim,
                    const Int& weight) {
    const auto suffices = [&](const Range& found) { return found.lies_in(range); };
    if (!suffices(bounds(x, weight, suffices))) throw Unproved("it is not shown that " + claim);
}

}  // namespace dodeca::integers
