#include "source/prove_table.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "rules/public_scalars.hpp"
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
    if (check != nullptr)
        oblige_on<Object>(group + " membership", [f = check](Object& a) { f(a); });
}

/// In the functions named `vartime` the scalars steer, and the points stay secret.
template <class Object>
void oblige_chains(const std::string& group, const api::ChainTable<Object>& table) {
    const auto& [powers, clear_cofactor, sum, multi_mul, multi_mul_vartime] = table;
    oblige_powers(group, powers);
    if (clear_cofactor != nullptr) {
        oblige_on<api::Projective<Object>>(group + " cofactor", [f = clear_cofactor](auto& a) {
            Object out;
            f(out, a);
        });
    }
    oblige_on<Object>(group + " sum", [f = sum](Object& a) { f(a, std::array{a, a}); });
    oblige_on<Object>(group + " sum of multiples", [f = multi_mul](Object& a) {
        const std::array<api::Number, 2> scalars{secret_scalar(), secret_scalar()};
        f(a, std::array{a, a}, scalars.data(), 8);
    });
    if (multi_mul_vartime == multi_mul) return;
    oblige_on<Object>(group + " sum of a few public multiples", [f = multi_mul_vartime](Object& a) {
        f(a, std::array{a, a}, scalars_for_straus.data(), bits_for_straus);
    });
}

/// Memory that holds no value.
auto scratch_of(std::size_t bytes) {
    struct alignas(64) Line {
        std::array<char, 64> bytes;
    };
    return std::vector<Line>(bytes / sizeof(Line) + 1);
}

template <class Object>
void oblige_lists(const std::string& group, const api::ListTable<Object>& table) {
    const auto& [fewest_for_table, scratch_of_table, multiples, buckets, scratch_of_buckets,
                 multi_mul_vartime] = table;
    oblige_on<Object>(group + " multiples", [f = multiples, bytes = scratch_of_table](Object& a) {
        std::array<Object, 2> out{};
        f(out.data(), a, std::array{secret_scalar(), secret_scalar()}, scratch_of(bytes).data());
    });
    const std::size_t bytes = scratch_of_buckets(scalars_for_buckets.size());
    oblige_on<Object>(group + " sum in buckets", [f = multi_mul_vartime, bytes](Object& a) {
        const std::vector points(scalars_for_buckets.size(), a);
        f(a, points, scalars_for_buckets.data(), windows_for_buckets, scratch_of(bytes).data());
    });
}

template <class Object>
void oblige_long_work(const std::string& group, const api::LongTables<Object>& tables) {
    const auto& [chains, lists] = tables;
    if (chains != nullptr) oblige_chains(group, *chains);
    if (lists != nullptr) oblige_lists(group, *lists);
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
    const auto& [gt, gt_powers, final_exponentiation, would_be_one, single, batch, g1, g2, points] =
        table;
    if (points != nullptr) throw std::logic_error("the table of points has no proof on doubles");
    oblige_gt(gt);
    oblige_powers("GT", gt_powers);
    oblige_on<dodeca_gt>("final exponentiation",
                         [f = final_exponentiation](dodeca_gt& a) { f(a, a); });
    oblige_on<dodeca_gt>("test of a product for 1", [f = would_be_one](dodeca_gt& a) { f(a); });
    oblige_long_work("G1", g1);
    oblige_long_work("G2", g2);
    oblige_lanes("", single);
    if (batch != nullptr) oblige_lanes("batch ", *batch);
}

}  // namespace dodeca::check
