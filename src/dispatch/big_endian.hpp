// Numbers as big-endian bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "dispatch/table.hpp"

namespace dodeca::api {

DODECA_INLINE Number read_big_endian(Bytes bytes) {
    Number x{};
    for (std::size_t k = 0; k < bytes.size(); ++k) {
        x[k / 8] |= std::uint64_t{bytes[bytes.size() - 1 - k]} << (8 * (k % 8));
    }
    return x;
}

DODECA_INLINE void write_big_endian(std::span<std::uint8_t> out, const Number& x) {
    for (std::size_t k = 0; k < out.size(); ++k) {
        out[out.size() - 1 - k] = static_cast<std::uint8_t>(x[k / 8] >> (8 * (k % 8)));
    }
}

}  // namespace dodeca::api
