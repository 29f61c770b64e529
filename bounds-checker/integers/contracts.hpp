// What each integer kernel must do, for every input.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "integers/processor.hpp"

namespace dodeca::integers {

/// As `Split` in src/base/parameters.hpp. The ratios and the basis only guide the proof.
struct Split {
    unsigned bits;
    std::vector<Int> ratios;
    std::vector<std::vector<Int>> basis;
};

struct Curve {
    Int p, r;
    long i_squared, xi_re, xi_im;
    Int g1_x, g1_y, cube_root_of_one;
    Split halves, quarters;

    [[nodiscard]] unsigned bits() const { return mpz_sizeinbase(p.get_mpz_t(), 2); }
    [[nodiscard]] unsigned limbs() const { return (bits() + 63) / 64; }
};

/// A function in the library.
struct Kernel {
    binary::Machine* decoder;
    const Curve* curve;  ///< For a kernel modulo r, its p is r.
    u64 address;
    bool is_assembled;  ///< If so, its first argument says where the result goes.
};

/// One case of the proof that a kernel keeps its contract. It throws `Unproved`.
using Contract = std::function<void(const Kernel&)>;

/// By the names of src/fp_mont/functions.py, and the two conversions.
std::map<std::string, Contract> montgomery_contracts();
/// a·b mod p, for plain integers that zeros pad to so many limbs.
Contract padded_product_contract(unsigned limbs);
/// Into two parts or four.
Contract split_contract(unsigned parts);
void prove_batch_of_divsteps(const Kernel& kernel);
void prove_transition(const Kernel& kernel);

/// The number in these limbs.
Value unsigned_number(const std::vector<Word>& limbs);
/// An integer that is congruent to it, modulo 2 to the number of their bits.
Value wrapped_number(const std::vector<Word>& limbs);

}  // namespace dodeca::integers
