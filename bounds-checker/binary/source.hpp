// What the proof takes from the source: the sizes of each curve, how each backend rounds, and the
// header.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "binary/reductions.hpp"
#include "rules/form.hpp"

namespace dodeca::binary {

struct Curve {
    const char* name;
    unsigned bits, order_bits;
    /// In a prepared point, the words of integers are followed by so many of residues.
    std::size_t integer_words, residue_words;
    check::Size residue_bound;
    Bases bases;
    /// From tests/vectors: the multiples a and b of the generators, and their pairing.
    const char *a, *b, *g1, *g2, *gt;

    [[nodiscard]] u64 field_bytes() const { return (bits + 7) / 8; }
    [[nodiscard]] u64 order_bytes() const { return (order_bits + 7) / 8; }
};

std::span<const Curve> curves();

/// Whether a backend's multiply-adds round once.
bool fuses(std::string backend);
bool is_on_residues(std::string backend);

/// The text of dodeca.h.
std::string_view header();

}  // namespace dodeca::binary
