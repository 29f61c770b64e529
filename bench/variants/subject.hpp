// What one curve brings to the experiments, with the types of its field left behind.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "../rows.hpp"
#include "dispatch/table.hpp"

namespace dodeca::variants {

/// x and y of P, then of Q. In Fp2 the real part comes first.
using Input = std::array<api::Number, 6>;
/// The coefficients of 1, w, …, w⁵.
using Output = std::array<api::Number, 12>;

/// One way to compute the pairing.
struct Variant {
    std::string name;
    std::function<Output(const Input&)> pair;
};

struct Count {
    int multiplications = 0, reductions = 0;  ///< in Fp, with a square as a multiplication
    /// In Fp, outside the products and squares of Fp2. One of wide values counts twice.
    int additions = 0;
    int products = 0, squares = 0;  ///< in Fp2

    Count& operator+=(const Count& more) {
        multiplications += more.multiplications;
        reductions += more.reductions;
        additions += more.additions;
        products += more.products;
        squares += more.squares;
        return *this;
    }
};

/// By the name of the step, as in the proof's report.
using Tally = std::map<std::string, Count>;

inline Count total(const Tally& tally) {
    Count sum;
    for (const auto& [step, count] : tally) sum += count;
    return sum;
}

struct Counts {
    Tally miller_loop, final_exponentiation;
    Count doubling_step, square, compressed_square;  ///< one of each
};

struct Subject {
    std::string curve;
    bool twist_is_m_type;
    std::vector<Variant> variants;
    std::vector<bench::Row> rows;
    std::size_t affine_inversions;          ///< in one Miller loop
    std::map<std::string, Counts> counted;  ///< by the name of the variant
};

}  // namespace dodeca::variants
