// The part of the ledger that takes long integers and exact fractions.
#pragma once

#include <gmpxx.h>

#include <map>
#include <vector>

#include "rules/form.hpp"

namespace dodeca::check {

/// A double within `error` of Σ coefficient·unknown.
struct Estimate {
    std::map<Unknown, mpq_class> coefficients;
    mpq_class size;  ///< a bound on that sum
    mpq_class error;
};

/// An integer of which only a bound is known. Its residues have their scales to the `degree`.
struct NumberedInteger {
    mpz_class bound;
    int degree;
};

/// The coefficient times the elements of Fp that these numbered integers hold.
struct ProductOfElements {
    mpz_class coefficient;
    std::vector<std::uint32_t> integers;
};

struct ExactValues {
    std::vector<Estimate> estimates;
    std::vector<NumberedInteger> integers;
};

/// Those of this thread's ledger.
ExactValues& exact_values();

// Both are exact for sizes up to 2⁵³, which are all that reach them.
inline mpq_class fraction(Size size) { return {static_cast<double>(size)}; }
inline Size floor_of(const mpq_class& x) { return static_cast<Size>(mpz_class(x).get_d()); }

}  // namespace dodeca::check
