// Follows which element of the field the doubles hold, as a polynomial in the arguments.
//
// The bounds make each digit or residue an exact sum of products of unknowns. Here those are joined
// into a sum of products of whole elements, modulo p, which formulas/ then holds to its definition.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "rules/check_double.hpp"

namespace dodeca::check {

class ResidueField;

/// The doubles of one field value.
struct Doubles {
    /// The digits or residues of each part over Fp, and within that of each lane of a batch.
    std::vector<std::vector<CheckDouble>> parts;
    std::size_t lanes;
    bool is_wide;
    const ResidueField* residues = nullptr;
    std::int64_t (*radix)(int k) = nullptr;  ///< of digits

    /// For `each_scalar`.
    struct Collector {
        Doubles* all;
        void operator()(int part, std::size_t k, CheckDouble x) const;
    };
};

/// Whether the step under way is about values.
bool is_following();

/// x has new unknowns. It is the next argument.
void follow_argument(const Doubles& x);
void follow_result(const Doubles& x);
/// `renewed` has new unknowns for the result x of a reduction.
void follow_reduction(const Doubles& x, const Doubles& renewed);

/// What each double of a selection was taken from, by the masks of this run.
Doubles sources_of(Doubles selection);
void follow_selection(const Doubles& sources, const Doubles& selection);

// The integer of each part stands for its value: see formulas/run.hpp.
void follow_to_integers(const Doubles& x, std::span<std::uint64_t> integers);
void follow_from_integers(const Doubles& x, std::span<const std::uint64_t> integers);

}  // namespace dodeca::check
