// What every entry point does before its work.
#pragma once

#include <cstdint>

#include "dispatch/float_guard.hpp"
#include "dispatch/objects.hpp"
#include "dispatch/wipe.hpp"

namespace dodeca::api {

/// Checks the pointers and tags of a call, then returns `body(engine)`, run under the guard.
/// Afterwards it wipes the body's `frames`.
template <class Body, class... Inputs>
dodeca_status call(const dodeca_curve* curve, const void* out, Frames frames, Body body,
                   const Inputs*... inputs) {
    if (curve == nullptr || out == nullptr) return DODECA_ERROR_NULL;
    const std::optional<Engine> engine = engine_of(*curve);
    if (!engine) return DODECA_ERROR_BAD_OBJECT;
    for (const dodeca_status status : {DODECA_OK, check_tag(*engine->curve, inputs)...}) {
        if (status != DODECA_OK) return status;
    }
    const FloatGuard guard;
    return wiped(bytes_in(*engine, frames), [&] { return body(*engine); });
}

/// The same for a `body` that writes the numbers of `out`, and cannot fail.
template <class Object, class Body, class... Inputs>
dodeca_status compute(const dodeca_curve* curve, Object* out, Frames frames, Body body,
                      const Inputs*... inputs) {
    const auto tagged = [&](const Engine& engine) {
        body(engine);
        out->tag = tag_of<Object>(*engine.curve);
        return DODECA_OK;
    };
    return call(curve, out, frames, tagged, inputs...);
}

}  // namespace dodeca::api
