// Encoding, decoding and hashing, written once for the groups that have them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "api/call.hpp"
#include "encoding/formats.hpp"
#include "protocol/hashing.hpp"

namespace dodeca::api {

template <class Object>
dodeca_status encode(const dodeca_curve* curve, std::uint8_t* out, std::size_t capacity,
                     const Object* a) {
    const auto body = [&](const Engine& engine) {
        if (capacity < encoded_size<Object>(*engine.curve)) return DODECA_ERROR_SHORT_BUFFER;
        write_numbers<Object>(*engine.curve, out, numbers_of(*a), numbers_in<Object>);
        return DODECA_OK;
    };
    return call(curve, out, frames::copy<Object>, body, a);
}

template <class Object>
dodeca_status compress(const dodeca_curve* curve, std::uint8_t* out, std::size_t capacity,
                       const Object* a) {
    const auto body = [&](const Engine& engine) {
        if (capacity < compressed_size<Object>(*engine.curve)) return DODECA_ERROR_SHORT_BUFFER;
        write_point(engine, out, *a, DODECA_FORMAT_DODECA, true);
        return DODECA_OK;
    };
    return call(curve, out, frames::copy<Object>, body, a);
}

template <class Object>
dodeca_status decode(const dodeca_curve* curve, Object* out, const std::uint8_t* bytes,
                     std::size_t length) {
    if (bytes == nullptr && length != 0) return DODECA_ERROR_NULL;
    return call(curve, out, frames::power<Object>,
                [&](const Engine& engine) { return read_member(engine, *out, {bytes, length}); });
}

template <class Object>
dodeca_status hash(const dodeca_curve* curve, Object* out, const std::uint8_t* message,
                   std::size_t message_length, const std::uint8_t* tag, std::size_t tag_length,
                   const Hash* start = nullptr) {
    if (tag_length == 0) return DODECA_ERROR_EMPTY_TAG;
    if (tag == nullptr || (message == nullptr && message_length != 0)) return DODECA_ERROR_NULL;
    return compute(curve, out, frames::power<Object>, [&](const Engine& engine) {
        hash_to_group(engine, *out, start != nullptr ? *start : start_of_message(),
                      {message, message_length}, {tag, tag_length});
    });
}

template <class Object>
dodeca_status map(const dodeca_curve* curve, Object* out, const std::uint8_t* bytes,
                  std::size_t length) {
    if (bytes == nullptr && length != 0) return DODECA_ERROR_NULL;
    return call(curve, out, frames::power<Object>, [&](const Engine& engine) {
        const CurveRecord& record = *engine.curve;
        constexpr std::size_t degree = numbers_in<Object> / 2;
        if (length != degree * record.field_bytes) return DODECA_ERROR_LENGTH;
        const auto parts = read_numbers<Object>(record, bytes, degree);
        if (!verdict(all_below(parts, record.p))) return DODECA_ERROR_RANGE;
        map_element(engine, *out, std::span(parts).first(degree));
        return DODECA_OK;
    });
}

}  // namespace dodeca::api
