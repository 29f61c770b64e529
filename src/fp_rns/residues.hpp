// Field elements as residues in doubles. The method is that of Langowski, He and Devadas, "VROOM",
// who use it on integers. docs/representation.md teaches it.
//
// There are two bases of small primes: A = (mᵢ) with the product M, and B = (nⱼ) with the product
// N. An element x is an integer X ≡ x·M (mod p). It is held as the signed residues of X·αᵢ mod mᵢ
// and of X·βⱼ mod nⱼ, whose scales absorb the constants of Montgomery's reduction. A sum of
// products is taken residue by residue, and so has the scales αᵢ² and βⱼ².
//
// The first `spare` moduli of B only fill the vectors. They are no part of N, and their weights in
// the reduction are 0.
//
// Bounds come from the curve's `Residues`, which tools/constants/residues.py derives:
//   magnitude m   residue k is at most m·reduced[k], a little over half its modulus,
//                 and |X| ≤ m·size·p, where `size` counts the moduli of one base;
//   n units       residue k is at most n·reduced[k]², and the integer at most n·(size·p)².
#pragma once

#include <array>
#include <cstddef>

#include "base/compiler.hpp"

namespace dodeca::rns {

/// The residues modulo m₀, n₀, m₁, n₁, …, cut into vectors. One vector is a slice.
template <class Bases, class V>
struct Residues : std::array<V, 2 * Bases::size / V::width> {
    Residues() = default;
    ~Residues() = default;

    // Slice by slice. GCC's own copy is a string instruction, which takes as long as a product.
    DODECA_INLINE Residues(const Residues& other) { *this = other; }
    DODECA_INLINE Residues& operator=(const Residues& other) {  // NOLINT(*-self-assignment)
        V* const to = this->data();
        const V* const from = other.data();
        DODECA_UNROLL
        for (int s = 0; s < 2 * Bases::size / V::width; ++s) to[s] = from[s];
        return *this;
    }
};

/// `fn(x)` for each x of a row, as a double, `Copies` times in succession.
template <std::size_t Copies, class T, std::size_t N, class Fn>
constexpr auto as_doubles(const std::array<T, N>& row, Fn fn) {
    std::array<double, Copies * N> result{};
    for (std::size_t k = 0; k < result.size(); ++k) result[k] = fn(row[k / Copies]);
    return result;
}

template <std::size_t Copies, class T, std::size_t N>
constexpr auto as_doubles(const std::array<T, N>& row) {
    return as_doubles<Copies>(row, [](double x) { return x; });
}

template <std::size_t Copies, class T, std::size_t N, std::size_t Rows>
constexpr auto as_doubles(const std::array<std::array<T, N>, Rows>& matrix) {
    std::array<std::array<double, Copies * N>, Rows> result{};
    for (std::size_t row = 0; row < Rows; ++row) result[row] = as_doubles<Copies>(matrix[row]);
    return result;
}

}  // namespace dodeca::rns
