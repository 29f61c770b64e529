#include "rules/residues.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>

#include "rules/estimate.hpp"
#include "rules/ledger.hpp"

namespace dodeca::check {
namespace {

using Big = mpz_class;

Big big(std::int64_t x) {
    const bool fits = std::in_range<long>(x);  // GMP takes no wider type.
    return fits ? Big(static_cast<long>(x)) : Big(std::to_string(x));
}
Big big(LongInteger limbs) {
    Big x;
    mpz_import(x.get_mpz_t(), limbs.size(), -1, sizeof limbs[0], 0, 0, limbs.data());
    return x;
}

Big modulo(const Big& x, const Big& m) { return (x % m + m) % m; }

void require(bool holds, const std::string& otherwise, CheckDouble cause = {}) {
    if (!holds) throw Failure(otherwise, cause.fact());
}

Big inverse(const Big& x, const Big& m) {
    Big result;
    require(mpz_invert(result.get_mpz_t(), x.get_mpz_t(), m.get_mpz_t()) != 0,
            "a modulus shares a factor with another, with p or with its scale");
    return result;
}

/// The unknown that x is, which must be a remainder by that modulus.
Unknown remainder_in(CheckDouble x, std::int64_t modulus) {
    const Unknown unknown = form_of(x).alone();
    const Origin& origin = ledger.origins[unknown];
    require(origin.kind == Origin::Kind::remainder && origin.second == modulus,
            "a residue is not taken to its remainder", x);
    return unknown;
}

const Form& dividend_of(Unknown remainder) {
    return ledger.facts[ledger.origins[remainder].first].form;
}

bool congruent(std::int64_t x, std::int64_t y, std::int64_t modulus) {
    return x % modulus == y || x % modulus + modulus == y;
}

}  // namespace

/// The definitions, in exact arithmetic. Lane 2i has the modulus mᵢ, and lane 2j + 1 has nⱼ.
struct ResidueField::Numbers {
    std::size_t size, spare;
    std::vector<std::int64_t> moduli, scales, inverse_scales, reduced;
    Big p, m = 1, n = 1;
    Big all = 1;                  ///< M·N, times the spare moduli
    Big limit;                    ///< of an integer of magnitude 1
    std::vector<Big> lane_alone;  ///< 1 in one lane, and 0 in the others
    std::vector<Big> weights;     ///< the Cⱼ, and then −N
    std::vector<std::vector<std::int64_t>> to_b, to_a;

    explicit Numbers(const BasesClaim& claim)
        : size(claim.a.size()),
          spare(claim.spare),
          scales(claim.scales.begin(), claim.scales.end()),
          reduced(claim.reduced.begin(), claim.reduced.end()),
          p(big(claim.p)),
          limit(big(size) * p) {
        for (std::size_t i = 0; i < size; ++i) {
            moduli.insert(moduli.end(), {claim.a[i], claim.b[i]});
            m *= claim.a[i];
            n *= i < spare ? 1 : claim.b[i];
            all *= big(claim.a[i]) * claim.b[i];
        }
        for (const std::int64_t modulus : moduli) {
            const Big others = all / big(modulus);
            inverse_scales.push_back(
                inverse(big(scales[lane_alone.size()]), big(modulus)).get_si());
            lane_alone.emplace_back(others * inverse(others, big(modulus)));
        }
        for (std::size_t j = 0; j < size; ++j) {
            require(residue(m, 2 * j + 1) == 1, "a scale in B is not 1/M");
            weights.push_back(modulo(m * lane_alone[2 * j + 1], n));
        }
        weights.emplace_back(-n);
        for (std::size_t i = 0; i < size; ++i) {
            const Big modulus = big(moduli[2 * i]);
            const std::int64_t opposite = residue(p * m / modulus, 2 * i, 2);
            require(opposite == 1 || opposite == moduli[2 * i] - 1, "a scale in A is wrong");
            to_b.push_back(residues((opposite == 1 ? -1 : 1) * p * inverse(modulus, all / m)));
        }
        for (const Big& weight : weights) to_a.push_back(residues(weight));
    }

    /// x·scale^degree in one lane, from 0 up.
    [[nodiscard]] std::int64_t residue(Big x, std::size_t lane, int degree = 1) const {
        for (int k = 0; k < degree; ++k) x *= big(scales[lane]);
        return modulo(x, big(moduli[lane])).get_si();
    }
    [[nodiscard]] std::vector<std::int64_t> residues(const Big& x) const {
        std::vector<std::int64_t> all(moduli.size());
        for (std::size_t lane = 0; lane < all.size(); ++lane) all[lane] = residue(x, lane);
        return all;
    }

