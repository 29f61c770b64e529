// One call of a precompile on BLS12-381.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "dispatch/choice.hpp"
#include "protocol/scratch.hpp"

namespace dodeca::eth {

using api::Bytes;
using api::Engine;
using api::Number;

struct Call {
    const Engine& engine;
    const dodeca_eth& eth;
    Bytes input;                  ///< Its length is one that the precompile takes.
    std::size_t items;            ///< So many pairs or terms make it up.
    std::span<std::uint8_t> out;  ///< It holds zeros.
    api::Scratch scratch;
    std::size_t offset = 0;  ///< of what was read last, and so of a fault

    /// Reads a point, an element or a scalar.
    Bytes at(std::size_t place, std::size_t size) { return input.subspan(offset = place, size); }
};

}  // namespace dodeca::eth
