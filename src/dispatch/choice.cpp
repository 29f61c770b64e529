#include "dispatch/choice.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <cstdint>

namespace dodeca::api {
namespace {

using Index = std::uint8_t;  ///< of an entry
constexpr Index none = most_entries;

/// What a dodeca_curve holds.
struct Handle {
    static constexpr std::uint64_t right_mark = 0xd0deca14'd0deca14;

    std::uint64_t mark;
    Index main, points, g1, g2, g1_lists, g2_lists, four_lanes, eight_lanes;
};

/// The number of the cheapest entry of that curve that serves the operation, fits and runs here.
template <class Condition>
Index cheapest(std::string_view curve_name, int Costs::* operation, Condition fits) {
    Index best = none;
    int least = 0;
    for (Index k = 0; k < static_cast<Index>(entries().size()); ++k) {
        const Entry& entry = entries()[k];
        if (entry.curve->name != curve_name || entry.costs.*operation == 0 || !fits(k)) continue;
        const int narrow = entry.costs_on_half_width.*operation;
        const int cost = narrow != 0 && !has_full_width_units() ? narrow : entry.costs.*operation;
        if ((best == none || cost < least) && is_available(entry.needs)) {
            best = k;
            least = cost;
        }
    }
    return best;
}

template <class Object>
std::optional<GroupEngine<Object>> group_engine(LongTables<Object> Table::* group,
                                                const Entry& chains, const Entry& lists,
                                                const Table& integers) {
    const ChainTable<Object>* chain_table = (chains.table->*group).chains;
    const ListTable<Object>* list_table = (lists.table->*group).lists;
    if (chain_table == nullptr || list_table == nullptr) return std::nullopt;
    const bool has_checks = chain_table->powers.check != nullptr;
    const bool is_on_residues = chains.representation == Representation::residues;
    return {{chain_table, has_checks ? chain_table : (integers.*group).chains, list_table,
             is_on_residues ? chains.representation : lists.representation}};
}

}  // namespace

std::optional<dodeca_curve> choose(std::string_view curve_name, const char* backend_name) {
    const auto all = entries();
    const bool is_named = backend_name != nullptr;
    const auto is_allowed = [&](Index k) {
        return !is_named || std::string_view(backend_name) == all[k].backend;
    };
    const Index main = cheapest(curve_name, &Costs::pairing, is_allowed);
    if (main == none) return std::nullopt;

    // A named backend does all that it can, and leaves the rest to the cheapest on integers.
    Index points = cheapest(curve_name, &Costs::points, is_allowed);
    if (points == none) points = cheapest(curve_name, &Costs::points, [](auto) { return true; });
    const auto serving = [&](int Costs::* operation) {
        const Index best = cheapest(curve_name, operation, is_allowed);
        return best == none ? points : best;
    };

    const auto with_lanes = [&](std::size_t lanes) {
        return cheapest(curve_name, &Costs::batch, [&](Index k) {
            return all[k].table->batch->lanes == lanes && is_allowed(k) &&
                   all[k].costs.batch < all[main].costs.pairing;
        });
    };
    return std::bit_cast<dodeca_curve>(
        Handle{Handle::right_mark, main, points, serving(&Costs::g1), serving(&Costs::g2),
               serving(&Costs::g1_lists), serving(&Costs::g2_lists), with_lanes(4), with_lanes(8)});
}

std::optional<Engine> engine_of(const dodeca_curve& curve) {
    const auto [mark, main, points, g1, g2, g1_lists, g2_lists, four_lanes, eight_lanes] =
        std::bit_cast<Handle>(curve);
    const auto all = entries();
    if (mark != Handle::right_mark ||
        std::max({main, points, g1, g2, g1_lists, g2_lists}) >= all.size()) {
        return std::nullopt;
    }
    const Table* integers = all[points].table;
    const auto in_g1 = group_engine(&Table::g1, all[g1], all[g1_lists], *integers);
    const auto in_g2 = group_engine(&Table::g2, all[g2], all[g2_lists], *integers);
    if (!in_g1 || !in_g2) return std::nullopt;
    const auto batch = [&](Index k) { return k < all.size() ? all[k].table->batch : nullptr; };
    return {{all[main].curve,
             &all[main],
             integers,
             *in_g1,
             *in_g2,
             {batch(eight_lanes), batch(four_lanes)}}};
}

const Entry* entry_at(std::string_view curve_name, std::size_t index) {
    std::bitset<most_entries> listed;
    for (;; --index) {
        const Index next =
            cheapest(curve_name, &Costs::pairing, [&](Index k) { return !listed[k]; });
        if (next == none) return nullptr;
        if (index == 0) return &entries()[next];
        listed[next] = true;
    }
}

}  // namespace dodeca::api
