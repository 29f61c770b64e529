// Unsigned integers of a fixed length, in constant time.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/mask.hpp"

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

/// The low word of a·b + c + carry. The high word becomes the carry.
DODECA_INLINE constexpr std::uint64_t multiply_add(std::uint64_t a, std::uint64_t b,
                                                   std::uint64_t c, std::uint64_t& carry) {
#if defined(__SIZEOF_INT128__) && !defined(__wasm__)  // There it would be a call.
    const auto sum = static_cast<__uint128_t>(a) * b + c + carry;
    carry = static_cast<std::uint64_t>(sum >> 64U);
    return static_cast<std::uint64_t>(sum);
#else
    // A product of halves has room for two more halves.
    const auto low = [](std::uint64_t x) { return x & 0xffffffffU; };
    const std::uint64_t bottom = low(a) * low(b) + low(c) + low(carry);
    const std::uint64_t first = (a >> 32U) * low(b) + (c >> 32U) + (bottom >> 32U);
    const std::uint64_t second = low(a) * (b >> 32U) + (carry >> 32U) + low(first);
    carry = (a >> 32U) * (b >> 32U) + (first >> 32U) + (second >> 32U);
    return second << 32U | low(bottom);
#endif
}

/// Adds factor·x to the N limbs at `sum`, and returns the limb that is carried out.
template <std::size_t N>
DODECA_INLINE constexpr std::uint64_t add_row(std::uint64_t* sum, const Limbs<N>& x,
                                              std::uint64_t factor) {
    std::uint64_t carry = 0;
    DODECA_UNROLL
    for (std::size_t k = 0; k < N; ++k) sum[k] = multiply_add(x[k], factor, sum[k], carry);
    return carry;
}

template <std::size_t N, std::size_t M>
DODECA_INLINE constexpr Limbs<N + M> full_product(const Limbs<N>& x, const Limbs<M>& y) {
    Limbs<N + M> product{};
    for (std::size_t k = 0; k < M; ++k) product[k + N] = add_row(&product[k], x, y[k]);
    return product;
}

/// Sets x to x + y modulo 2^(64N), and returns the carry.
template <std::size_t N>
DODECA_INLINE constexpr std::uint64_t add_to(Limbs<N>& x, const Limbs<N>& y) {
    return add_row(x.data(), y, 1);
}

/// Sets x to x − y modulo 2^(64N), and returns the borrow.
template <std::size_t N>
DODECA_INLINE constexpr std::uint64_t subtract_from(Limbs<N>& x, const Limbs<N>& y) {
    std::uint64_t carry = 1;
    DODECA_UNROLL
    for (std::size_t k = 0; k < N; ++k) x[k] = multiply_add(~y[k], 1, x[k], carry);
    return 1 - carry;
}

template <std::size_t N>
DODECA_INLINE constexpr Mask is_less(Limbs<N> x, const Limbs<N>& y) {
    return Mask::from_bit(subtract_from(x, y));
}

template <std::size_t N>
DODECA_INLINE Mask is_zero(const Limbs<N>& x) {
    std::uint64_t any = 0;
    for (const std::uint64_t limb : x) any |= limb;
    return Mask::if_zero(any);
}

template <std::size_t N>
DODECA_INLINE constexpr Limbs<N> select(Mask mask, const Limbs<N>& if_true,
                                        const Limbs<N>& if_false) {
    Limbs<N> result{};
    DODECA_UNROLL
    for (std::size_t k = 0; k < N; ++k) result[k] = select(mask, if_true[k], if_false[k]);
    return result;
}

/// The number of bits of a public x.
template <std::size_t N>
DODECA_INLINE unsigned length_vartime(const Limbs<N>& x) {
    unsigned limbs = N;
    while (limbs > 0 && x[limbs - 1] == 0) --limbs;
    return limbs == 0 ? 0 : 64 * limbs - std::countl_zero(x[limbs - 1]);
}

/// 1/x modulo 2⁶⁴ for odd x. Each Newton step doubles the bits that are right, from three.
consteval std::uint64_t inverse_mod_word(std::uint64_t x) {
    std::uint64_t inverse = x;
    for (int step = 0; step < 5; ++step) inverse *= 2 - x * inverse;
    return inverse;
}

/// M limbs of x from `First` up, padded with zeros.
template <std::size_t First, std::size_t M, std::size_t N>
DODECA_INLINE constexpr Limbs<M> slice(const Limbs<N>& x) {
    Limbs<M> result{};
    constexpr std::size_t count = std::min(M, N - First);
    DODECA_UNROLL
    for (std::size_t k = 0; k < count; ++k) result[k] = x[First + k];
    return result;
}

template <std::size_t M, std::size_t N>
DODECA_INLINE constexpr Limbs<M> resized(const Limbs<N>& x) {
    return slice<0, M>(x);
}

}  // namespace dodeca
