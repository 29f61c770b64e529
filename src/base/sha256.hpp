// SHA-256, of FIPS 180-4. It is here because the library links to nothing and never allocates.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace dodeca {

class Sha256 {
   public:
    static constexpr std::size_t block_size = 64;
    using Digest = std::array<std::uint8_t, 32>;

    Sha256();
    Sha256& add(std::span<const std::uint8_t> bytes);
    Sha256& add_byte(std::size_t byte);
    /// Ends the message.
    Digest digest();

   private:
    void compress();

    std::array<std::uint32_t, 8> state_{};
    std::array<std::uint8_t, block_size> block_{};
    std::uint64_t length_ = 0;
};

}  // namespace dodeca
