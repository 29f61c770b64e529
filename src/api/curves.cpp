// The C entry points that choose a curve and a backend.
#include <algorithm>
#include <string_view>

#include "api/call.hpp"
#include "dispatch/choice.hpp"
#include "dodeca.h"
#include "encoding/numbers.hpp"

namespace dodeca::api {
namespace {

/// Two curves are also spelt in another way.
std::string_view own_name(std::string_view name) {
    if (name == "bls12-381") return "bls12_381";
    return name == "bn128" ? "alt_bn128" : name;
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
}  // namespace dodeca::api

namespace api = dodeca::api;

const char* dodeca_version() { return DODECA_VERSION; }

const char* dodeca_curve_at(size_t index) {
    return index < api::curve_records().size() ? api::curve_records()[index]->name : nullptr;
}

const char* dodeca_backend_at(const char* curve_name, size_t index) {
    if (curve_name == nullptr) return nullptr;
    const api::Entry* entry = api::entry_at(api::own_name(curve_name), index);
    return entry != nullptr ? entry->backend : nullptr;
}

dodeca_status dodeca_curve_init(dodeca_curve* out, const char* curve_name,
                                const char* backend_name) {
    if (out == nullptr || curve_name == nullptr) return DODECA_ERROR_NULL;
    const auto handle = api::choose(api::own_name(curve_name), backend_name);
    if (!handle) return api::why_not(api::own_name(curve_name), backend_name);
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

dodeca_status dodeca_field_modulus(const dodeca_curve* curve, uint8_t* out, size_t capacity) {
    return api::call(curve, out, api::frames::nothing_secret, [&](const api::Engine& engine) {
        if (capacity < engine.curve->field_bytes) return DODECA_ERROR_SHORT_BUFFER;
        api::write_big_endian({out, engine.curve->field_bytes}, engine.curve->p);
        return DODECA_OK;
    });
}
