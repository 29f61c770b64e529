#include "binary/reductions.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "binary/reals.hpp"

namespace dodeca::binary {
namespace {

using Big = mpz_class;

constexpr double endless = std::numeric_limits<double>::infinity();

Big inverse(const Big& x, const Big& modulus) {
    Big result;
    if (mpz_invert(result.get_mpz_t(), x.get_mpz_t(), modulus.get_mpz_t()) == 0)
        throw std::runtime_error("the moduli of a curve are not coprime");
    return result;
}

i64 residue(const Big& x, i64 modulus) {
    return static_cast<i64>(mpz_fdiv_ui(x.get_mpz_t(), modulus));
}

std::size_t place_in(const std::vector<i64>& base, i64 modulus) {
    return std::ranges::find(base, modulus) - base.begin();
}

}  // namespace

/// B holds residues times 1/M, and A times αᵢ, where αᵢ² = ∓mᵢ/(p·M). So Z's residues ξᵢ in A give
/// q = Σ ±ξᵢ·M/mᵢ ≡ −Z/p (mod M), and R = (Z + q·p)/M has the residues Z/M² + Σ ±ξᵢ·p/(mᵢ·M) in B.
/// With Cⱼ ≡ M (mod nⱼ), and 0 modulo the rest of N, those give R ≡ Σ bⱼ·Cⱼ (mod N).
Reductions::Reductions(const Bases& bases)
    : a_(bases.a.begin(), bases.a.end()), b_(bases.b.begin(), bases.b.end()), spare_(bases.spare) {
    Big p;
    mpz_import(p.get_mpz_t(), bases.p.size(), -1, sizeof bases.p[0], 0, 0, bases.p.data());
    Big m = 1;
    Big n = 1;
    for (const i64 modulus : a_) m *= modulus;
    for (const i64 modulus : std::span(b_).subspan(spare_)) n *= modulus;
    const auto alpha = [&](std::size_t i) { return Big(bases.scales[2 * i]); };

    for (std::size_t i = 0; i < a_.size(); ++i) {
        const i64 unit = residue(alpha(i) * alpha(i) * p * (m / a_[i]), a_[i]);
        if (unit != 1 && unit != a_[i] - 1) throw std::runtime_error("a scale in A is wrong");
        Row& row = to_b_.emplace_back();
        for (const i64 modulus : b_)
            row.push_back(residue((unit == 1 ? -p : p) * inverse(m * a_[i], modulus), modulus));
    }
    for (std::size_t j = 0; j <= b_.size(); ++j) {
        Big weight = -n;  // of k
        if (j < b_.size()) {
            weight = j < spare_ ? Big(0) : n / b_[j] * (m * inverse(n / b_[j], b_[j]) % b_[j]);
            shares_.push_back(mpq_class(mpq_class(weight) / n).get_d());
        }
        Row& row = to_a_.emplace_back();
        for (std::size_t i = 0; i < a_.size(); ++i)
            row.push_back(residue(weight * alpha(i), a_[i]));
    }
    largest_r_ = mpq_class(mpq_class(p * a_.size()) / n).get_d();
}

Reductions::Finding& Reductions::new_finding(Operation& operation) {
    operation.finding = ++count_;
    Finding& found = findings_[count_ % findings_.size()];
    found.number = count_;
    found.doubles.assign(a_.size(), 0);
    return found;
}

const Reductions::Finding* Reductions::finding_of(const Record& record, std::uint32_t id) const {
    if (id == 0 || !record.remembers(id)) return nullptr;
    const std::uint32_t number = record[id].finding;
    const Finding& found = findings_[number % findings_.size()];
    return number != 0 && found.number == number ? &found : nullptr;
}

/// Finds the multiples of k, and of remainders in that base, among the terms of weight·x.
// NOLINTNEXTLINE(misc-no-recursion)
void Reductions::gather(const Record& record, const Term& x, i64 weight, i64 modulus,
                        const Row& base) {
    if (x.id == 0 || x.size == 0 || weight == 0 || !record.holds(x.id)) return;
    if (x.size < 0) weight = -weight;
    const Operation& origin = record[x.id];
    if (x.shape == Shape::formula) {
        // A small argument of this call is one of Z's factors, and no sum of step 2 or 4.
        if (x.id <= record.chapter.before && x.bound() <= small) return;
        if (!record.remembers(x.id)) return;
        if (origin.b.id == 0)
            gather(record, origin.a, origin.b.size % modulus * weight % modulus, modulus, base);
        gather(record, origin.c, weight, modulus, base);
        return;
    }
    std::size_t index = base.size();
    if (x.shape == Shape::remainder) index = place_in(base, origin.b.size);
    const bool is_part = x.shape == Shape::rounded || index < base.size();
    if (is_part && record.remembers(x.id)) parts_.push_back({index, weight, x.id});
}

/// Whether there is one part for each row of the matrix, with its entry in that column. A row whose
/// entry is 0 needs none.
bool Reductions::parts_are(const std::vector<Row>& matrix, std::size_t column, i64 modulus) const {
    u64 seen = 0;
    for (const auto& [index, weight, id] : parts_) {
        if (index >= matrix.size() || (seen >> index & 1U) != 0) return false;
        if (weight != matrix[index][column] && weight + modulus != matrix[index][column])
            return false;
        seen |= u64{1} << index;
    }
    for (std::size_t row = 0; row < matrix.size(); ++row) {
        if ((seen >> row & 1U) == 0 && matrix[row][column] != 0) return false;
    }
    return true;
}

const char* Reductions::check_remainder(const Record& record, Operation& carry) {
    parts_.clear();
    const i64 modulus = carry.b.size;
    if (const std::size_t j = place_in(b_, modulus); j < b_.size())
        return check_step_2(record, carry, j);
    if (const std::size_t i = place_in(a_, modulus); i < a_.size())
        return check_step_4(record, carry, i);
    return "a remainder is taken by none of the curve's moduli";
}

const char* Reductions::check_step_2(const Record& record, Operation& carry, std::size_t j) {
    gather(record, carry.a, 1, b_[j], a_);
    if (!parts_are(to_b_, j, b_[j])) return "step 2 of a reduction does not add q*p/M";
    Finding& found = new_finding(carry);
    for (const Part& part : parts_) found.doubles[part.index] = part.id;
    return nullptr;
}

const char* Reductions::check_step_4(const Record& record, const Operation& carry, std::size_t i) {
    gather(record, carry.a, 1, a_[i], b_);
    if (parts_.empty()) return nullptr;  // It is step 1.
    if (!parts_are(to_a_, i, a_[i])) return "step 4 of a reduction does not give the residue of R";

    const auto k = std::ranges::find(parts_, b_.size(), &Part::index);
    const Finding* const of_k = k != parts_.end() ? finding_of(record, k->id) : nullptr;
    const Finding* of_first = nullptr;
    for (const auto& [j, weight, id] : parts_) {
        if (j == b_.size()) continue;
        const Finding* const own = finding_of(record, id);
        if (of_first == nullptr) of_first = own;
        if (of_k == nullptr || own == nullptr || of_k->doubles[j] != id ||
            own->doubles != of_first->doubles) {
            return "a reduction mixes the residues of different elements";
        }
    }
    return nullptr;
}

/// A bound on how far the estimate is from Σ bⱼ·Cⱼ/N, over its own terms. Each term is taken for
/// the j whose share is nearest to its factor. Each rounding is off by 2⁻⁵³ of its result at most.
// NOLINTNEXTLINE(misc-no-recursion)
double Reductions::error_of(const Record& record, const Term& estimate, Finding& found, u64& seen) {
    if (estimate.id == 0) return 0;
    if (estimate.size < 0 || !record.remembers(estimate.id)) return endless;
    const Operation& sum = record[estimate.id];
    double error = 0x1p-53 * static_cast<double>(estimate.bound());
    if (sum.reciprocal != 0) {
        const auto distance = [&](double share) { return std::fabs(sum.reciprocal - share); };
        const std::size_t j = std::ranges::min_element(shares_, {}, distance) - shares_.begin();
        error += (distance(shares_[j]) + 0x1p-53) * static_cast<double>(sum.a.bound());
        if (j >= spare_) {
            if ((seen >> j & 1U) != 0) return endless;
            seen |= u64{1} << j;
            found.doubles[j] = sum.a.size >= 0 ? sum.a.id : 0;
        }
    }
    return error + error_of(record, sum.b, found, seen) + error_of(record, sum.c, found, seen);
}

/// Σ bⱼ·Cⱼ/N is the true k, plus R/N. The margin is for the roundings in this bound itself.
const char* Reductions::check_k(const Record& record, Operation& rounding) {
    u64 seen = 0;
    const double error = error_of(record, rounding.b, new_finding(rounding), seen);
    if (seen != (low_bits(b_.size()) ^ low_bits(spare_))) return "the sum for k lacks a residue";
    return error + largest_r_ < 0.5 - 0x1p-20 ? nullptr : "k may be rounded wrongly";
}

}  // namespace dodeca::binary