    /// The integer nearest to 0 whose residues, times scale^degree, are these.
    template <class Row>
    [[nodiscard]] Big integer_of(const Row& row, int degree) const {
        if (degree == 0 && std::ranges::count(row, row[0]) == std::ssize(row)) return big(row[0]);
        Big sum = all / 2;
        for (std::size_t lane = 0; lane < row.size(); ++lane) {
            const std::int64_t modulus = moduli[lane];  // It has 31 bits at most.
            const std::int64_t factor = (degree < 0 ? scales : inverse_scales)[lane];
            std::int64_t x = row[lane] % modulus;
            for (int k = 0; k < std::abs(degree); ++k) x = x * factor % modulus;
            mpz_addmul_ui(sum.get_mpz_t(), lane_alone[lane].get_mpz_t(), x < 0 ? x + modulus : x);
        }
        return sum % all - all / 2;
    }

    /// A product of two factors, and its coefficient in an integer.
    struct Monomial {
        using Factor = std::pair<bool, std::uint32_t>;  ///< a numbered integer, or else an unknown
        std::array<Factor, 2> factors;
        Big coefficient;
        int degree;  ///< of the coefficient's scales
    };

    /// An integer whose residues, times scale^degree, are these forms.
    ///
    /// Each unknown is a residue of some integer, in its own lane, or else an integer itself. So
    /// the lanes have the same monomials in those integers, and only their coefficients differ. By
    /// the Chinese remainder theorem each monomial has one integer coefficient that suits every
    /// lane. If the lanes do not compute the same thing it is huge.
    [[nodiscard]] std::vector<Monomial> joined(const std::vector<const Form*>& lanes,
                                               int degree) const {
        using Factor = Monomial::Factor;
        std::map<std::pair<Factor, Factor>, std::vector<std::int64_t>> rows;
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
            const auto factor = [&](Unknown x) {
                const Origin& origin = ledger.origins[x];
                const bool is_own = origin.kind == Origin::Kind::residue && origin.second == lane;
                return Factor{is_own, is_own ? origin.first : x};
            };
            for (const auto& [x, y, coefficient] : lanes[lane]->terms()) {
                auto& row = rows[std::minmax({factor(x), factor(y)})];
                row.resize(lanes.size());
                row[lane] += coefficient;
            }
        }
        std::vector<Monomial> sum;
        for (const auto& [pair, row] : rows) {
            const std::array factors{pair.first, pair.second};
            int missing_degree = degree;
            for (const auto& [is_numbered, number] : factors) {
                if (is_numbered) missing_degree -= exact_values().integers[number].degree;
            }
            sum.push_back({factors, integer_of(row, missing_degree), missing_degree});
        }
        return sum;
    }

    [[nodiscard]] std::vector<Monomial> joined(ConstLanes x, int degree) const {
        std::vector<Form> constants;
        constants.reserve(x.size());
        std::vector<const Form*> lanes;
        for (const CheckDouble lane : x) {
            const bool is_recorded = lane.fact() >= CheckDouble::first_fact;
            lanes.push_back(is_recorded ? &recorded_form(lane)
                                        : &constants.emplace_back(form_of(lane)));
        }
        return joined(lanes, degree);
    }

    static Big bound(const std::vector<Monomial>& integer) {
        Big sum = 0;
        for (const Monomial& monomial : integer) {
            Big product = abs(monomial.coefficient);
            for (const auto& [is_numbered, number] : monomial.factors) {
                if (is_numbered) {
                    product *= exact_values().integers[number].bound;
                } else if (number != 0) {
                    product *= Big(std::to_string(ledger.unknowns[number]));
                }
            }
            sum += product;
        }
        return sum;
    }
    [[nodiscard]] Big bound(ConstLanes x, int degree) const { return bound(joined(x, degree)); }

    /// An integer whose residues have their scales to the d holds itself over Mᵈ, modulo p.
    [[nodiscard]] std::vector<ProductOfElements> value(const std::vector<Monomial>& integer) const {
        std::vector<ProductOfElements> sum;
        for (const auto& [factors, coefficient, degree] : integer) {
            ProductOfElements product;
            mpz_powm(product.coefficient.get_mpz_t(), m.get_mpz_t(), Big(-degree).get_mpz_t(),
                     p.get_mpz_t());
            product.coefficient *= coefficient;
            for (const auto& [is_numbered, number] : factors) {
                require(is_numbered || number == 0, "a residue belongs to no integer");
                if (is_numbered) product.integers.push_back(number);
            }
            sum.push_back(std::move(product));
        }
        return sum;
    }

