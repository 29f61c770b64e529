#include "source/prove_table.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "rules/trace.hpp"
#include "source/obligation.hpp"

namespace dodeca::check {
namespace {

/// An object of secrets. It need not be valid.
template <class Object>
Object secret() {
    Object object{};
    for (auto& number : object.limbs) std::ranges::generate(number, secret_word);
    return object;
}

api::Number secret_scalar() {
    api::Number k;
    std::ranges::generate(k, secret_word);
    return k;
}

/// `run()` calls the function on secrets.
void oblige_function(const std::string& name, const std::function<void()>& run) {
    const auto prove = [run] {
        run();
        require_same_trace(run);
    };
    oblige(nullptr, {"API " + name, Obligation::Level::table, prove});
}

// A binding must name every member, so a new function in a table does not compile until it is here.

/// `call(a)` runs a function on such an object.
template <class Object, class Call>
void oblige_on(const std::string& name, Call call) {
    oblige_function(name, [call] {
        auto a = secret<Object>();
        call(a);
    });
}

void oblige_gt(const api::GroupTable<dodeca_gt>& table) {
    const auto& [combine, invert] = table;
    oblige_on<dodeca_gt>("GT product", [f = combine](dodeca_gt& a) { f(a, a, a); });
    oblige_on<dodeca_gt>("GT inverse", [f = invert](dodeca_gt& a) { f(a, a); });
}

template <class Object>
void oblige_powers(const std::string& group, const api::PowerTable<Object>& table) {
    const auto& [repeat, check] = table;
    oblige_on<Object>(group + " power", [f = repeat](Object& a) { f(a, a, secret_scalar()); });
    oblige_on<Object>(group + " membership", [f = check](Object& a) { f(a); });
}

void oblige_twist(const api::TwistTable& table) {
    const auto& [powers, clear_cofactor, multi_mul] = table;
    oblige_on<dodeca_g2>("G2 sum of multiples", [f = multi_mul](dodeca_g2& a) {
        const std::array<api::Number, 2> scalars{secret_scalar(), secret_scalar()};
        f(a, std::array{a, a}, scalars.data());
    });
    oblige_powers("G2", powers);
    oblige_on<api::TwistPoint>("G2 cofactor", [f = clear_cofactor](api::TwistPoint& a) {
        dodeca_g2 out;
        f(out, a);
    });
}

void oblige_lanes(const std::string& kind, const api::LaneTable& table) {
    const auto& [lanes, fewest, fewest_in_product, sharing, pairings, miller_loops] = table;
    // `plain` pairs come first, and the rest of `count` are prepared.
    const auto on_pairs = [&](const char* name, auto function, std::size_t plain,
                              std::size_t count) {
        oblige_function(kind + name, [=] {
            const auto p = secret<dodeca_g1>();
            const auto prepared = std::make_unique<dodeca_g2_prepared>();
            prepared->point = secret<dodeca_g2>();
            std::ranges::generate(prepared->lines, secret_word);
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
                         [f = final_exponentiation](dodeca_gt& a) { f(a, a); });
    oblige_on<dodeca_gt>("test of a product for 1", [f = would_be_one](dodeca_gt& a) { f(a); });
    if (twist != nullptr) oblige_twist(*twist);
    oblige_lanes("", single);
    if (batch != nullptr) oblige_lanes("batch ", *batch);
}

}  // namespace dodeca::check
