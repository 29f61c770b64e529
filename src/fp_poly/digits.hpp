// Field elements as twelve doubles, in the ring of Naehrig, Niederhagen and Schwabe, "New software
// speed records for cryptographic pairings", §4. With u = v³, digit k has the weight vᵏ·6^⌈k/6⌉,
// and p is the weight of digit 12 plus the digits (1, 0, 0, 1, 0, 0, 4, 0, 0, 1, 0, 0).
//
// Other curves get a dense ring. There digit k has the weight vᵏ, for the v nearest to the twelfth
// root of p. In both rings, row k of `Ring::fold` has the digits of weight 12 + k, modulo p.
//
// Digits are signed integers, and nothing is ever rounded except a carry's quotient. Bounds are
// multiples of two rows of numbers, from the curve's `Ring`:
//   magnitude m   digit k is at most m·reduced[k], which is a little over half its radix;
//   n units       digit k of a 23-digit product is at most n·unit[k] + wide_slack, where one unit
//                 is the worst product of two elements of magnitude 1.
//
// Each digit is a vector V, whose lanes hold separate field elements.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/compiler.hpp"

namespace dodeca::poly {

template <class V>
using Digits = std::array<V, 12>;

/// A product, before its degree is reduced.
template <class V>
using WideDigits = std::array<V, 23>;

template <class Curve>
inline constexpr bool has_sixes = !Curve::Ring::is_dense;

/// The weight of digit k + 1 over that of digit k.
template <class Curve>
DODECA_INLINE constexpr std::int64_t radix(int k) {
    return has_sixes<Curve> && k % 6 == 0 ? 6 * Curve::Ring::v : Curve::Ring::v;
}

/// The array of `digit_at(k)`.
template <std::size_t N, class Fn>
DODECA_INLINE auto each_digit(Fn digit_at) {
    std::array<decltype(digit_at(0)), N> result;
    DODECA_UNROLL
    for (std::size_t k = 0; k < N; ++k) result[k] = digit_at(k);
    return result;
}

}  // namespace dodeca::poly