    /// Notes that these new unknowns are the residues of one integer.
    static void number(ConstLanes x, const Big& bound, int degree) {
        auto& integers = exact_values().integers;
        for (std::uint32_t lane = 0; lane < x.size(); ++lane) {
            ledger.origins[recorded_form(x[lane]).alone()] = {
                Origin::Kind::residue, static_cast<std::uint32_t>(integers.size()), lane};
        }
        integers.push_back({bound, degree});
    }

    /// Step 3. Σ bⱼ·Cⱼ/N is the true k, plus R/N. So the integer nearest to an estimate of that sum
    /// is the true k if the estimate's error and |R|/N together stay below 1/2.
    void require_right_k(Unknown k, const std::vector<Unknown>& b, const Big& largest_r) const {
        require(ledger.origins[k].kind == Origin::Kind::rounded, "k is not a rounded sum");
        const Estimate& estimate = exact_values().estimates[ledger.origins[k].first];
        std::map<Unknown, mpq_class> excess = estimate.coefficients;
        for (std::size_t j = 0; j < size; ++j) excess[b[j]] -= mpq_class(weights[j]) / n;
        mpq_class distance = estimate.error + mpq_class(largest_r) / n;
        for (const auto& [x, share] : excess) distance += abs(share) * fraction(ledger.unknowns[x]);
        require(distance < 0.5, "k may be rounded wrongly: its sum may be off by " +
                                    std::to_string(distance.get_d()));
    }

    /// The bⱼ of a reduction's result.
    [[nodiscard]] std::vector<Unknown> in_b(ConstLanes x) const {
        std::vector<Unknown> b(size);
        for (std::size_t j = 0; j < size; ++j) b[j] = remainder_in(x[2 * j + 1], moduli[2 * j + 1]);
        return b;
    }

    /// R = (Z + q·p)/M.
    struct Division {
        std::vector<Monomial> z;
        Big largest_q;
    };

    /// Steps 1 and 2, which give the bⱼ.
    [[nodiscard]] Division require_division(const std::vector<Unknown>& b) const {
        std::vector<Unknown> xi(size);
        std::vector<Form> z(2 * size);
        for (std::size_t j = 0; j < size; ++j) {
            z[2 * j + 1] = dividend_of(b[j]);
            std::size_t found = 0;
            for (const auto& [x, y, coefficient] : dividend_of(b[j]).terms()) {
                const Origin& origin = ledger.origins[y];
                if (x != 0 || origin.kind != Origin::Kind::remainder) continue;
                const std::size_t lane = std::ranges::find(moduli, origin.second) - moduli.begin();
                require(lane < 2 * size && lane % 2 == 0 && (j == 0 || xi[lane / 2] == y) &&
                            congruent(coefficient, to_b[lane / 2][2 * j + 1], moduli[2 * j + 1]),
                        "step 2 does not add q*p/M");
                xi[lane / 2] = y;
                z[2 * j + 1] = z[2 * j + 1] + Form::constant(-coefficient) * Form::of(y);
                ++found;
            }
            require(found == size && std::ranges::count(xi, 0U) == 0, "step 2 lacks a part of q");
        }
        Big q = 0;
        std::vector<const Form*> lanes;
        for (std::size_t i = 0; i < size; ++i) {
            q += big(static_cast<std::int64_t>(ledger.unknowns[xi[i]])) * (m / big(moduli[2 * i]));
            lanes.insert(lanes.end(), {&dividend_of(xi[i]), &z[2 * i + 1]});
        }
        return {joined(lanes, 2), q};
    }

    static void require_within(const Big& found, const Big& allowed, const std::string& what,
                               CheckDouble cause) {
        if (found <= allowed) return;
        throw Failure("possible overflow: the integer behind " + what + " may reach " +
                          std::to_string(mpq_class(found, allowed).get_d()) +
                          " times what its type allows",
                      cause.fact(), true);
    }
    [[nodiscard]] Size lane_limit(std::size_t lane, int count, bool wide) const {
        return count * reduced[lane] * (wide ? reduced[lane] : 1);
    }
    [[nodiscard]] Big integer_limit(int count, bool wide) const {
        return count * limit * (wide ? limit : Big(1));
    }
};

ResidueField::ResidueField(const BasesClaim& claim) : numbers_(std::make_unique<Numbers>(claim)) {}
ResidueField::~ResidueField() = default;

void ResidueField::forget(Lanes x, int size, bool wide) const {
    for (std::size_t lane = 0; lane < x.size(); ++lane) {
        x[lane] = any_integer(numbers_->lane_limit(lane, size, wide), x[lane].sample());
    }
    if (ledger.tracking) Numbers::number(x, numbers_->integer_limit(size, wide), wide ? 2 : 1);
}

