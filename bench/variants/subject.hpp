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

/// Operations in Fp. A square counts as a multiplication.
struct Count {
    int multiplications = 0, reductions = 0;

    Count& operator+=(const Count& more) {
        multiplications += more.multiplications;
        reductions += more.reductions;
        return *this;
    }
};

/// By the name of the step, as in the proof's report.
using Tally = std::map<std::string, Count>;

struct Counts {
    Tally miller_loop, final_exponentiation;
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
