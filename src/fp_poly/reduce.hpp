// Degree and coefficient reduction. Algorithm numbers are those of the paper (see digits.hpp).
#pragma once

#include <cstdint>

#include "base/parameters.hpp"
#include "fp_poly/digits.hpp"
#include "lanes/linear.hpp"

namespace dodeca::poly {

/// Takes the nearest multiple of its radix out of digit k, and returns how many that was.
template <class Curve, class V, std::size_t N>
DODECA_INLINE V take_quotient(std::array<V, N>& h, int k) {
    const auto r = static_cast<double>(radix<Curve>(k));
    const V quotient = mul_add(h[k], V::of(1 / r), V::of(rounder)) - V::of(rounder);
    h[k] = mul_add(quotient, V::of(-r), h[k]);
    return quotient;
}

/// Carries from each of the digits K into the next.
template <class Curve, int... K, class V, std::size_t N>
DODECA_INLINE void carry(std::array<V, N>& h) {
    ((h[K + 1] = h[K + 1] + take_quotient<Curve>(h, K)), ...);
}

/// Adds x times the weight of digit 12 + row, in the digits from `first` up to `end`.
/// A backend with a faster way derives from the curve, and adds it there.
template <class Curve, class V>
DODECA_INLINE void fold_in(Digits<V>& h, int row, const V& x, int first = 0, int end = 12) {
    if constexpr (requires { Curve::fold_in(h, row, x, first, end); }) {
        Curve::fold_in(h, row, x, first, end);
    } else {
        DODECA_UNROLL
        for (int k = first; k < end; ++k) {
            const int factor = Curve::Ring::fold[row][k];
            if (factor != 0) h[k] = factor == -1 ? h[k] - x : h[k] + factor * x;
        }
    }
}

/// Carries out of digit 11, by taking away that many times p.
template <class Curve, class V>
DODECA_INLINE void carry_top(Digits<V>& h) {
    fold_in<Curve>(h, 0, take_quotient<Curve>(h, 11));
}

/// Algorithm 2: the remainder of the polynomial h modulo p.
template <class V>
DODECA_INLINE Digits<V> fold(const WideDigits<V>& h) {
    return {
        h[0] - h[12] - 2 * h[18] - 6 * h[21] + 6 * h[15],
        h[1] - h[13] - 2 * h[19] - h[22] + h[16],
        h[2] - h[14] - 2 * h[20] + h[17],
        h[3] - h[12] - h[18] - 8 * h[21] + 5 * h[15],
        h[4] - 6 * h[13] - 6 * h[19] - 8 * h[22] + 5 * h[16],
        h[5] - 6 * h[14] - 6 * h[20] + 5 * h[17],
        h[6] - 4 * h[12] - 3 * h[18] - 30 * h[21] + 18 * h[15],
        h[7] - 4 * h[13] - 3 * h[19] - 5 * h[22] + 3 * h[16],
        h[8] - 4 * h[14] - 3 * h[20] + 3 * h[17],
        h[9] - h[12] + h[18] - 9 * h[21] + 2 * h[15],
        h[10] - 6 * h[13] + 6 * h[19] - 9 * h[22] + 2 * h[16],
        h[11] - 6 * h[14] + 6 * h[20] + 2 * h[17],
    };
}

/// Algorithm 3. Takes digits up to nearly 2⁵³; returns magnitude 1.
template <class Curve, class V>
DODECA_INLINE void reduce_coefficients(Digits<V>& h) {
    carry<Curve, 1, 4, 7, 10, 2, 5, 8>(h);
    carry_top<Curve>(h);
    carry<Curve, 0, 3, 6, 9, 1, 4, 7, 10>(h);
}

/// In a dense ring a carry out of the top refills every digit, so it takes two. Only the two top
/// digits get their share here. Returns the multiple of digit 12 that the others are owed.
template <class Curve, class V>
DODECA_INLINE V carry_dense_top(Digits<V>& h) {
    const V first = take_quotient<Curve>(h, 11);
    fold_in<Curve>(h, 0, first, 10);
    carry<Curve, 10>(h);
    const V second = take_quotient<Curve>(h, 11);
    fold_in<Curve>(h, 0, second, 10);
    return first + second;
}

/// The rest of the coefficient reduction in a dense ring.
template <class Curve, class V>
DODECA_INLINE void carry_dense_rest(Digits<V>& h, const V& owed) {
    fold_in<Curve>(h, 0, owed, 0, 10);
    carry<Curve, 1, 4, 7, 2, 5, 8, 0, 3, 6, 9, 1, 4, 7, 10>(h);
}

/// Both reductions in a dense ring. Its table is as large as digits are, so every high digit is
/// carried before the fold. The top digits go first: their carries wait for each other, and the
/// fold of the other ten fills that time.
template <class Curve, class V>
DODECA_INLINE Digits<V> reduce_dense(const WideDigits<V>& product) {
    Digits<V> high;
    Digits<V> h;
    h[10] = product[10];
    h[11] = product[11];
    DODECA_UNROLL
    for (int row = 11; row >= 0; --row) {
        if (row > 0) {
            high[row - 1] = product[row + 11];
            const V quotient = take_quotient<Curve>(high, row - 1);
            high[row] = row == 11 ? quotient : high[row] + quotient;
        }
        fold_in<Curve>(h, row, high[row], 10);
    }
    keep_in_memory(high);
    const V owed = high[0] + carry_dense_top<Curve>(h);
    DODECA_UNROLL
    for (int k = 0; k < 10; ++k) h[k] = product[k];
    DODECA_UNROLL
    for (int row = 11; row > 0; --row) fold_in<Curve>(h, row, high[row], 0, 10);
    carry_dense_rest<Curve>(h, owed);
    return h;
}

/// The short reduction of §5.2. Takes a magnitude up to `short_limit`; returns magnitude 1.
template <class Curve, class V>
DODECA_ORDERED_KERNEL Digits<V> shorten(const Digits<V>& a) {
    Digits<V> h = each_digit<12>([&](int k) DODECA_FLATTEN { return a[k]; });
    carry_top<Curve>(h);
    carry<Curve, 1, 3, 5, 7, 9>(h);
    carry<Curve, 0, 2, 4, 6, 8, 10>(h);
    return each_digit<12>([&](int k) DODECA_FLATTEN { return h[k]; });
}

/// The cheapest plan under which the fold takes this many units.
template <class Curve>
consteval int plan_for(int units) {
    int plan = 0;
    while (Curve::Ring::plans.at(plan).units < units) ++plan;
    return plan;
}

/// Takes the units of the plan; returns magnitude 1. The fold multiplies high digits by as much
/// as 30, so the plan carries the worst of them first.
template <class Curve, int Plan, class V>
DODECA_ORDERED_KERNEL Digits<V> reduce(const WideDigits<V>& product) {
    Digits<V> result;
    if constexpr (Curve::Ring::is_dense) {
        result = reduce_dense<Curve>(product);
    } else {
        WideDigits<V> h = each_digit<23>([&](int k) DODECA_FLATTEN { return product[k]; });
        DODECA_UNROLL
        for (int k = 21; k >= 12; --k) {  // Downwards, so that no carry waits for another.
            constexpr std::uint32_t carries = Curve::Ring::plans[Plan].carries;
            if ((carries >> k & 1U) != 0) h[k + 1] = h[k + 1] + take_quotient<Curve>(h, k);
        }
        result = fold(h);
        reduce_coefficients<Curve>(result);
    }
    return each_digit<12>([&](int k) DODECA_FLATTEN { return result[k]; });
}

}  // namespace dodeca::poly
