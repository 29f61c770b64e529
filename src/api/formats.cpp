// The C entry points of other libraries' formats of points.
#include "api/codecs.hpp"
#include "dodeca.h"

namespace dodeca::api {
namespace {

dodeca_status check_format(const CurveRecord& curve, dodeca_format format) {
    if (static_cast<std::size_t>(format) > foreign_formats.size())
        return DODECA_ERROR_UNKNOWN_FORMAT;
    const std::uint64_t top_byte = bits_at(curve.p, 8 * curve.field_bytes - 8, 8);
    return (top_byte & format_on(curve, format).flag_bits) == 0 ? DODECA_OK
                                                                : DODECA_ERROR_NO_ROOM_FOR_FLAGS;
}

template <class Object>
dodeca_status encode_as(const dodeca_curve* curve, std::uint8_t* out, std::size_t capacity,
                        const Object* a, dodeca_format format, bool is_compressed) {
    if (format == DODECA_FORMAT_DODECA) {
        return is_compressed ? compress(curve, out, capacity, a) : encode(curve, out, capacity, a);
    }
    const auto body = [&](const Engine& engine) {
        const dodeca_status status = check_format(*engine.curve, format);
        if (status != DODECA_OK) return status;
        if (capacity < size_in<Object>(*engine.curve, format, is_compressed))
            return DODECA_ERROR_SHORT_BUFFER;
        write_point(engine, out, *a, format, is_compressed);
        return DODECA_OK;
    };
    return call(curve, out, frames::copy<Object>, body, a);
}

template <class Object>
dodeca_status decode_as(const dodeca_curve* curve, Object* out, const std::uint8_t* bytes,
                        std::size_t length, dodeca_format format) {
    if (format == DODECA_FORMAT_DODECA) return decode(curve, out, bytes, length);
    if (bytes == nullptr && length != 0) return DODECA_ERROR_NULL;
    return call(curve, out, frames::power<Object>, [&](const Engine& engine) {
        const dodeca_status status = check_format(*engine.curve, format);
        return status == DODECA_OK ? read_member(engine, *out, {bytes, length}, format) : status;
    });
}

}  // namespace
}  // namespace dodeca::api

namespace api = dodeca::api;

dodeca_status dodeca_g1_encode_as(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                  const dodeca_g1* a, dodeca_format format) {
    return api::encode_as(curve, out, capacity, a, format, false);
}
dodeca_status dodeca_g1_compress_as(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                    const dodeca_g1* a, dodeca_format format) {
    return api::encode_as(curve, out, capacity, a, format, true);
}
dodeca_status dodeca_g1_decode_as(const dodeca_curve* curve, dodeca_g1* out, const uint8_t* bytes,
                                  size_t length, dodeca_format format) {
    return api::decode_as(curve, out, bytes, length, format);
}

dodeca_status dodeca_g2_encode_as(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                  const dodeca_g2* a, dodeca_format format) {
    return api::encode_as(curve, out, capacity, a, format, false);
}
dodeca_status dodeca_g2_compress_as(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                    const dodeca_g2* a, dodeca_format format) {
    return api::encode_as(curve, out, capacity, a, format, true);
}
dodeca_status dodeca_g2_decode_as(const dodeca_curve* curve, dodeca_g2* out, const uint8_t* bytes,
                                  size_t length, dodeca_format format) {
    return api::decode_as(curve, out, bytes, length, format);
}