void ResidueField::require_type(ConstLanes x, int size, bool wide, const char* what) const {
    for (std::size_t lane = 0; lane < x.size(); ++lane) {
        require_within(x[lane], numbers_->lane_limit(lane, size, wide), what);
    }
    Numbers::require_within(numbers_->bound(x, wide ? 2 : 1), numbers_->integer_limit(size, wide),
                            what, x[0]);
}

void ResidueField::require_reduced(ConstLanes x) const {
    const Numbers& f = *numbers_;
    for (std::size_t lane = 0; lane < x.size(); ++lane) {
        require_within(x[lane], f.reduced[lane], "a reduced residue");
    }
    const std::vector<Unknown> b = f.in_b(x);
    const auto [z, largest_q] = f.require_division(b);
    const Big largest_r = (Numbers::bound(z) + largest_q * f.p) / f.m;
    Numbers::require_within(largest_r, f.limit, "a reduced residue", x[1]);

    // Step 4: each residue in A is that of Σ bⱼ·Cⱼ − k·N.
    Unknown k = 0;
    for (std::size_t lane = 0; lane < x.size(); lane += 2) {
        const auto terms = dividend_of(remainder_in(x[lane], f.moduli[lane])).terms();
        require(terms.size() == f.size + 1 - f.spare, "step 4 lacks a term, or has one too many",
                x[lane]);
        for (const auto& [one, y, coefficient] : terms) {
            const std::size_t row = std::ranges::find(b, y) - b.begin();
            if (row == f.size && k == 0) k = y;
            require(one == 0 && row >= f.spare && (row < f.size || y == k) &&
                        congruent(coefficient, f.to_a[row][lane], f.moduli[lane]),
                    "step 4 does not give the residue of R", x[lane]);
        }
    }
    f.require_right_k(k, b, largest_r);
}

void ResidueField::require_selected(ConstLanes x, ConstLanes a, ConstLanes b) const {
    for (std::size_t lane = 0; lane < x.size(); ++lane) {
        const Origin& origin = ledger.origins[recorded_form(x[lane]).alone()];
        require(origin.kind == Origin::Kind::selected && origin.first == a[lane].fact() &&
                    origin.second == b[lane].fact(),
                "a selection mixes up the residues", x[lane]);
    }
    Numbers::number(x, std::max(numbers_->bound(a, 1), numbers_->bound(b, 1)), 1);
}

void ResidueField::require_factors(ConstLanes factors, ConstLanes x) const {
    require(factors.size() == numbers_->size + 1, "a conversion lacks a factor");
    std::vector<Unknown> b;
    for (std::size_t j = 0; j < numbers_->size; ++j) {
        require(factors[j].fact() == x[2 * j + 1].fact(), "a conversion takes the wrong residue");
        b.push_back(form_of(factors[j]).alone());
    }
    numbers_->require_right_k(form_of(factors.back()).alone(), b, numbers_->limit);
}

std::vector<ProductOfElements> ResidueField::value_of(ConstLanes x, bool wide) const {
    return numbers_->value(numbers_->joined(x, wide ? 2 : 1));
}

/// R/M is Z/M², modulo p.
std::vector<ProductOfElements> ResidueField::value_of_reduced(ConstLanes x) const {
    return numbers_->value(numbers_->require_division(numbers_->in_b(x)).z);
}

void ResidueField::require_tables(const ConversionsClaim& claim) const {
    const Numbers& f = *numbers_;
    const auto require_row = [](const char* table, std::size_t row, const Big& difference,
                                const Big& modulus) {
        require(difference % modulus == 0,
                "row " + std::to_string(row) + " of " + table + " is wrong");
    };
    require_row("m_mod_p", 0, big(claim.m_mod_p) - f.m, f.p);
    for (std::size_t j = 0; j < claim.from_chunks.size(); ++j) {
        require_row("from_chunks", j, f.integer_of(claim.from_chunks[j], 2) - (f.m * f.m << 16 * j),
                    f.p);
    }
    for (std::size_t j = 0; j < claim.from_words.size(); ++j) {
        require_row("from_words", j,
                    f.integer_of(claim.from_words[j], 1) - (Big(1) << (64 + 30 * j)), f.all);
    }
    for (std::size_t j = 0; j < claim.word_inverses.size(); ++j) {
        require_row("word_inverses", j, big(f.moduli[j]) * claim.word_inverses[j] - 1,
                    Big(1) << 32U);
    }
    for (std::size_t j = 0; j < claim.to_integer.size(); ++j) {
        require_row("to_integer", j, big(claim.to_integer[j]) * f.m - (f.weights[j] << 30U), f.p);
    }
    for (std::size_t j = 0; j < claim.constants.size(); ++j) {
        require_row("constants", j,
                    f.integer_of(claim.constant_residues[j], 1) - big(claim.constants[j]) * f.m,
                    f.p);
    }
}

}  // namespace dodeca::check
