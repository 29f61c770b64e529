// Between integers and residues, in constant time.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "base/signed_words.hpp"
#include "fp_rns/residues.hpp"
#include "lanes/array_lanes.hpp"

namespace dodeca::rns {

/// The residues of a constant. tools/constants lists those that the formulas use.
template <class Curve>
consteval auto constant_residues(const typename Curve::Integer& x) {
    using Bases = typename Curve::Residues;
    std::size_t found = 0;
    while (Bases::constants.at(found)[0] != x[0] || Bases::constants.at(found) != x) ++found;
    return as_doubles<1>(Bases::constant_residues.at(found));
}

template <class Bases>
alignas(64) inline constexpr auto from_chunks = as_doubles<1>(Bases::from_chunks);

/// A sum of products that reduces to x: each 16 bits of x, times a row of a table.
template <class Bases, class V, std::size_t N>
DODECA_INLINE Residues<Bases, V> unreduced(const Limbs<N>& x) {
    Residues<Bases, V> sum;
    sum.fill(V::of(0));
    for (unsigned j = 0; j < from_chunks<Bases>.size(); ++j) {
        typename V::Scalar chunk;
        set_secret(chunk, static_cast<std::uint16_t>(bits_at(x, 16 * j, 16)));
        DODECA_UNROLL
        for (std::size_t s = 0; s < sum.size(); ++s) {
            const V row = V::from_table(&from_chunks<Bases>[j][s * V::width]);
            sum[s] = mul_add(V::broadcast(chunk), row, sum[s]);
        }
    }
    return sum;
}

/// X/M mod p, where X = Σ bⱼ·Cⱼ − k·N. The bⱼ stand at even places.
template <class Curve, class Scalar>
DODECA_INLINE typename Curve::Integer integer_of(const Scalar* b, const Scalar& k) {
    using Words = SignedWords<Curve>;
    using Bases = typename Curve::Residues;
    static constexpr auto weights = [] {
        std::array<Words, Bases::size + 1> rows{};
        std::ranges::transform(Bases::to_integer, rows.begin(), Words::from);
        return rows;
    }();
    // The factors add up to 2·size·reduced at most, and each weight is below p.
    static_assert(2 * Bases::size * std::ranges::max(Bases::reduced) < 1 << 29);
    Words sum{};
    for (std::size_t j = 0; j < weights.size(); ++j) {
        const std::int64_t factor = to_int32(j + 1 < weights.size() ? b[2 * j] : k);
        DODECA_UNROLL
        for (int i = 0; i < sum.size; ++i) sum.word[i] += factor * weights[j].word[i];
    }
    return sum.over_word().canonical();
}

}  // namespace dodeca::rns
