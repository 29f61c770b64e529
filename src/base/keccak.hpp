// Keccak-256, as Ethereum has it: SHA3-256 of FIPS 202, but with Keccak's original padding.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace dodeca {

class Keccak256 {
   public:
    static constexpr std::size_t block_size = 136;
    using Digest = std::array<std::uint8_t, 32>;

    Keccak256& add(std::span<const std::uint8_t> bytes);
    /// Ends the message.
    Digest digest();

   private:
    void absorb(std::size_t place, std::uint64_t byte);
    void permute();

    std::array<std::uint64_t, 25> lanes_{};  ///< Lane (x, y) is at x + 5y.
    std::uint64_t filled_ = 0;
};

}  // namespace dodeca
