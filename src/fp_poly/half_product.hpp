// The schoolbook product of two halves, of six digits each, on which product.hpp builds:
//
//   digit k of a·b = Σ f(i, j)·aᵢ·bⱼ, over i + j = k.
//
// f(i, j) is the weight of digit i times that of digit j, over that of digit k. With the weights
// 1, 6v, …, 6v⁵ it is 6 if neither i nor j is 0 and k ≤ 6, and otherwise 1. In a dense ring it is
// always 1.
//
// The rest of this file is the order of those 36 terms, which keeps the eleven sums in registers.
#pragma once

#include <array>
#include <cstddef>

#include "fp_poly/digits.hpp"
#include "lanes/linear.hpp"

namespace dodeca::poly {

/// A product of two halves.
template <class V>
using ElevenDigits = std::array<V, 11>;

/// Leaves x in memory, so that the sums keep their registers. Eight lanes come with 32 registers,
/// which hold both.
template <class V, class T>
DODECA_INLINE void spare_registers(const T& x) {
    if constexpr (V::width < 8) keep_in_memory(x);
}

/// Digits `first` to `last` of a half.
struct DigitRange {
    int first, last;
};

/// A polynomial to which a product is added. That is free where multiply-adds are fused.
template <class Fn>
struct Start {
    int length;
    Fn digit;
};
template <class Fn>
Start(int, Fn) -> Start<Fn>;

/// The first `length` digits at x.
template <class V>
DODECA_INLINE auto start_at(const V* x, int length) {
    return Start{length, [x](int k) DODECA_FLATTEN { return x[k]; }};
}

/// The digits of a product of halves, as they build up. Each aᵢ·bⱼ stands for all the terms of a
/// `Sum` (see product.hpp), which may read several operands b.
template <class Sum, class A, class V, std::size_t Sources>
struct HalfProduct {
    ElevenDigits<V> sum;
    std::array<V, 6> pinned;  ///< Digits of b, in registers.
    A a;
    std::array<const V*, Sources> b;
    unsigned begun;  ///< A bit for each digit of the sum. Unrolling leaves no trace of it.

    DODECA_INLINE V left(int t, int i) const { return Sum::left(t, a[i]); }
    DODECA_INLINE V right(int t, int j) const { return Sum::right(t, b[Sum::source(t)][j]); }

    /// Adds x·y to digit k.
    DODECA_INLINE void add(int k, const V& x, const V& y) {
        sum[k] = (begun >> k & 1U) != 0 ? mul_add(x, y, sum[k]) : x * y;
        begun |= 1U << k;
    }

    /// Lets some digits start from those of another polynomial, if it has them.
    template <class Start>
    DODECA_INLINE void begin(const Start& start, DigitRange digits) {
        DODECA_UNROLL
        for (int k = digits.first; k <= digits.last; ++k) {
            if (k >= start.length) continue;
            sum[k] = start.digit(k);
            begun |= 1U << k;
        }
    }

    /// Adds term t of aᵢ·bⱼ, for a block of i and j. The bⱼ stay in registers while the aᵢ stream
    /// past.
    DODECA_INLINE void add_block(int t, DigitRange of_a, DigitRange of_b) {
        spare_registers<V>(*b[0]);
        DODECA_UNROLL
        for (int j = of_b.first; j <= of_b.last; ++j) pinned[j] = right(t, j);
        DODECA_UNROLL
        for (int i = of_a.first; i <= of_a.last; ++i) {
            const V x = left(t, i);
            DODECA_UNROLL
            for (int j = of_b.first; j <= of_b.last; ++j) add(i + j, x, pinned[j]);
        }
    }

    /// Adds term t of every aᵢ·bⱼ in which i or j is 0. The last term's bⱼ are still pinned.
    DODECA_INLINE void add_border(int t) {
        const V x = left(t, 0);
        DODECA_UNROLL
        for (int j = 1; j < 6; ++j) add(j, x, t == Sum::terms - 1 ? V{pinned[j]} : right(t, j));
        add_block(t, {0, 5}, {0, 0});
    }

    /// Writes finished digits, which frees their registers.
    DODECA_INLINE void store(V* product, DigitRange digits) const {
        DODECA_UNROLL
        for (int k = digits.first; k <= digits.last; ++k) product[k] = sum[k];
    }
};

/// Writes the eleven digits of start + a·b. It reads all of `start` before it writes.
template <class Curve, class Sum, class A, class V, std::size_t Sources, class Fn>
DODECA_INLINE void multiply_halves(V* product, const Start<Fn>& start, A a,
                                   const std::array<const V*, Sources>& b) {
    HalfProduct<Sum, A, V, Sources> half{{}, {}, a, b, 0};
    if constexpr (has_sixes<Curve>) {
        // Up to digit 6, the digit is 6·(the terms with i, j > 0) + a₀·bₖ + aₖ·b₀. Taken in that
        // order, the sixes cost five operations in all.
        half.begin(start, {7, 10});
        DODECA_UNROLL
        for (int t = 0; t < Sum::terms; ++t) half.add_block(t, {1, 5}, {1, 5});
        DODECA_UNROLL
        for (int k = 2; k <= 6; ++k) {
            half.sum[k] =
                k < start.length ? start.digit(k) + 6 * half.sum[k] : scaled<6>(half.sum[k]);
        }
        half.begin(start, {0, 1});
        half.store(product, {6, 10});
        DODECA_UNROLL
        for (int t = Sum::terms - 1; t >= 0; --t) half.add_border(t);
        half.store(product, {0, 5});
    } else {
        // Sixteen registers hold eleven sums and three digits of b, but not six.
        half.begin(start, {0, 10});
        DODECA_UNROLL
        for (int t = 0; t < Sum::terms; ++t) {
            half.add_block(t, {0, 5}, {0, 2});
            half.add_block(t, {0, 5}, {3, 5});
        }
        half.store(product, {0, 10});
    }
}

}  // namespace dodeca::poly
