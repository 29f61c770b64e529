// Unsigned integers of a fixed length, in constant time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "lanes/mask.hpp"

namespace dodeca {

/// Lowest limb first.
template <std::size_t N>
using Limbs = std::array<std::uint64_t, N>;

/// The `count` < 64 bits of x from `position` up. Position and count are public.
template <std::size_t N>
DODECA_INLINE constexpr std::uint64_t bits_at(const Limbs<N>& x, unsigned position,
                                              unsigned count) {
    const unsigned limb = position / 64;
    const unsigned shift = position % 64;
    std::uint64_t word = limb < N ? x[limb] >> shift : 0;
    if (shift + count > 64 && limb + 1 < N) word |= x[limb + 1] << (64 - shift);
    return word & ((std::uint64_t{1} << count) - 1);
}

/// Sets x to x − y modulo 2^(64N), and returns the borrow.
template <std::size_t N>
DODECA_INLINE constexpr std::uint64_t subtract_from(Limbs<N>& x, const Limbs<N>& y) {
    std::uint64_t borrow = 0;
    for (std::size_t k = 0; k < N; ++k) {
        const std::uint64_t difference = x[k] - y[k] - borrow;
        borrow = ((~x[k] & y[k]) | (~(x[k] ^ y[k]) & difference)) >> 63U;
        x[k] = difference;
    }
    return borrow;
}

template <std::size_t N>
DODECA_INLINE Mask is_less(Limbs<N> x, const Limbs<N>& y) {
    return Mask::from_bit(subtract_from(x, y));
}

template <std::size_t N>
DODECA_INLINE Mask is_zero(const Limbs<N>& x) {
    std::uint64_t any = 0;
    for (const std::uint64_t limb : x) any |= limb;
    return Mask::if_zero(any);
}

template <std::size_t N>
DODECA_INLINE Limbs<N> select(Mask mask, const Limbs<N>& if_true, const Limbs<N>& if_false) {
    Limbs<N> result;
    for (std::size_t k = 0; k < N; ++k) result[k] = select(mask, if_true[k], if_false[k]);
    return result;
}

/// 1/x modulo 2⁶⁴ for odd x. Each Newton step doubles the bits that are right, from three.
consteval std::uint64_t inverse_mod_word(std::uint64_t x) {
    std::uint64_t inverse = x;
    for (int step = 0; step < 5; ++step) inverse *= 2 - x * inverse;
    return inverse;
}

/// Cuts x to M limbs, or pads it with zeros.
template <std::size_t M, std::size_t N>
DODECA_INLINE constexpr Limbs<M> resized(const Limbs<N>& x) {
    Limbs<M> result{};
    for (std::size_t k = 0; k < M && k < N; ++k) result[k] = x[k];
    return result;
}

}  // namespace dodeca
