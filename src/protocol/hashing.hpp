// From messages and field elements to the groups, as in RFC 9380, in constant time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "base/expand_message.hpp"
#include "dispatch/big_endian.hpp"
#include "dispatch/objects.hpp"

namespace dodeca::api {

template <class Object>
void map_to_group(const Engine& engine, Object& out, Bytes uniform, Elements elements) {
    Projective<Object> image;
    if constexpr (std::is_same_v<Object, dodeca_g1>) {
        engine.integers->points->map_to_curve(image, uniform, elements);
    } else {
        engine.integers->points->map_to_twist(image, uniform, elements);
    }
    long_work_of<Object>(engine).checks->clear_cofactor(out, image);
    out.tag = tag_of<Object>(*engine.curve);
}

/// Maps one element of the group's field. Its parts are below p, and the real one is first.
template <class Object>
void map_element(const Engine& engine, Object& out, std::span<const Number> parts) {
    const std::size_t size = engine.curve->field_bytes;
    std::array<std::uint8_t, numbers_in<Object> / 2 * DODECA_MAX_FIELD_BYTES> bytes{};
    for (std::size_t k = 0; k < parts.size(); ++k)
        write_big_endian({&bytes[k * size], size}, parts[k]);
    map_to_group(engine, out, Bytes(bytes).first(parts.size() * size), Elements::one);
}

/// `start` has taken whatever comes before `message`.
template <class Object>
void hash_to_group(const Engine& engine, Object& out, const Hash& start, Bytes message, Bytes tag) {
    // Two elements, each part of which takes 128 bits more than p has.
    constexpr std::size_t extra = 16;
    std::array<std::uint8_t, numbers_in<Object>*(DODECA_MAX_FIELD_BYTES + extra)> buffer{};
    const auto uniform =
        std::span(buffer).first(numbers_in<Object> * (engine.curve->field_bytes + extra));
    expand_message(uniform, start, message, tag);
    map_to_group(engine, out, uniform, Elements::two);
}

inline bool is_known(dodeca_hash hash) {
    return hash == DODECA_HASH_SHA256 || hash == DODECA_HASH_KECCAK256;
}

inline Hash::Kind kind_of(dodeca_hash hash) {
    return hash == DODECA_HASH_SHA256 ? Hash::Kind::sha256 : Hash::Kind::keccak256;
}

}  // namespace dodeca::api
