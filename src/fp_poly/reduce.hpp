// Degree and coefficient reduction. Algorithm numbers are those of the paper (see digits.hpp).
//
// The table of the fold and the schedules of carries are those of the curve's `Ring`, which
// tools/constants/ring.py states. docs/representation.md works through a reduction.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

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

/// How `fold_in` reads the table. A backend with a faster way derives a type from the curve, and
/// specialises this for it. A specialisation inherits nothing, so it cannot fall back by mistake.
template <class Curve>
struct FoldTable {
    template <class V>
    DODECA_INLINE static void add_row(Digits<V>& h, int row, const V& x, int first, int end) {
        DODECA_UNROLL
        for (int k = first; k < end; ++k) {
            const int factor = Curve::Ring::fold[row][k];
            if (factor != 0) h[k] = factor == -1 ? h[k] - x : h[k] + factor * x;
        }
    }
};

/// Adds x times the weight of digit 12 + row, in the digits from `first` up to `end`.
template <class Curve, class V>
DODECA_INLINE void fold_in(Digits<V>& h, int row, const V& x, int first = 0, int end = 12) {
    FoldTable<Curve>::add_row(h, row, x, first, end);
}

/// Carries from digit K into the next, or out of digit 11 by taking away that many times p.
template <class Curve, int K, class V>
DODECA_INLINE void carry_from(Digits<V>& h) {
    if constexpr (K == 11) {
        fold_in<Curve>(h, 0, take_quotient<Curve>(h, K));
    } else {
        h[K + 1] = h[K + 1] + take_quotient<Curve>(h, K);
    }
}

/// Carries from each digit of the schedule in turn. The schedule is a reference, because GCC 12
/// can mistake one array for another when their values are template arguments.
template <class Curve, const auto& Schedule, class V>
DODECA_INLINE void carry(Digits<V>& h) {
    [&]<std::size_t... Step>(std::index_sequence<Step...>) DODECA_FLATTEN {
        (carry_from<Curve, Schedule[Step]>(h), ...);
    }(std::make_index_sequence<Schedule.size()>{});
}

/// Adds Factor·x to y.
template <int Factor, class V>
DODECA_INLINE void add_multiple(V& y, const V& x) {
    if constexpr (Factor == 1) {
        y = y + x;
    } else if constexpr (Factor == -1) {
        y = y - x;
    } else if constexpr (Factor != 0) {
        y = y + Factor * x;
    }
}

/// h[K] + Σ fold[row][K]·h[12 + row], over the rows in the order given. At most four factors are
/// not zero.
template <class Curve, int K, int... Row, class V>
DODECA_INLINE V folded_digit(const WideDigits<V>& h) {
    static_assert(((1U << Row) + ...) == (1U << Curve::Ring::fold.size()) - 1, "a row is missing");
    V sum = h[K];
    (add_multiple<Curve::Ring::fold[Row][K]>(sum, h[12 + Row]), ...);
    return sum;
}

/// Algorithm 2: the remainder of the polynomial h modulo p, in a sparse ring. Digit 15 is the first
/// that plans carry, so rows 3 to 5 come last, to give that carry time.
template <class Curve, class V>
DODECA_INLINE Digits<V> fold(const WideDigits<V>& h) {
    return [&]<int... K>(std::integer_sequence<int, K...>) DODECA_FLATTEN {
        return Digits<V>{folded_digit<Curve, K, 0, 1, 2, 6, 7, 8, 9, 10, 3, 4, 5>(h)...};
    }(std::make_integer_sequence<int, 12>{});
}

/// Algorithm 3, in a sparse ring. Takes digits up to nearly 2⁵³; returns magnitude 1.
template <class Curve, class V>
DODECA_INLINE void reduce_coefficients(Digits<V>& h) {
    static_assert(Curve::Ring::top_carries.empty());
    carry<Curve, Curve::Ring::carries>(h);
}

/// The carries among the two top digits of a dense ring. Only those two get their share of a carry
/// out of the top here. Returns the multiple of digit 12 that the others are owed.
template <class Curve, class V>
DODECA_INLINE V carry_dense_top(Digits<V>& h) {
    constexpr const auto& schedule = Curve::Ring::top_carries;
    static_assert(schedule.size() == 3 && schedule[0] == 11 && schedule[2] == 11,
                  "two carries leave the top, with one between them");
    const V first = take_quotient<Curve>(h, schedule[0]);
    fold_in<Curve>(h, 0, first, 10);
    carry_from<Curve, schedule[1]>(h);
    const V second = take_quotient<Curve>(h, schedule[2]);
    fold_in<Curve>(h, 0, second, 10);
    return first + second;
}

/// The rest of the coefficient reduction in a dense ring.
template <class Curve, class V>
DODECA_INLINE void carry_dense_rest(Digits<V>& h, const V& owed) {
    fold_in<Curve>(h, 0, owed, 0, 10);
    carry<Curve, Curve::Ring::carries>(h);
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
    carry<Curve, Curve::Ring::short_carries>(h);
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
        result = fold<Curve>(h);
        reduce_coefficients<Curve>(result);
    }
    return each_digit<12>([&](int k) DODECA_FLATTEN { return result[k]; });
}

}  // namespace dodeca::poly
