#include "base/sha256.hpp"

#include <algorithm>
#include <bit>

#include "base/limbs.hpp"

namespace dodeca {
namespace {

/// The first 32 bits of the fractions of the square or cube roots of the first N primes.
template <std::size_t N, int Degree>
consteval std::array<std::uint32_t, N> root_fractions() {
    std::array<std::uint32_t, N> fractions{};
    std::uint64_t prime = 1;
    for (std::uint32_t& fraction : fractions) {
        for (bool composite = true; composite;) {
            ++prime;
            composite = false;
            for (std::uint64_t d = 2; d * d <= prime; ++d) composite |= prime % d == 0;
        }
        std::uint64_t root = 0;  // times 2³²
        for (std::uint64_t bit = std::uint64_t{1} << 36U; bit != 0; bit /= 2) {
            Limbs<2> power{1};
            for (int k = 0; k < Degree; ++k) {
                power = resized<2>(full_product(power, Limbs<1>{root + bit}));
            }
            if (power[1] >> (32U * (Degree - 2)) < prime) root += bit;
        }
        fraction = static_cast<std::uint32_t>(root);
    }
    return fractions;
}

constexpr auto initial_state = root_fractions<8, 2>();
constexpr auto round_constants = root_fractions<64, 3>();

}  // namespace

Sha256::Sha256() : state_(initial_state) {}

void Sha256::compress() {
    using std::rotr;
    static_assert(std::endian::native == std::endian::little);
    // The schedule is worked out as the rounds go, since they leave the CPU time for it.
    std::array<std::uint32_t, 16> w;
    __builtin_memcpy(w.data(), block_.data(), sizeof w);
    for (std::uint32_t& word : w) word = __builtin_bswap32(word);
    std::array<std::uint32_t, 8> working = state_;
    for (std::size_t round = 0; round < round_constants.size(); round += w.size()) {
        DODECA_UNROLL
        for (std::size_t k = 0; k < 16; ++k) {
            const auto [a, b, c, d, e, f, g, h] = working;
            const std::uint32_t first = h + round_constants[round + k] + w[k] +
                                        (g ^ (e & (f ^ g))) +
                                        (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25));
            const std::uint32_t second =
                (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + (b ^ ((a ^ b) & (b ^ c)));
            working = {first + second, a, b, c, d + first, e, f, g};

            const std::uint32_t x = w[(k + 1) % 16];
            const std::uint32_t y = w[(k + 14) % 16];
            w[k] += (rotr(x, 7) ^ rotr(x, 18) ^ x >> 3U) + w[(k + 9) % 16] +
                    (rotr(y, 17) ^ rotr(y, 19) ^ y >> 10U);
        }
    }
    for (std::size_t k = 0; k < state_.size(); ++k) state_[k] += working[k];
}

Sha256& Sha256::add(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        const auto filled = static_cast<std::size_t>(length_ % block_size);
        const std::size_t count = std::min(block_size - filled, bytes.size());
        std::ranges::copy(bytes.first(count), &block_[filled]);
        bytes = bytes.subspan(count);
        length_ += count;
        if (length_ % block_size == 0) compress();
    }
    return *this;
}

Sha256& Sha256::add_byte(std::size_t byte) {
    block_[length_++ % block_size] = static_cast<std::uint8_t>(byte);
    if (length_ % block_size == 0) compress();
    return *this;
}

Sha256::Digest Sha256::digest() {
    const std::uint64_t bits = 8 * length_;
    static constexpr std::array<std::uint8_t, block_size> padding{0x80};
    add(std::span(padding).first(block_size - (length_ + 8) % block_size));
    for (int shift = 56; shift >= 0; shift -= 8) add_byte(bits >> shift & 0xffU);
    Digest result{};
    for (std::size_t k = 0; k < result.size(); ++k) {
        result[k] = static_cast<std::uint8_t>(state_[k / 4] >> (24 - 8 * (k % 4)));
    }
    return result;
}

}  // namespace dodeca
