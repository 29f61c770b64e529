// Residues as 32-bit integers, which a prepared point keeps to spare their conversion. Any backend
// may prepare a point, so this file uses no doubles.
#pragma once

#include <array>
#include <cstdint>

#include "base/signed_words.hpp"

namespace dodeca::rns {

template <class Curve>
using Stored = std::array<std::int32_t, 2 * Curve::Residues::size>;

/// The element of magnitude 1 whose integer is X, which is below p. In constant time.
template <class Curve>
Stored<Curve> stored_form(const typename Curve::Integer& x) {
    using Bases = typename Curve::Residues;
    const auto words = SignedWords<Curve>::from(x);
    Stored<Curve> residues;
    for (std::size_t k = 0; k < residues.size(); ++k) {
        const std::int64_t modulus = (k % 2 == 0 ? Bases::a : Bases::b)[k / 2];
        std::int64_t sum = 0;
        DODECA_UNROLL
        for (int i = 0; i < words.size; ++i) sum += words.word[i] * Bases::from_words[i][k];
        // The table has a factor 2⁶⁴, which two of Montgomery's steps take out. They leave half the
        // modulus plus sum/2⁶⁴ at most.
        for (int step = 0; step < 2; ++step) {
            const std::uint32_t count = static_cast<std::uint32_t>(sum) * Bases::word_inverses[k];
            sum = (sum - static_cast<std::int32_t>(count) * modulus) >> 32U;
        }
        residues[k] = static_cast<std::int32_t>(sum);
    }
    return residues;
}

}  // namespace dodeca::rns
