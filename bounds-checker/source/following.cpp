#include "source/following.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <unordered_map>
#include <utility>

#include "formulas/run.hpp"
#include "rules/estimate.hpp"
#include "rules/ledger.hpp"
#include "rules/residues.hpp"

namespace dodeca::check {

/// The elements whose digits or residues are unknowns.
struct Followed {
    struct Element {
        Polynomial value;
        std::size_t lane, digits;
    };
    struct Digit {
        std::size_t element, k;
    };

    /// The first is 1, and has the one digit 1.
    std::vector<Element> elements{{1, 0, 1}};
    std::unordered_map<Unknown, Digit> digits{{0, {0, 0}}};
    std::map<std::uint32_t, std::size_t> integers;  ///< the element of each numbered one
    std::vector<Big> weights{1};                    ///< of the digits
};

namespace {

constexpr std::size_t most_digits = 23;

Followed& followed() {
    if (!ledger.followed) ledger.followed = std::make_shared<Followed>();
    return *ledger.followed;
}

Big big(std::int64_t x) {
    insist(std::cmp_less_equal(std::abs(x), exact_limit), "a coefficient is too large");
    return {static_cast<double>(x)};
}

const Polynomial& value_in_lane(std::size_t element, std::size_t lane) {
    const Followed::Element& found = followed().elements[element];
    insist(element == 0 || found.lane == lane, "a value depends on another lane");
    return found.value;
}

/// Σ coefficient·x·y over unknowns, modulo p.
class Sum {
   public:
    std::unordered_map<std::uint64_t, Big> terms;  ///< by `Form::Term::key`

    void add(const Form& form, const Big& factor) {
        for (const Form::Term& term : form.terms()) {
            if (term.x == 0 && ledger.origins[term.y].kind == Origin::Kind::remainder) {
                remainders_[term.y] += factor * big(term.coefficient);
            } else {
                mpz_addmul(terms[term.key()].get_mpz_t(), factor.get_mpz_t(),
                           big(term.coefficient).get_mpz_t());
            }
        }
    }

    /// A remainder is its dividend less radix times its quotient. The dividend has only earlier
    /// unknowns. If each quotient went to the right digits, all of them now cancel.
    void undo_carries() {
        while (!remainders_.empty()) {
            const auto latest = remainders_.extract(remainders_.begin());
            const Origin& origin = ledger.origins[latest.key()];
            insist(origin.second != 0, "a radix is too large");
            const Big factor = latest.mapped() % tower().p;
            add(ledger.facts[origin.first].form, factor);
            add(Form::of(origin.third), -factor * origin.second);
        }
    }

