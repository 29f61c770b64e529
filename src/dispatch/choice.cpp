#include "dispatch/choice.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <cstdint>

namespace dodeca::api {
namespace {

using Index = std::uint16_t;  ///< of an entry
constexpr Index none = 0xffff;

/// What a dodeca_curve holds.
struct Handle {
    static constexpr std::uint32_t right_mark = 0xd0deca13;

    std::uint32_t mark;
    Index main, spare, points, twist, four_lanes, eight_lanes;
};

/// What the entry's operations cost on its curve, and on this CPU.
Costs costs_here(const Entry& entry) {
    Costs costs = entry.costs;
    const auto take = [](int& cost, int declared) { cost = declared != 0 ? declared : cost; };
    if (entry.curve->field_bytes > 32) {
        take(costs.pairing, costs.pairing_on_long_fields);
        take(costs.twist, costs.twist_on_long_fields);
    }
    if (costs.pairing_on_half_width != 0 && !has_full_width_units()) {
        costs.pairing = costs.pairing_on_half_width;
    }
    return costs;
}

/// The number of the cheapest entry of that curve that serves the operation, fits and runs here.
template <class Condition>
Index cheapest(std::string_view curve_name, int Costs::* operation, Condition fits) {
    Index best = none;
    int least = 0;
    for (Index k = 0; k < static_cast<Index>(entries().size()); ++k) {
        const Entry& entry = entries()[k];
        if (entry.curve->name != curve_name || entry.costs.*operation == 0 || !fits(k)) continue;
        const int cost = costs_here(entry).*operation;
        if ((best == none || cost < least) && is_available(entry.needs)) {
            best = k;
            least = cost;
        }
    }
    return best;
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
    Index twist = cheapest(curve_name, &Costs::twist, is_allowed);
    if (twist == none) twist = points;

    const auto with_lanes = [&](std::size_t lanes) {
        return cheapest(curve_name, &Costs::batch, [&](Index k) {
            return all[k].table->batch->lanes == lanes && is_allowed(k) &&
                   all[k].costs.batch < all[main].costs.pairing;
        });
    };
    return std::bit_cast<dodeca_curve>(
        Handle{Handle::right_mark, main, 0, points, twist, with_lanes(4), with_lanes(8)});
}

std::optional<Engine> engine_of(const dodeca_curve& curve) {
    const auto [mark, main, spare, points, twist, four_lanes, eight_lanes] =
        std::bit_cast<Handle>(curve);
    const auto all = entries();
    if (mark != Handle::right_mark || spare != 0 || std::max({main, points, twist}) >= all.size()) {
        return std::nullopt;
    }
    const auto batch = [&](Index k) { return k < all.size() ? all[k].table->batch : nullptr; };
    return {{all[main].curve,
             &all[main],
             all[points].table,
             all[twist].table->twist,
             all[twist].representation,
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
