// The fold of a dense ring, by lanes.
#pragma once

#include <array>
#include <cstddef>

#include "fp_poly/reduce.hpp"
#include "simd_neon/lanes.hpp"

namespace dodeca::neon {

template <class Ring>
inline constexpr auto fold_table = [] {
    std::array<std::array<double, 12>, 12> table{};
    for (std::size_t row = 0; row < 12; ++row) {
        for (std::size_t k = 0; k < 12; ++k) table[row][k] = Ring::fold[row][k];
    }
    return table;
}();

/// The curve C, with the fold below if its ring is dense.
template <class C>
struct FoldedByLanes : C {};

}  // namespace dodeca::neon

namespace dodeca::poly {

/// No AArch64 multiply-add takes an operand from memory, so a constant of its own costs an address
/// and a load. From a table, one load brings two factors.
template <class C>
    requires C::Ring::is_dense
struct FoldTable<neon::FoldedByLanes<C>> {
    /// `first` and `end` are even.
    template <class V>
    DODECA_INLINE static void add_row(Digits<V>& h, int row, const V& x, int first, int end) {
        const auto* table = &neon::fold_table<typename C::Ring>;
        asm("" : "+r"(table));  // Hides that the factors are constants.
        const auto& factors = (*table)[row];
        DODECA_UNROLL
        for (int k = first; k < end; k += 2) {
            neon::add_multiples(h[k], h[k + 1], x, V::of(factors[k], factors[k + 1]));
        }
    }
};

}  // namespace dodeca::poly
