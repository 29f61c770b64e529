// Obliges the proof to cover every function of a table.
//
// Only integers enter a table, and each 16 bits of them become an unknown. No branch can depend on
// a CheckDouble, so one run stands for all inputs.
#pragma once

#include <string>

#include "api/make_table.hpp"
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

/// Runs `run(word)` on two different inputs. Were a secret to be passed off as a constant, or to
/// steer a branch by way of integers, their traces would differ.
template <class Run>
void oblige_function(const std::string& name, Run run) {
    const auto prove = [run] {
        const auto trace_of = [&](std::uint64_t word) {
            ledger.trace = 0;
            run(word);
            return ledger.trace;
        };
        if (trace_of(0) != trace_of(0x0123456789abcdef)) {
            throw Failure("the operations or their constants depend on the input", 0);
        }
    };
    oblige(nullptr, {"API " + name, Obligation::Level::table, prove});
}

template <class Object>
void oblige_group(const std::string& group, const api::GroupTable<Object>& table) {
    const auto& [combine, invert, repeat, check] = table;
    const auto in_place = [&](const char* name, auto function, auto second) {
        oblige_function(group + name, [=](std::uint64_t word) {
            auto a = filled_with<Object>(word);
            function(a, a, second(word));
        });
    };
    in_place(" combine", combine, filled_with<Object>);
    in_place(" repeat", repeat, [](std::uint64_t word) { return api::Number{word}; });
    oblige_function(group + " invert", [function = invert](std::uint64_t word) {
        auto a = filled_with<Object>(word);
        function(a, a);
    });
    oblige_function(group + " check", [function = check](std::uint64_t word) {
        function(filled_with<Object>(word));
    });
}

inline void oblige_table(const api::Table& table) {
    // A binding must name every member, so a new function does not compile until it is here.
    const auto& [g1, g2, gt, miller_loops, final_exponentiations, pairings] = table;
    oblige_group("G1", g1);
    oblige_group("G2", g2);
    oblige_group("GT", gt);

    const auto on_pairs = [](const char* name, auto function) {
        oblige_function(name, [=](std::uint64_t word) {
            const auto p = filled_with<dodeca_g1>(word);
            const auto q = filled_with<dodeca_g2>(word);
            dodeca_gt out;
            function(&out, &p, &q, 1);
        });
    };
    on_pairs("Miller loop", miller_loops);
    on_pairs("pairing", pairings);
    oblige_function("final exponentiation", [function = final_exponentiations](std::uint64_t word) {
        auto f = filled_with<dodeca_gt>(word);
        function(&f, &f, 1);
    });
}

}  // namespace dodeca::check
