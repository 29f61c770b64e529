// expand_message_xmd with SHA-256, of RFC 9380, §5.3.1.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/sha256.hpp"

namespace dodeca {

/// The hash as it stands before the first byte of a message.
inline Sha256 start_of_message() {
    return Sha256().add(std::array<std::uint8_t, Sha256::block_size>{});
}

/// Fills `out`, of at most 255·32 bytes. `start` has taken whatever comes before `message`.
inline void expand_message(std::span<std::uint8_t> out, Sha256 start,
                           std::span<const std::uint8_t> message,
                           std::span<const std::uint8_t> tag) {
    Sha256::Digest short_tag{};
    if (tag.size() > 255) {  // §5.3.3
        Sha256 hash;
        for (const char letter : std::string_view("H2C-OVERSIZE-DST-")) hash.add_byte(letter);
        short_tag = hash.add(tag).digest();
        tag = short_tag;
    }
    const auto finish = [&](Sha256& hash, std::size_t number) {
        return hash.add_byte(number).add(tag).add_byte(tag.size()).digest();
    };

    const Sha256::Digest seed =
        finish(start.add(message).add_byte(out.size() / 256).add_byte(out.size() % 256), 0);
    Sha256::Digest block{};
    for (std::size_t number = 1; !out.empty(); ++number) {
        for (std::size_t k = 0; k < block.size(); ++k) block[k] ^= seed[k];
        block = finish(Sha256().add(block), number);
        const std::size_t count = std::min(block.size(), out.size());
        std::copy_n(block.begin(), count, out.begin());
        out = out.subspan(count);
    }
}

}  // namespace dodeca
