// expand_message_xmd of RFC 9380, §5.3.1.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/keccak.hpp"
#include "base/sha256.hpp"

namespace dodeca {

/// SHA-256 or Keccak-256.
class Hash {
   public:
    // NOLINTNEXTLINE(performance-enum-size): no padding.
    enum class Kind : std::uint64_t { sha256, keccak256 };
    using Digest = Sha256::Digest;

    explicit Hash(Kind kind) : kind_(kind) {}

    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] std::size_t block_size() const {
        return kind_ == Kind::sha256 ? Sha256::block_size : Keccak256::block_size;
    }
    Hash& add(std::span<const std::uint8_t> bytes) {
        if (kind_ == Kind::sha256) {
            sha256_.add(bytes);
        } else {
            keccak256_.add(bytes);
        }
        return *this;
    }
    Hash& add_byte(std::size_t byte) { return add(std::array{static_cast<std::uint8_t>(byte)}); }
    /// Ends the message.
    Digest digest() { return kind_ == Kind::sha256 ? sha256_.digest() : keccak256_.digest(); }

   private:
    Kind kind_;
    Sha256 sha256_;
    Keccak256 keccak256_;
};

/// The hash as it stands before the first byte of a message: it has taken a block of zeros.
inline Hash start_of_message(Hash::Kind kind = Hash::Kind::sha256) {
    const std::array<std::uint8_t, std::max(Sha256::block_size, Keccak256::block_size)> zeros{};
    Hash hash(kind);
    return hash.add(std::span(zeros).first(hash.block_size()));
}

inline std::span<const std::uint8_t> bytes_of(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline constexpr std::size_t longest_tag = 255;

/// A longer tag is added to this, and the digest takes its place (§5.3.3).
inline Hash start_of_long_tag(Hash::Kind kind) {
    return Hash(kind).add(bytes_of("H2C-OVERSIZE-DST-"));
}

/// Fills `out`, of at most 255·32 bytes. `start` has taken whatever comes before `message`.
inline void expand_message(std::span<std::uint8_t> out, Hash start,
                           std::span<const std::uint8_t> message,
                           std::span<const std::uint8_t> tag) {
    Hash::Digest short_tag{};
    if (tag.size() > longest_tag) {
        short_tag = start_of_long_tag(start.kind()).add(tag).digest();
        tag = short_tag;
    }
    const auto finish = [&](Hash& hash, std::size_t number) {
        return hash.add_byte(number).add(tag).add_byte(tag.size()).digest();
    };

    const Hash::Digest seed =
        finish(start.add(message).add_byte(out.size() / 256).add_byte(out.size() % 256), 0);
    Hash::Digest block{};
    for (std::size_t number = 1; !out.empty(); ++number) {
        for (std::size_t k = 0; k < block.size(); ++k) block[k] ^= seed[k];
        block = finish(Hash(start.kind()).add(block), number);
        const std::size_t count = std::min(block.size(), out.size());
        std::copy_n(block.begin(), count, out.begin());
        out = out.subspan(count);
    }
}

}  // namespace dodeca
