// The curves and backends of this build.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "dispatch/cpu.hpp"
#include "dispatch/table.hpp"

namespace dodeca::api {

/// What the API needs to know of a curve without its templates.
struct CurveRecord {
    const char* name;
    std::uint32_t id;  ///< Marks the curve's objects.
    std::size_t field_bytes, order_bytes;
    Number p, r, mcl_exponent;
    std::array<Number, 2> g1;
    std::array<Number, 4> g2;
};

template <class Curve>
consteval CurveRecord record_of(std::uint32_t id) {
    const auto number = [](const auto& x) { return resized<DODECA_LIMBS>(x); };
    const auto& [x, y] = Curve::g2;
    return {Curve::name,
            id,
            (Curve::bits + 7) / 8,
            (Curve::order_bits + 7) / 8,
            number(Curve::p),
            number(Curve::r),
            number(Curve::mcl_exponent),
            {number(Curve::g1[0][0]), number(Curve::g1[1][0])},
            {number(x[0]), number(x[1]), number(y[0]), number(y[1])}};
}

struct Entry {
    const CurveRecord* curve;
    const char* backend;
    Needs needs;
    const Table* table;
};

inline constexpr std::size_t most_entries = 64;

// CMake writes these three from cmake/entries.cmake.

std::span<const CurveRecord* const> curve_records();
/// For each curve, the fastest comes first.
std::span<const Entry> entries();
/// Every backend of the project, built or not.
std::span<const char* const> backend_names();

/// What a dodeca_curve stands for.
struct Engine {
    const CurveRecord* curve;
    const Entry* main;                        ///< for GT and single pairings
    const Table* integers;                    ///< for points
    std::array<const LaneTable*, 2> batches;  ///< widest first, or null
};

/// Nothing, if dodeca_curve_init did not write the handle.
std::optional<Engine> engine_of(const dodeca_curve& curve);

}  // namespace dodeca::api
