// What the proof takes from the source: the sizes of each curve, and how each backend rounds.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "rules/form.hpp"

namespace dodeca::binary {

struct Curve {
    const char* name;
    unsigned bits, order_bits;
    /// In a prepared point, the words of integers are followed by so many of residues.
    std::size_t integer_words, residue_words;
    check::Size residue_bound;
};

std::span<const Curve> curves();

/// Whether a backend's multiply-adds round once.
bool fuses(std::string backend);

}  // namespace dodeca::binary
