// Numbers as big-endian bytes.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "dispatch/table.hpp"

namespace dodeca::api {

static_assert(std::endian::native == std::endian::little);

DODECA_INLINE Number read_big_endian(Bytes bytes) {
    Number x{};
    std::size_t limb = 0;
    for (; bytes.size() >= 8; bytes = bytes.first(bytes.size() - 8)) {
        std::uint64_t word = 0;
        __builtin_memcpy(&word, bytes.last(8).data(), 8);
        x[limb++] = __builtin_bswap64(word);
    }
    for (const std::uint8_t byte : bytes) x[limb] = x[limb] << 8U | byte;
    return x;
}

DODECA_INLINE void write_big_endian(std::span<std::uint8_t> out, const Number& x) {
    std::size_t limb = 0;
    for (; out.size() >= 8; out = out.first(out.size() - 8)) {
        const std::uint64_t word = __builtin_bswap64(x[limb++]);
        __builtin_memcpy(out.last(8).data(), &word, 8);
    }
    for (std::size_t k = 0; k < out.size(); ++k) {
        out[out.size() - 1 - k] = static_cast<std::uint8_t>(x[limb] >> (8 * k));
    }
}

}  // namespace dodeca::api
