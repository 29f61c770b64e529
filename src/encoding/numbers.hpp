// Between bytes and numbers, in constant time. dodeca.h describes the formats.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "dispatch/big_endian.hpp"
#include "dispatch/objects.hpp"

namespace dodeca::api {

/// A big-endian integer of any length, modulo r.
inline Number read_scalar(const CurveRecord& curve, Bytes bytes) {
    // Bytes fewer than those of r cannot reach it. The rest enter bit by bit, and a Number has a
    // spare bit for the doubling.
    const std::size_t head = std::min(bytes.size(), curve.order_bytes - 1);
    Number x = read_big_endian(bytes.first(head));
    for (const std::uint8_t byte : bytes.subspan(head)) {
        for (int bit = 7; bit >= 0; --bit) {
            for (std::size_t k = x.size() - 1; k > 0; --k) x[k] = x[k] << 1U | x[k - 1] >> 63U;
            x[0] = x[0] << 1U | (byte >> bit & 1U);
            Number less_r = x;
            const Mask below_r = Mask::from_bit(subtract_from(less_r, curve.r));
            x = select(below_r, x, less_r);
        }
    }
    return x;
}

/// For each field element of an encoding, its place in the object.
template <class Object>
consteval std::array<int, numbers_in<Object>> wire_order() {
    if constexpr (std::is_same_v<Object, dodeca_g1>) {
        return {0, 1};
    } else if constexpr (std::is_same_v<Object, dodeca_g2>) {
        return {1, 0, 3, 2};
    } else {
        return {11, 10, 7, 6, 3, 2, 9, 8, 5, 4, 1, 0};
    }
}

template <class Object>
std::size_t encoded_size(const CurveRecord& curve) {
    return numbers_in<Object> * curve.field_bytes;
}

template <class Object>
std::size_t compressed_size(const CurveRecord& curve) {
    return 1 + encoded_size<Object>(curve) / 2;
}

/// Writes the first `count` field elements of an encoding.
template <class Object>
void write_numbers(const CurveRecord& curve, std::uint8_t* out, const Numbers<Object>& numbers,
                   std::size_t count) {
    for (std::size_t k = 0; k < count; ++k) {
        write_big_endian({out + k * curve.field_bytes, curve.field_bytes},
                         numbers[wire_order<Object>()[k]]);
    }
}

/// Reads them. They may be p or more.
template <class Object>
Numbers<Object> read_numbers(const CurveRecord& curve, const std::uint8_t* bytes,
                             std::size_t count) {
    Numbers<Object> numbers{};
    for (std::size_t k = 0; k < count; ++k) {
        numbers[wire_order<Object>()[k]] =
            read_big_endian({bytes + k * curve.field_bytes, curve.field_bytes});
    }
    return numbers;
}

}  // namespace dodeca::api
