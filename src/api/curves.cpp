// The C entry points that choose a curve and a backend.
#include <algorithm>
#include <string_view>

#include "api/encoding.hpp"
#include "api/registry.hpp"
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

}  // namespace

const Entry* entry_of(const dodeca_curve& curve) {
    const std::uint32_t index = curve.opaque[1];
    return curve.opaque[0] == handle_mark && index < entries().size() ? &entries()[index] : nullptr;
}

}  // namespace dodeca::api

namespace api = dodeca::api;

const char* dodeca_curve_at(size_t index) {
    return index < api::curve_records().size() ? api::curve_records()[index]->name : nullptr;
}

const char* dodeca_backend_at(const char* curve_name, size_t index) {
    if (curve_name == nullptr) return nullptr;
    for (const api::Entry& entry : api::entries()) {
        if (api::runs_here(entry, curve_name) && index-- == 0) return entry.backend;
    }
    return nullptr;
}

dodeca_status dodeca_curve_init(dodeca_curve* out, const char* curve_name,
                                const char* backend_name) {
    if (out == nullptr || curve_name == nullptr) return DODECA_ERROR_NULL;
    for (std::uint32_t index = 0; index < api::entries().size(); ++index) {
        const api::Entry& entry = api::entries()[index];
        if ((backend_name == nullptr || std::string_view(backend_name) == entry.backend) &&
            api::runs_here(entry, curve_name)) {
            *out = {{api::handle_mark, index, 0, 0}};
            return DODECA_OK;
        }
    }
    return api::why_not(curve_name, backend_name);
}

dodeca_status dodeca_curve_info(const dodeca_curve* curve, dodeca_info* out) {
    if (curve == nullptr || out == nullptr) return DODECA_ERROR_NULL;
    const api::Entry* entry = api::entry_of(*curve);
    if (entry == nullptr) return DODECA_ERROR_BAD_OBJECT;
    const api::CurveRecord& record = *entry->curve;
    *out = {record.name,
            entry->backend,
            api::encoded_size<dodeca_g1>(record),
            api::encoded_size<dodeca_g2>(record),
            api::encoded_size<dodeca_gt>(record),
            record.order_bytes,
            {}};
    api::write_big_endian({out->order, record.order_bytes}, record.r);
    return DODECA_OK;
}
