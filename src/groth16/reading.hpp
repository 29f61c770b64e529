// Finds the format of a binary file, which none of them states, by trying each.
//
// The first reading without a fault stands. Lists of inputs differ in their length modulo 32, and
// bytes that are points in one format are not so in another, unless they are the same points.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "groth16/cursor.hpp"

namespace dodeca::groth16 {

struct File {
    dodeca_groth16_part part;
    Bytes bytes;
    /// The format whose fault is told, if the evidence favours none.
    const char* likely = "";
};

/// The curve's place among `curves`, or null.
const Curve* curve_of(const Engine& engine);

/// Writes as much of the file's plain form as there is room for. Without an engine, it tries each
/// curve. `depth` is hurried or trusting, and a fault is that of the likeliest format.
Reading read(const Engine* engine, File file, std::span<std::uint8_t> room,
             Depth depth = Depth::hurried);

/// The most that `measure` gives for any way in which the counts of these bytes are a key's, or 0.
std::size_t most_for_key(Bytes bytes, unsigned options,
                         std::size_t (*measure)(const Curve&, const Reading&, unsigned options));

}  // namespace dodeca::groth16
