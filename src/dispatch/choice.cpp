#include "dispatch/choice.hpp"

#include <bitset>
#include <cstdint>

namespace dodeca::api {
namespace {

// After its mark, a handle holds the numbers of entries, two in each word: the main one; those for
// the twist and for points; and those for batches of eight and of four.
constexpr std::uint32_t handle_mark = 0xd0deca13;
constexpr std::uint32_t none = 0xffff;

int cost_of(const Entry& entry, int Costs::* operation) {
    const Costs& costs = entry.costs;
    if (entry.curve->field_bytes > 32) {
        if (operation == &Costs::pairing && costs.pairing_on_long_fields != 0) {
            return costs.pairing_on_long_fields;
        }
        if (operation == &Costs::twist && costs.twist_on_long_fields != 0) {
            return costs.twist_on_long_fields;
        }
    }
    const bool is_slowed =
        operation == &Costs::pairing && costs.pairing_on_half_width != 0 && !has_full_width_units();
    return is_slowed ? costs.pairing_on_half_width : costs.*operation;
}

/// The number of the cheapest entry of that curve that serves the operation, fits and runs here.
template <class Condition>
std::uint32_t cheapest(std::string_view curve_name, int Costs::* operation, Condition fits) {
    std::uint32_t best = none;
    int least = 0;
    for (std::uint32_t k = 0; k < entries().size(); ++k) {
        const Entry& entry = entries()[k];
        if (entry.curve->name != curve_name || entry.costs.*operation == 0 || !fits(k)) continue;
        const int cost = cost_of(entry, operation);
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
    const auto is_allowed = [&](std::uint32_t k) {
        return !is_named || std::string_view(backend_name) == all[k].backend;
    };
    const std::uint32_t main = cheapest(curve_name, &Costs::pairing, is_allowed);
    if (main == none) return std::nullopt;

    // A named backend does all that it can, and leaves the rest to the cheapest on integers.
    std::uint32_t points = cheapest(curve_name, &Costs::points, is_allowed);
    if (points == none) points = cheapest(curve_name, &Costs::points, [](auto) { return true; });
    std::uint32_t twist = cheapest(curve_name, &Costs::twist, is_allowed);
    if (twist == none) twist = points;

    const auto with_lanes = [&](std::size_t lanes) {
        return cheapest(curve_name, &Costs::batch, [&](std::uint32_t k) {
            return all[k].table->batch->lanes == lanes && is_allowed(k) &&
                   all[k].costs.batch < all[main].costs.pairing;
        });
    };
    return {{{handle_mark, main, twist << 16U | points, with_lanes(8) << 16U | with_lanes(4)}}};
}

std::optional<Engine> engine_of(const dodeca_curve& curve) {
    const auto [mark, main, groups, batches] = curve.opaque;
    const auto all = entries();
    const std::uint32_t twist = groups >> 16U;
    const std::uint32_t points = groups & none;
    if (mark != handle_mark || main >= all.size() || twist >= all.size() || points >= all.size()) {
        return std::nullopt;
    }
    const auto batch = [&](std::uint32_t k) {
        return k < all.size() ? all[k].table->batch : nullptr;
    };
    return {{all[main].curve,
             &all[main],
             all[points].table,
             all[twist].table->twist,
             all[twist].representation,
             {batch(batches >> 16U), batch(batches & none)}}};
}

const Entry* entry_at(std::string_view curve_name, std::size_t index) {
    std::bitset<most_entries> listed;
    for (;; --index) {
        const std::uint32_t next =
            cheapest(curve_name, &Costs::pairing, [&](std::uint32_t k) { return !listed[k]; });
        if (next == none) return nullptr;
        if (index == 0) return &entries()[next];
        listed[next] = true;
    }
}

}  // namespace dodeca::api
