// The steps and mutants of the proof that only residues have.
#pragma once

#include <vector>

#include "source/obligation.hpp"
#include "source/watched.hpp"

namespace dodeca::check {

template <class Curve, class Bases = typename Curve::Residues>
void oblige_conversion_tables() {
    const auto prove = [] {
        const auto rows = [](const auto& table) { return Matrix(table.begin(), table.end()); };
        const auto integers = [](const auto& table) {
            return std::vector<LongInteger>(table.begin(), table.end());
        };
        residue_field<Curve>().require_tables(
            {Bases::m_mod_p[0], rows(Bases::from_chunks), rows(Bases::from_words),
             Bases::word_inverses, integers(Bases::to_integer), integers(Bases::constants),
             rows(Bases::constant_residues)});
    };
    oblige(nullptr, "tables of the conversions", Obligation::Level::kernel, prove);
}

/// One share is off by 2⁻²⁰, so that k is wrong for some inputs.
template <class Bases>
struct WithWrongShare : Bases {
    static constexpr auto shares = [] {
        auto all = Bases::shares;
        all.back() -= 0x1p-20;
        return all;
    }();
};

/// Proves the reduction that ships, at its whole budget, but on other tables.
template <class Fp, class Bases>
void prove_reduction_on() {
    using Reducer = typename Fp::Reducer::template On<Bases>;
    const ResidueField& field = residue_field<typename Fp::Curve, Bases>();
    typename Reducer::Result z{};
    for (auto* part : {&z.low, &z.high}) field.forget(lanes_of<Fp>(*part, 0), Bases::budget, true);
    const auto result = Reducer::reduce(z.low, z.high);
    field.require_reduced(lanes_of<Fp>(result.low, 0));
}

template <class Fp, class Curve = typename Fp::Curve>
std::vector<WrongCode> wrong_reductions() {
    return {{"a base that is too small", "the integer behind a reduced residue",
             prove_reduction_on<Fp, typename Curve::TooFewResidues>},
            {"a wrong k", "k may be rounded wrongly",
             prove_reduction_on<Fp, WithWrongShare<typename Curve::Residues>>}};
}

}  // namespace dodeca::check
