#include "base/keccak.hpp"

#include <bit>

#include "base/compiler.hpp"

namespace dodeca {
namespace {

/// ι takes the bits of its constants from the shift register x⁸ + x⁶ + x⁵ + x⁴ + 1.
constexpr auto round_constants = [] {
    std::array<std::uint64_t, 24> constants{};
    std::uint64_t shifter = 1;
    for (std::uint64_t& constant : constants) {
        for (unsigned j = 0; j < 7; ++j) {
            constant |= (shifter & 1U) << ((1U << j) - 1);
            shifter = shifter << 1U ^ (shifter >> 7U) * 0x171;
        }
    }
    return constants;
}();

/// π moves the lane (x, y) to (y, 2x + 3y).
constexpr std::size_t moved(std::size_t lane) {
    return lane / 5 + 5 * ((2 * (lane % 5) + 3 * (lane / 5)) % 5);
}

/// ρ rotates the lanes along π's cycle by the triangular numbers.
constexpr auto rotations = [] {
    std::array<int, 25> by{};
    std::size_t lane = 1;
    for (int t = 1; t <= 24; ++t, lane = moved(lane)) by[lane] = t * (t + 1) / 2 % 64;
    return by;
}();

}  // namespace

void Keccak256::permute() {
    std::array<std::uint64_t, 25> a = lanes_;
    for (const std::uint64_t constant : round_constants) {
        std::array<std::uint64_t, 5> parity{};
        DODECA_UNROLL
        for (std::size_t k = 0; k < 25; ++k) parity[k % 5] ^= a[k];
        std::array<std::uint64_t, 25> b{};
        DODECA_UNROLL
        for (std::size_t k = 0; k < 25; ++k) {  // θ, ρ and π
            const std::uint64_t neighbours =
                parity[(k + 4) % 5] ^ std::rotl(parity[(k + 1) % 5], 1);
            b[moved(k)] = std::rotl(a[k] ^ neighbours, rotations[k]);
        }
        DODECA_UNROLL
        for (std::size_t k = 0; k < 25; ++k) {  // χ
            const std::size_t row = k - k % 5;
            a[k] = b[k] ^ (~b[row + (k + 1) % 5] & b[row + (k + 2) % 5]);
        }
        a[0] ^= constant;
    }
    lanes_ = a;
}

void Keccak256::absorb(std::size_t place, std::uint64_t byte) {
    lanes_[place / 8] ^= byte << (8 * (place % 8));
}

Keccak256& Keccak256::add(std::span<const std::uint8_t> bytes) {
    for (const std::uint8_t byte : bytes) {
        absorb(filled_++, byte);
        if (filled_ == block_size) {
            permute();
            filled_ = 0;
        }
    }
    return *this;
}

Keccak256::Digest Keccak256::digest() {
    absorb(filled_, 0x01);
    absorb(block_size - 1, 0x80);
    permute();
    Digest result{};
    for (std::size_t k = 0; k < result.size(); ++k) {
        result[k] = static_cast<std::uint8_t>(lanes_[k / 8] >> (8 * (k % 8)));
    }
    return result;
}

}  // namespace dodeca
