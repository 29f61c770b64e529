// The C entry points of arithmetic modulo r.
#include "dispatch/scalars.hpp"

#include <array>
#include <span>

#include "api/codecs.hpp"
#include "api/groups.hpp"
#include "dispatch/entropy.hpp"
#include "dodeca.h"

namespace dodeca::api {
namespace {

/// Sets `out` to `formula(curve, numbers...)`, for the numbers of these scalars.
template <class Formula, class... Scalars>
dodeca_status evaluate(const dodeca_curve* curve, dodeca_scalar* out, Formula formula,
                       const Scalars*... scalars) {
    const auto body = [&](const Engine& engine) {
        const CurveRecord& record = *engine.curve;
        *out = make_object<dodeca_scalar>(record, {formula(record, numbers_of(*scalars)[0]...)});
    };
    return compute(curve, out, frames::scalars, body, scalars...);
}

}  // namespace
}  // namespace dodeca::api

namespace api = dodeca::api;
using api::CurveRecord;
using api::Number;

dodeca_status dodeca_scalar_decode(const dodeca_curve* curve, dodeca_scalar* out,
                                   const uint8_t* bytes, size_t length) {
    if (bytes == nullptr && length != 0) return DODECA_ERROR_NULL;
    return api::call(curve, out, api::frames::scalars, [&](const api::Engine& engine) {
        if (length != engine.curve->order_bytes) return DODECA_ERROR_LENGTH;
        const Number x = api::read_big_endian({bytes, length});
        if (!api::verdict(dodeca::is_less(x, engine.curve->r))) return DODECA_ERROR_SCALAR_RANGE;
        *out = api::make_object<dodeca_scalar>(*engine.curve, {x});
        return DODECA_OK;
    });
}

dodeca_status dodeca_scalar_reduce(const dodeca_curve* curve, dodeca_scalar* out,
                                   const uint8_t* bytes, size_t length) {
    if (bytes == nullptr && length != 0) return DODECA_ERROR_NULL;
    return api::evaluate(curve, out, [&](const CurveRecord& record) {
        return api::read_scalar(record, {bytes, length});
    });
}

dodeca_status dodeca_scalar_random(const dodeca_curve* curve, dodeca_scalar* out) {
    return api::call(curve, out, api::frames::scalars, [&](const api::Engine& engine) {
        constexpr std::size_t extra = 16;  // It leaves a bias of 2⁻¹²⁸ at most.
        std::array<std::uint8_t, DODECA_MAX_FIELD_BYTES + extra> room{};
        const auto bytes = std::span(room).first(engine.curve->order_bytes + extra);
        if (!api::fill_with_entropy(bytes)) return DODECA_ERROR_NO_RANDOMNESS;
        *out = api::make_object<dodeca_scalar>(*engine.curve,
                                               {api::read_scalar(*engine.curve, bytes)});
        return DODECA_OK;
    });
}

dodeca_status dodeca_scalar_encode(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                   const dodeca_scalar* a) {
    const auto body = [&](const api::Engine& engine) {
        if (capacity < engine.curve->order_bytes) return DODECA_ERROR_SHORT_BUFFER;
        api::write_big_endian({out, engine.curve->order_bytes}, api::numbers_of(*a)[0]);
        return DODECA_OK;
    };
    return api::call(curve, out, api::frames::scalars, body, a);
}

dodeca_status dodeca_scalar_add(const dodeca_curve* curve, dodeca_scalar* out,
                                const dodeca_scalar* a, const dodeca_scalar* b) {
    return api::evaluate(curve, out, api::add_scalars, a, b);
}

dodeca_status dodeca_scalar_sub(const dodeca_curve* curve, dodeca_scalar* out,
                                const dodeca_scalar* a, const dodeca_scalar* b) {
    return api::evaluate(curve, out, api::subtract_scalars, a, b);
}

dodeca_status dodeca_scalar_neg(const dodeca_curve* curve, dodeca_scalar* out,
                                const dodeca_scalar* a) {
    const auto opposite = [](const CurveRecord& record, const Number& x) {
        return api::subtract_scalars(record, {}, x);
    };
    return api::evaluate(curve, out, opposite, a);
}

dodeca_status dodeca_scalar_mul(const dodeca_curve* curve, dodeca_scalar* out,
                                const dodeca_scalar* a, const dodeca_scalar* b) {
    const auto product = [](const CurveRecord& record, const Number& x, const Number& y) {
        return record.scalars.multiply(x, y);
    };
    return api::evaluate(curve, out, product, a, b);
}

dodeca_status dodeca_scalar_inv(const dodeca_curve* curve, dodeca_scalar* out,
                                const dodeca_scalar* a) {
    const auto inverse = [](const CurveRecord& record, const Number& x) {
        return record.scalars.invert(x);
    };
    return api::evaluate(curve, out, inverse, a);
}

dodeca_status dodeca_scalar_equal(const dodeca_curve* curve, int* out, const dodeca_scalar* a,
                                  const dodeca_scalar* b) {
    const auto body = [&](const api::Engine& /*engine*/) {
        *out = api::same_numbers(*a, *b);
        return DODECA_OK;
    };
    return api::call(curve, out, api::frames::scalars, body, a, b);
}
