// Encoding, decoding and hashing, written once for the groups that have them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "api/call.hpp"
#include "base/expand_message.hpp"
#include "encoding/members.hpp"
#include "field/roots.hpp"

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
        const Numbers<Object> numbers = numbers_of(*a);
        const std::array y{numbers[numbers.size() / 2], numbers.back()};
        // Only infinity has y = 0, since the groups have odd order.
        out[0] = select(is_zero(y[0]) & is_zero(y[1]), 0, 2 + (is_odd(y).bits & 1U));
        write_numbers<Object>(*engine.curve, out + 1, numbers, numbers.size() / 2);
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
void map_to_group(const Engine& engine, Object& out, Bytes uniform, Elements elements) {
    Projective<Object> image;
    if constexpr (std::is_same_v<Object, dodeca_g1>) {
        engine.integers->points->map_to_curve(image, uniform, elements);
    } else {
        engine.integers->points->map_to_twist(image, uniform, elements);
    }
    long_work_of<Object>(engine).checks->clear_cofactor(out, image);
}

template <class Object>
dodeca_status hash(const dodeca_curve* curve, Object* out, const std::uint8_t* message,
                   std::size_t message_length, const std::uint8_t* tag, std::size_t tag_length,
                   const Hash* start = nullptr) {
    if (tag_length == 0) return DODECA_ERROR_EMPTY_TAG;
    if (tag == nullptr || (message == nullptr && message_length != 0)) return DODECA_ERROR_NULL;
    return compute(curve, out, frames::power<Object>, [&](const Engine& engine) {
        // Two elements, each part of which takes 128 bits more than p has.
        constexpr std::size_t extra = 16;
        std::array<std::uint8_t, numbers_in<Object>*(DODECA_MAX_FIELD_BYTES + extra)> buffer{};
        const auto uniform =
            std::span(buffer).first(numbers_in<Object> * (engine.curve->field_bytes + extra));
        expand_message(uniform, start != nullptr ? *start : start_of_message(),
                       {message, message_length}, {tag, tag_length});
        map_to_group(engine, *out, uniform, Elements::two);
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
        std::array<std::uint8_t, degree * DODECA_MAX_FIELD_BYTES> real_first{};
        for (std::size_t k = 0; k < degree; ++k) {
            write_big_endian({&real_first[k * record.field_bytes], record.field_bytes}, parts[k]);
        }
        map_to_group(engine, *out, Bytes(real_first).first(length), Elements::one);
        out->tag = tag_of<Object>(record);
        return DODECA_OK;
    });
}

}  // namespace dodeca::api
