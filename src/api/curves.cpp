// The C entry points that choose a curve and a backend.
#include <algorithm>
#include <bitset>
#include <string_view>

#include "api/encoding.hpp"
#include "dispatch/registry.hpp"
#include "dodeca.h"

namespace dodeca::api {
namespace {

constexpr std::uint32_t handle_mark = 0xd0deca12;

bool runs_here(const Entry& entry, std::string_view curve_name) {
    return entry.curve->name == curve_name && is_available(entry.needs);
}

dodeca_status why_not(std::string_view curve_name, const char* backend_name) {
    if (curve_name == "bn254") return DODECA_ERROR_AMBIGUOUS_CURVE;
    if (std::ranges::none_of(curve_records(),
                             [&](const CurveRecord* curve) { return curve->name == curve_name; })) {
        return DODECA_ERROR_UNKNOWN_CURVE;
    }
    if (backend_name != nullptr &&
        std::ranges::count(backend_names(), std::string_view(backend_name)) == 0) {
        return DODECA_ERROR_UNKNOWN_BACKEND;
    }
    return DODECA_ERROR_BACKEND_UNAVAILABLE;
}

// After its mark, a handle holds the numbers of entries: the main one, the one for points, and in
// the two halves of its last word those for batches.
constexpr std::uint32_t none = 0xffff;

/// The number of the fastest entry that fits. For one pairing, AVX-512 beats the AVX2 entry after
/// it only on units of full width.
template <class Condition>
std::uint32_t first_entry(Condition fits) {
    const auto all = entries();
    for (std::uint32_t k = 0; k < all.size(); ++k) {
        const bool yields = all[k].needs == Needs::avx512 && k + 1 < all.size() &&
                            all[k + 1].needs == Needs::avx2_and_fma &&
                            all[k + 1].curve == all[k].curve;
        if (yields && fits(all[k + 1]) && fits(all[k]) && !has_full_width_units()) return k + 1;
        if (fits(all[k])) return k;
    }
    return none;
}

std::optional<dodeca_curve> choose(std::string_view curve_name, const char* backend_name) {
    const auto is_allowed = [&](const Entry& entry) {
        return (backend_name == nullptr || std::string_view(backend_name) == entry.backend) &&
               runs_here(entry, curve_name);
    };
    const std::uint32_t main = first_entry(is_allowed);
    if (main == none) return std::nullopt;
    const std::uint32_t integers = first_entry([&](const Entry& entry) {
        if (entries()[main].table->points != nullptr) return &entry == &entries()[main];
        return entry.table->points != nullptr && runs_here(entry, curve_name);
    });
    const auto with_lanes = [&](std::size_t lanes) {
        return first_entry([&](const Entry& entry) {
            const LaneTable* batch = entry.table->batch;
            return batch != nullptr && batch->lanes == lanes && is_allowed(entry);
        });
    };
    return {{{handle_mark, main, integers, with_lanes(8) << 16U | with_lanes(4)}}};
}

}  // namespace

std::optional<Engine> engine_of(const dodeca_curve& curve) {
    const auto [mark, main, integers, batches] = curve.opaque;
    const auto all = entries();
    if (mark != handle_mark || main >= all.size() || integers >= all.size()) return std::nullopt;
    const auto batch = [&](std::uint32_t k) {
        return k < all.size() ? all[k].table->batch : nullptr;
    };
    return {{all[main].curve,
             &all[main],
             all[integers].table,
             {batch(batches >> 16U), batch(batches & none)}}};
}

}  // namespace dodeca::api

namespace api = dodeca::api;

const char* dodeca_curve_at(size_t index) {
    return index < api::curve_records().size() ? api::curve_records()[index]->name : nullptr;
}

const char* dodeca_backend_at(const char* curve_name, size_t index) {
    if (curve_name == nullptr) return nullptr;
    std::bitset<api::most_entries> listed;
    for (;; --index) {
        const std::uint32_t next = api::first_entry([&](const api::Entry& entry) {
            return !listed[&entry - api::entries().data()] && api::runs_here(entry, curve_name);
        });
        if (next == api::none) return nullptr;
        if (index == 0) return api::entries()[next].backend;
        listed[next] = true;
    }
}

dodeca_status dodeca_curve_init(dodeca_curve* out, const char* curve_name,
                                const char* backend_name) {
    if (out == nullptr || curve_name == nullptr) return DODECA_ERROR_NULL;
    const auto handle = api::choose(curve_name, backend_name);
    if (!handle) return api::why_not(curve_name, backend_name);
    *out = *handle;
    return DODECA_OK;
}

dodeca_status dodeca_curve_info(const dodeca_curve* curve, dodeca_info* out) {
    if (curve == nullptr || out == nullptr) return DODECA_ERROR_NULL;
    const auto engine = api::engine_of(*curve);
    if (!engine) return DODECA_ERROR_BAD_OBJECT;
    const api::CurveRecord& record = *engine->curve;
    *out = {record.name,
            engine->main->backend,
            api::encoded_size<dodeca_g1>(record),
            api::encoded_size<dodeca_g2>(record),
            api::encoded_size<dodeca_gt>(record),
            api::compressed_size<dodeca_g1>(record),
            api::compressed_size<dodeca_g2>(record),
            record.order_bytes,
            {}};
    api::write_big_endian({out->order, record.order_bytes}, record.r);
    return DODECA_OK;
}
