// Signed integers modulo p, in 30-bit words. Sums of products of words fit in 64 bits.
#pragma once

#include <array>
#include <cstdint>

#include "base/limbs.hpp"

namespace dodeca {

/// Σ word[k]·2^(30k). When normalised, every word but the last lies in [0, 2³⁰).
/// There is room for ±2p.
template <class Curve>
struct SignedWords {
    static constexpr int word_bits = 30;
    static constexpr std::int64_t word_mask = (1 << word_bits) - 1;
    static constexpr int size = (Curve::bits + 1) / word_bits + 1;
    using Integer = typename Curve::Integer;

    std::array<std::int64_t, size> word;

    static constexpr SignedWords from(const Integer& x) {
        SignedWords result{};
        DODECA_UNROLL
        for (int k = 0; k < size; ++k) {
            result.word[k] = static_cast<std::int64_t>(bits_at(x, word_bits * k, word_bits));
        }
        return result;
    }

    constexpr void normalise() {
        DODECA_UNROLL
        for (int k = 0; k + 1 < size; ++k) {
            word[k + 1] += word[k] >> word_bits;
            word[k] &= word_mask;
        }
    }

    /// −1 if the normalised value is negative, and 0 if not.
    [[nodiscard]] std::int64_t sign() const {
        return static_cast<std::int64_t>(
            Mask::from_bit(static_cast<std::uint64_t>(word[size - 1]) >> 63U).bits);
    }

    void add_p_if_negative() {
        constexpr SignedWords p = from(Curve::p);
        const std::int64_t negative = sign();
        DODECA_UNROLL
        for (int k = 0; k < size; ++k) word[k] += p.word[k] & negative;
        normalise();
    }

    /// This value over 2³⁰, modulo p. Takes one within ±2²⁹·p, whose words are below 2⁶⁰; returns
    /// one within ±p.
    [[nodiscard]] SignedWords over_word() const {
        constexpr SignedWords p = from(Curve::p);
        constexpr std::uint64_t p_inverse = inverse_mod_word(Curve::p[0]);
        const std::uint64_t low = p_inverse * static_cast<std::uint64_t>(word[0]);
        const auto count = static_cast<std::int64_t>(low << (64 - word_bits)) >> (64 - word_bits);
        SignedWords result{};
        DODECA_UNROLL
        for (int k = 1; k < size; ++k) result.word[k - 1] = word[k] - count * p.word[k];
        result.word[0] += (word[0] - count * p.word[0]) >> word_bits;
        return result;
    }

    /// The residue in [0, p) of a value in [−p, p).
    [[nodiscard]] Integer canonical() const {
        SignedWords x = *this;
        x.normalise();
        x.add_p_if_negative();
        Integer result{};
        DODECA_UNROLL
        for (unsigned k = 0; k < size; ++k) {
            const auto bits = static_cast<std::uint64_t>(x.word[k]);
            const unsigned limb = word_bits * k / 64;
            const unsigned shift = word_bits * k % 64;
            if (limb < result.size()) result[limb] |= bits << shift;
            if (shift + word_bits > 64 && limb + 1 < result.size()) {
                result[limb + 1] |= bits >> (64 - shift);
            }
        }
        return result;
    }
};

}  // namespace dodeca