   private:
    std::map<Unknown, Big, std::greater<>> remainders_;
};

/// Σ weightₖ·digitₖ. The product of digits j and k of two elements must have the coefficient
/// c·weightⱼ·weightₖ, with one c for all j and k. Together those terms are c times the two.
Polynomial value_of_digits(const std::vector<CheckDouble>& digits, std::size_t lane) {
    const Followed& known = followed();
    Sum sum;
    for (std::size_t k = 0; k < digits.size(); ++k)
        sum.add(form_of(digits[k]), known.weights.at(k));
    sum.undo_carries();

    struct Term {
        std::size_t j, k;
        const Big* coefficient;
    };
    std::map<std::pair<std::size_t, std::size_t>, std::vector<Term>> products;
    for (auto& [key, coefficient] : sum.terms) {
        coefficient %= tower().p;
        if (coefficient == 0) continue;
        const auto x = known.digits.find(key >> 32U);
        const auto y = known.digits.find(static_cast<Unknown>(key));
        insist(x != known.digits.end() && y != known.digits.end(),
               "a carry changes the value modulo p, or a digit belongs to no element");
        const auto [first, second] =
            std::minmax(x->second, y->second, [](auto a, auto b) { return a.element < b.element; });
        products[{first.element, second.element}].push_back({first.k, second.k, &coefficient});
    }

    Polynomial value;
    for (const auto& [pair, terms] : products) {
        const bool is_square = pair.first == pair.second;
        const std::size_t m = known.elements[pair.first].digits;
        const std::size_t n = known.elements[pair.second].digits;
        insist(terms.size() == (is_square ? n * (n + 1) / 2 : m * n),
               "a product of two digits is missing");
        const Big& c = *std::ranges::min(terms, {}, [](Term t) { return t.j + t.k; }).coefficient;
        Big difference;
        for (const auto& [j, k, coefficient] : terms) {
            difference = known.weights[j] * known.weights[k] * c;
            if (is_square && j != k) difference *= 2;
            difference -= *coefficient;
            insist(mpz_divisible_p(difference.get_mpz_t(), tower().p.get_mpz_t()) != 0,
                   "a product of two digits has the wrong coefficient");
        }
        value += Polynomial(c) * value_in_lane(pair.first, lane) * value_in_lane(pair.second, lane);
    }
    return value;
}

Polynomial value_of_residues(const std::vector<ProductOfElements>& products) {
    Polynomial value;
    for (const auto& [coefficient, integers] : products) {
        Polynomial product(coefficient);
        for (const std::uint32_t integer : integers) {
            const auto found = followed().integers.find(integer);
            insist(found != followed().integers.end(), "a residue belongs to no element");
            product = product * value_in_lane(found->second, 0);
        }
        value += product;
    }
    return value;
}

Polynomial value_of(const Doubles& x, std::size_t part, bool is_reduction = false) {
    const std::vector<CheckDouble>& doubles = x.parts[part];
    if (x.residues != nullptr) {
        return value_of_residues(is_reduction ? x.residues->value_of_reduced(doubles)
                                              : x.residues->value_of(doubles, x.is_wide));
    }
    for (auto& weights = followed().weights; weights.size() < most_digits;) {
        weights.emplace_back(weights.back() * big(x.radix(static_cast<int>(weights.size() - 1))));
    }
    return value_of_digits(doubles, part % x.lanes);
}

Unknown unknown_in(CheckDouble x) {
    const Unknown unknown = recorded_form(x).alone();
    insist(unknown != 0, "a double is not an unknown of its own");
    return unknown;
}

/// Notes that the new unknowns in a part of x hold this value.
void name(const Doubles& x, std::size_t part, Polynomial value) {
    Followed& known = followed();
    const std::vector<CheckDouble>& doubles = x.parts[part];
    const std::size_t element = known.elements.size();
    known.elements.push_back({std::move(value), part % x.lanes, doubles.size()});
    if (x.residues != nullptr) {
        const Origin& origin = ledger.origins[unknown_in(doubles[0])];
        insist(origin.kind == Origin::Kind::residue, "a residue belongs to no integer");
        known.integers[origin.first] = element;
        return;
    }
    for (std::size_t k = 0; k < doubles.size(); ++k) {
        insist(known.digits.emplace(unknown_in(doubles[k]), Followed::Digit{element, k}).second,
               "two digits are one unknown");
    }
}

}  // namespace

void Doubles::Collector::operator()(int part, std::size_t /*k*/, CheckDouble x) const {
    if (std::cmp_greater_equal(part, all->parts.size())) all->parts.resize(part + 1);
    all->parts[part].push_back(x);
}

bool is_following() { return ledger.tracking && current_run() != nullptr; }

/// Each lane gets the same polynomials. No lane can use another's, so each stands for any value.
void follow_argument(const Doubles& x) {
    const int degree = static_cast<int>(x.parts.size() / x.lanes);
    const Values values = current_run()->next_argument(degree).parts(degree);
    for (std::size_t part = 0; part < x.parts.size(); ++part) name(x, part, values[part / x.lanes]);
}

void follow_result(const Doubles& x) {
    Values values;
    for (std::size_t part = 0; part < x.parts.size(); ++part) {
        const Polynomial value = value_of(x, part);
        if (part % x.lanes == 0) values.push_back(value);
        insist(value == values.back(), "the lanes compute different things");
    }
    current_run()->results.push_back(Polynomial::from_parts(values));
}

void follow_reduction(const Doubles& x, const Doubles& renewed) {
    for (std::size_t part = 0; part < x.parts.size(); ++part) {
        name(renewed, part, value_of(x, part, true));
    }
}

Doubles sources_of(Doubles selection) {
    for (std::vector<CheckDouble>& part : selection.parts) {
        for (CheckDouble& x : part) {
            const Origin& origin = ledger.origins[unknown_in(x)];
            insist(origin.kind == Origin::Kind::selected, "a double is not selected");
            x = {x.sample(), origin.third};
        }
    }
    return selection;
}

void follow_selection(const Doubles& sources, const Doubles& selection) {
    for (std::size_t part = 0; part < sources.parts.size(); ++part) {
        name(selection, part, value_of(sources, part));
    }
}

void follow_to_integers(const Doubles& x, std::span<std::uint64_t> integers) {
    const std::size_t limbs = integers.size() / x.parts.size();
    for (std::size_t part = 0; part < x.parts.size(); ++part) {
        integers[part * limbs] = current_run()->number_for(value_of(x, part), part % x.lanes);
    }
}

void follow_from_integers(const Doubles& x, std::span<const std::uint64_t> integers) {
    const std::size_t limbs = integers.size() / x.parts.size();
    for (std::size_t part = 0; part < x.parts.size(); ++part) {
        name(x, part,
             current_run()->value_for(integers.subspan(part * limbs, limbs), part % x.lanes));
    }
}

}  // namespace dodeca::check
