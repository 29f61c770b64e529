// What the proof must know of a curve to make up arguments.
#pragma once

#include <cstddef>
#include <span>

#include "form.hpp"

namespace dodeca::binary {

struct Curve {
    const char* name;
    unsigned bits, order_bits;
    /// In a prepared point, the words of integers are followed by so many of residues.
    std::size_t integer_words, residue_words;
    check::Size residue_bound;
};

std::span<const Curve> curves();

}  // namespace dodeca::binary
