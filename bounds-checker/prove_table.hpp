// Obliges the proof to cover every function of a table.
//
// Only integers enter a table, and each 16 bits of them become an unknown. No branch can depend on
// a CheckDouble, so one run stands for all inputs.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "dispatch/make_table.hpp"
#include "ledger.hpp"
#include "obligation.hpp"

namespace dodeca::check {

/// An object with `word` as the lowest limb of each number. It need not be valid.
template <class Object>
Object filled_with(std::uint64_t word) {
    Object object{};
    for (auto& number : object.limbs) number[0] = word;
    return object;
}

/// `run(word)` calls the function on objects filled with that word.
template <class Run>
void oblige_function(const std::string& name, Run run) {
    const auto prove = [run] {
        require_same_trace([&](bool second) { run(second ? 0x0123456789abcdef : 0); });
    };
    oblige(nullptr, {"API " + name, Obligation::Level::table, prove});
}

// A binding must name every member, so a new function in a table does not compile until it is here.

inline void oblige_gt(const api::GroupTable<dodeca_gt>& table) {
    const auto& [combine, invert, repeat, check] = table;
    const auto on_value = [](const char* name, auto call) {
        oblige_function(name, [call](std::uint64_t word) {
            auto a = filled_with<dodeca_gt>(word);
            call(a, word);
        });
    };
    on_value("GT product", [f = combine](dodeca_gt& a, std::uint64_t) { f(a, a, a); });
    on_value("GT inverse", [f = invert](dodeca_gt& a, std::uint64_t) { f(a, a); });
    on_value("GT power", [f = repeat](dodeca_gt& a, std::uint64_t word) { f(a, a, {word}); });
    on_value("GT membership", [f = check](dodeca_gt& a, std::uint64_t) { f(a); });
}

inline void oblige_lanes(const std::string& kind, const api::LaneTable& table) {
    const auto& [lanes, fewest, fewest_in_product, sharing, pairings, miller_loops] = table;
    // `plain` pairs come first, and the rest of `count` are prepared.
    const auto on_pairs = [&](const char* name, auto function, std::size_t plain,
                              std::size_t count) {
        oblige_function(kind + name, [=](std::uint64_t word) {
            const auto p = filled_with<dodeca_g1>(word);
            const auto prepared = std::make_unique<dodeca_g2_prepared>();
            prepared->point = filled_with<dodeca_g2>(word);
            prepared->lines[0] = word;
            std::vector<dodeca_pair_input> pairs(plain, {&p, &prepared->point, nullptr});
            pairs.resize(count, {&p, nullptr, prepared.get()});
            std::array<dodeca_gt, api::most_lanes> out{};
            function(out.data(), pairs);
        });
    };
    on_pairs("pairing", pairings, lanes, lanes);
    on_pairs("Miller loops, plain and prepared", miller_loops, lanes, lanes + 1);
}

inline void oblige_table(const api::Table& table) {
    const auto& [gt, final_exponentiation, single, batch, points] = table;
    if (points != nullptr) throw std::logic_error("points on doubles have no proof");
    oblige_gt(gt);
    oblige_function("final exponentiation", [function = final_exponentiation](std::uint64_t word) {
        auto f = filled_with<dodeca_gt>(word);
        function(f, f);
    });
    oblige_lanes("", single);
    if (batch != nullptr) oblige_lanes("batch ", *batch);
}

}  // namespace dodeca::check
