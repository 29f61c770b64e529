// The group operations of dodeca.h, written once for G1, G2 and GT.
#pragma once

#include <cstddef>
#include <cstdint>

#include "api/call.hpp"
#include "encoding/numbers.hpp"

namespace dodeca::api {

template <class Object>
dodeca_status generator(const dodeca_curve* curve, Object* out) {
    return compute(curve, out, frames::nothing_secret,
                   [&](const Engine& engine) { *out = generator_of<Object>(*engine.curve); });
}

template <class Object>
dodeca_status identity(const dodeca_curve* curve, Object* out) {
    return compute(curve, out, frames::nothing_secret,
                   [&](const Engine& engine) { *out = make_identity<Object>(*engine.curve); });
}

template <class Object>
dodeca_status combine(const dodeca_curve* curve, Object* out, const Object* a, const Object* b) {
    const auto body = [&](const Engine& engine) { group_of<Object>(engine).combine(*out, *a, *b); };
    return compute(curve, out, frames::sum<Object>, body, a, b);
}

template <class Object>
dodeca_status difference(const dodeca_curve* curve, Object* out, const Object* a, const Object* b) {
    const auto body = [&](const Engine& engine) {
        Object inverted;
        group_of<Object>(engine).invert(inverted, *b);
        group_of<Object>(engine).combine(*out, *a, inverted);
    };
    return compute(curve, out, frames::sum<Object>, body, a, b);
}

template <class Object>
dodeca_status invert(const dodeca_curve* curve, Object* out, const Object* a) {
    const auto body = [&](const Engine& engine) { group_of<Object>(engine).invert(*out, *a); };
    return compute(curve, out, frames::sum<Object>, body, a);
}

template <class Object>
dodeca_status repeat(const dodeca_curve* curve, Object* out, const Object* a,
                     const std::uint8_t* scalar, std::size_t length) {
    if (scalar == nullptr && length != 0) return DODECA_ERROR_NULL;
    const auto body = [&](const Engine& engine) {
        repeat_in(engine, *out, *a, read_scalar(*engine.curve, {scalar, length}));
    };
    return compute(curve, out, frames::power<Object>, body, a);
}

inline dodeca_status to_mcl(const dodeca_curve* curve, dodeca_gt* out, const dodeca_gt* a) {
    const auto body = [&](const Engine& engine) {
        repeat_in(engine, *out, *a, engine.curve->mcl_exponent);
    };
    return compute(curve, out, frames::power<dodeca_gt>, body, a);
}

/// 1 or 0. Objects hold the least residues of affine coordinates, so equal values have equal limbs.
template <class Object>
int same_numbers(const Object& a, const Object& b) {
    std::uint64_t differences = 0;
    for (std::size_t n = 0; n < numbers_in<Object>; ++n) {
        for (std::size_t k = 0; k < DODECA_LIMBS; ++k) differences |= a.limbs[n][k] ^ b.limbs[n][k];
    }
    return static_cast<int>(Mask::if_zero(differences).bits & 1U);
}

template <class Object>
dodeca_status equal(const dodeca_curve* curve, int* out, const Object* a, const Object* b) {
    const auto body = [&](const Engine& /*engine*/) {
        *out = same_numbers(*a, *b);
        return DODECA_OK;
    };
    return call(curve, out, frames::copy<Object>, body, a, b);
}

}  // namespace dodeca::api
