// The curves and backends of this build.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/modulo_r.hpp"
#include "dispatch/cpu.hpp"
#include "dispatch/table.hpp"
#include "kernel/contract.hpp"

namespace dodeca::api {

/// Arithmetic modulo r in constant time, which needs no backend.
struct ScalarTable {
    Number (*multiply)(const Number& a, const Number& b);
    Number (*invert)(const Number& a);
};

/// What the API needs to know of a curve without its templates.
struct CurveRecord {
    const char* name;
    std::uint32_t id;  ///< Marks the curve's objects.
    std::size_t field_bytes, order_bytes;
    Number p, r, mcl_exponent;
    std::array<Number, 2> g1;
    std::array<Number, 4> g2;
    ScalarTable scalars;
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
            {number(x[0]), number(x[1]), number(y[0]), number(y[1])},
            {ModuloR<Curve>::multiply, ModuloR<Curve>::invert}};
}

/// One backend on one curve, as cmake/entries.cmake declares it.
struct Entry {
    const CurveRecord* curve;
    const char* backend;
    Representation representation;
    Needs needs;
    Costs costs;
    /// Those that differ where an operation on eight doubles takes as long as two on four.
    Costs costs_on_half_width;
    const Table* table;
};

inline constexpr std::size_t most_entries = 255;

// CMake writes these three.

std::span<const CurveRecord* const> curve_records();
std::span<const Entry> entries();
/// Every backend of the project, built or not.
std::span<const char* const> backend_names();

}  // namespace dodeca::api
