#include "prove_table.hpp"

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "ledger.hpp"
#include "obligation.hpp"

namespace dodeca::check {
namespace {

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

/// `call(a, word)` runs a function on such an object.
template <class Object, class Call>
void oblige_on(const std::string& name, Call call) {
    oblige_function(name, [call](std::uint64_t word) {
        auto a = filled_with<Object>(word);
        call(a, word);
    });
}

void oblige_gt(const api::GroupTable<dodeca_gt>& table) {
    const auto& [combine, invert] = table;
    oblige_on<dodeca_gt>("GT product", [f = combine](dodeca_gt& a, std::uint64_t) { f(a, a, a); });
    oblige_on<dodeca_gt>("GT inverse", [f = invert](dodeca_gt& a, std::uint64_t) { f(a, a); });
}

template <class Object>
void oblige_powers(const std::string& group, const api::PowerTable<Object>& table) {
    const auto& [repeat, check] = table;
    oblige_on<Object>(group + " power",
                      [f = repeat](Object& a, std::uint64_t word) { f(a, a, {word}); });
    oblige_on<Object>(group + " membership", [f = check](Object& a, std::uint64_t) { f(a); });
}

void oblige_twist(const api::TwistTable& table) {
    const auto& [powers, clear_cofactor, multi_mul] = table;
    oblige_on<dodeca_g2>("G2 sum of multiples", [f = multi_mul](dodeca_g2& a, std::uint64_t word) {
        const std::array<api::Number, 2> scalars{{{word}, {word}}};
        f(a, std::array{a, a}, scalars.data());
    });
    oblige_powers("G2", powers);
    oblige_on<api::TwistPoint>("G2 cofactor",
                               [f = clear_cofactor](api::TwistPoint& a, std::uint64_t) {
                                   dodeca_g2 out;
                                   f(out, a);
                               });
}

void oblige_lanes(const std::string& kind, const api::LaneTable& table) {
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
    const auto with_ends = [f = miller_loops, count = lanes](dodeca_gt* out, api::Pairs pairs) {
        std::vector<api::TwistPoint> ends(count);
        f(out, pairs, ends);
    };
    on_pairs("Miller loops, plain and prepared", with_ends, lanes, lanes + 1);
}

}  // namespace

void oblige_table(const api::Table& table) {
    const auto& [gt, gt_powers, final_exponentiation, would_be_one, single, batch, twist, points] =
        table;
    if (points != nullptr) throw std::logic_error("the table of points has no proof on doubles");
    oblige_gt(gt);
    oblige_powers("GT", gt_powers);
    oblige_on<dodeca_gt>("final exponentiation",
                         [f = final_exponentiation](dodeca_gt& a, std::uint64_t) { f(a, a); });
    oblige_on<dodeca_gt>("test of a product for 1",
                         [f = would_be_one](dodeca_gt& a, std::uint64_t) { f(a); });
    if (twist != nullptr) oblige_twist(*twist);
    oblige_lanes("", single);
    if (batch != nullptr) oblige_lanes("batch ", *batch);
}

}  // namespace dodeca::check
