// Encoding, decoding and hashing, written once for the groups that have them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "api/call.hpp"
#include "api/encoding.hpp"
#include "base/expand_message.hpp"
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

template <std::size_t N>
Mask all_below(const std::array<Number, N>& numbers, const Number& limit) {
    Mask below = Mask::from_bit(1);
    for (const Number& x : numbers) below = below & is_less(x, limit);
    return below;
}

template <class Object>
void assign_if(Mask mask, Object& out, const Object& a) {
    for (std::size_t n = 0; n < numbers_in<Object>; ++n) {
        for (std::size_t k = 0; k < DODECA_LIMBS; ++k) {
            out.limbs[n][k] = select(mask, a.limbs[n][k], out.limbs[n][k]);
        }
    }
}

/// Reads a point of the curve, which may lie outside the subgroup.
template <class Object>
dodeca_status decompress(const Engine& engine, Object& point, Bytes bytes) {
    std::uint64_t any = 0;
    for (const std::uint8_t byte : bytes) any |= byte;
    const Mask is_infinity = Mask::if_zero(any);
    if (!verdict(Mask::if_zero((bytes[0] >> 1U) ^ 1U) | is_infinity)) return DODECA_ERROR_PREFIX;

    const auto numbers = read_numbers<Object>(*engine.curve, &bytes[1], numbers_in<Object> / 2);
    if (!verdict(all_below(numbers, engine.curve->p))) return DODECA_ERROR_RANGE;
    point = make_object<Object>(*engine.curve, numbers);
    const Mask has_y = group_of<Object>(engine).find_y(point, Mask::from_bit(bytes[0] & 1U));
    assign_if(is_infinity, point, make_identity<Object>(*engine.curve));
    return verdict(has_y | is_infinity) ? DODECA_OK : DODECA_ERROR_NOT_ON_CURVE;
}

/// Reads an object that may lie anywhere in its field.
template <class Object>
dodeca_status read_object(const Engine& engine, Object& object, Bytes bytes) {
    if constexpr (!std::is_same_v<Object, dodeca_gt>) {
        if (bytes.size() == compressed_size<Object>(*engine.curve)) {
            return decompress(engine, object, bytes);
        }
    }
    if (bytes.size() != encoded_size<Object>(*engine.curve)) return DODECA_ERROR_LENGTH;
    const auto numbers = read_numbers<Object>(*engine.curve, bytes.data(), numbers_in<Object>);
    if (!verdict(all_below(numbers, engine.curve->p))) return DODECA_ERROR_RANGE;
    object = make_object<Object>(*engine.curve, numbers);
    return DODECA_OK;
}

/// Writes the candidate to `out` if it is a member of its group.
template <class Object>
dodeca_status admit(const Engine& engine, Object& out, const Object& candidate) {
    const Membership membership = membership_of(engine, candidate);
    if (!verdict(membership.on_curve)) return DODECA_ERROR_NOT_ON_CURVE;
    if (!verdict(membership.in_subgroup)) return DODECA_ERROR_NOT_IN_SUBGROUP;
    out = candidate;
    return DODECA_OK;
}

template <class Object>
dodeca_status read_member(const Engine& engine, Object& out, Bytes bytes) {
    Object candidate;
    const dodeca_status status = read_object(engine, candidate, bytes);
    return status == DODECA_OK ? admit(engine, out, candidate) : status;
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
