// The product of digit polynomials.
//
// An element is low + high·6v⁶, where both halves have six digits with the weights 1, 6v, …, 6v⁵.
// In a dense ring the sixes fall away.
// A product of halves has eleven digits, which fit in registers beside their operands.
#pragma once

#include <array>
#include <cstddef>

#include "fp_poly/digits.hpp"
#include "lanes/linear.hpp"

namespace dodeca::poly {

// The functions here compute a sum Σₜ left(t, a)·right(t, b) with no reduction in between, which
// is how the lanes multiply in an extension field. A `Sum` describes it:
//   terms          how many values t takes
//   left(t, a)     the factor of term t, from a digit of a
//   source(t)      which of the operands b term t reads
//   right(t, b)    the other factor, from a digit of that operand

/// a·b, lane by lane.
struct Lanewise {
    static constexpr int terms = 1;
    template <class V>
    DODECA_INLINE static V left(int /*t*/, const V& a) {
        return a;
    }
    DODECA_INLINE static constexpr int source(int /*t*/) { return 0; }
    template <class V>
    DODECA_INLINE static V right(int /*t*/, const V& b) {
        return b;
    }
};

/// Eight lanes come with 32 registers, which hold all that a product needs.
template <class V, class T>
DODECA_INLINE void spare_registers(const T& x) {
    if constexpr (V::width < 8) keep_in_memory(x);
}

/// The eleven digits of the sum for one half of a and one half of each b, as they build up.
template <class Sum, class U, class V, std::size_t Sources>
struct HalfProduct {
    std::array<V, 11> sum;
    const U* a;
    std::array<const V*, Sources> b;
    unsigned begun;  ///< A bit for each digit of the sum.

    DODECA_INLINE V right(int t, int j) const { return Sum::right(t, b[Sum::source(t)][j]); }

    DODECA_INLINE void add(int k, const V& x, const V& y) {
        sum[k] = (begun >> k & 1U) != 0 ? mul_add(x, y, sum[k]) : x * y;
        begun |= 1U << k;
    }

    /// Digits `from` to `to` of b stay in registers while those of a stream past.
    DODECA_INLINE void add_block(int t, int first_row, int from, int to) {
        spare_registers<V>(*a);
        std::array<V, 6> pinned;
        DODECA_UNROLL
        for (int j = from; j <= to; ++j) pinned[j] = right(t, j);
        DODECA_UNROLL
        for (int i = first_row; i < 6; ++i) {
            const V x = Sum::left(t, a[i]);
            DODECA_UNROLL
            for (int j = from; j <= to; ++j) add(i + j, x, pinned[j]);
        }
    }
};

/// Writes those eleven digits.
template <class Curve, class Sum, class U, class V, std::size_t Sources>
DODECA_INLINE void multiply_halves(V* product, const U* a, const std::array<const V*, Sources>& b) {
    HalfProduct<Sum, U, V, Sources> half{{}, a, b, 0};
    if constexpr (has_sixes<Curve>) {
        // 6vⁱ·6vʲ is six times the weight of digit i + j up to digit 6, and equal to it above.
        // So the products without a digit 0 come first, and their sums are scaled once.
        DODECA_UNROLL
        for (int t = 0; t < Sum::terms; ++t) half.add_block(t, 1, 1, 5);
        DODECA_UNROLL
        for (int k = 2; k <= 6; ++k) half.sum[k] = scaled<6>(half.sum[k]);
        DODECA_UNROLL
        for (int k = 6; k < 11; ++k) product[k] = half.sum[k];
        DODECA_UNROLL
        for (int t = 0; t < Sum::terms; ++t) {
            half.add_block(t, 0, 0, 0);
            const V x = Sum::left(t, a[0]);
            DODECA_UNROLL
            for (int j = 1; j < 6; ++j) half.add(j, x, half.right(t, j));
        }
    } else {
        DODECA_UNROLL
        for (int t = 0; t < Sum::terms; ++t) {
            half.add_block(t, 0, 0, 2);
            half.add_block(t, 0, 3, 5);
        }
    }
    DODECA_UNROLL
    for (int k = 0; k < (has_sixes<Curve> ? 6 : 11); ++k) product[k] = half.sum[k];
}

template <class V>
DODECA_INLINE std::array<V, 6> sum_of_halves(const Digits<V>& x) {
    return each_digit<6>([&](int k) DODECA_FLATTEN { return x[k] + x[k + 6]; });
}

/// The 23 digits of the sum. Karatsuba's method saves a quarter of the multiplications, but its
/// middle product is larger than any digit of the result: see `karatsuba_budget`.
template <class Curve, class Sum, bool Karatsuba, class U, class V, class... More>
DODECA_ORDERED_KERNEL WideDigits<V> multiply(const Digits<U>& a, const Digits<V>& b,
                                             const More&... more) {
    const auto halves_of_b = [&](int first)
                                 DODECA_FLATTEN { return std::array{&b[first], &more[first]...}; };
    WideDigits<V> h;
    V* const low = h.data();
    V* const high = &h[12];
    if constexpr (Sum::terms > 1) {  // A loop, to spare the instruction cache.
        for (int first = 0; first < 12; first += 6) {
            multiply_halves<Curve, Sum>(&h[2 * first], &a[first], halves_of_b(first));
        }
    } else {
        multiply_halves<Curve, Sum>(low, a.data(), halves_of_b(0));
        multiply_halves<Curve, Sum>(high, &a[6], halves_of_b(6));
    }

    std::array<V, 11> middle;
    if constexpr (Karatsuba) {
        const auto a_sum = sum_of_halves(a);
        spare_registers<V>(a_sum);
        [&](const auto&... b_sum) DODECA_FLATTEN {
            (spare_registers<V>(b_sum), ...);
            multiply_halves<Curve, Sum>(middle.data(), a_sum.data(), std::array{b_sum.data()...});
        }(sum_of_halves(b), sum_of_halves(more)...);
        // Adds middle − low − high at digit 6. Two digits need the same difference.
        DODECA_UNROLL
        for (int k = 0; k < 5; ++k) {
            const V overlap = low[k + 6] - high[k];
            h[k + 6] = middle[k] - low[k] + overlap;
            h[k + 12] = middle[k + 6] - high[k + 6] - overlap;
        }
        h[11] = middle[5] - low[5] - high[5];
    } else {
        std::array<V, 11> other;
        multiply_halves<Curve, Sum>(other.data(), a.data(), halves_of_b(6));
        multiply_halves<Curve, Sum>(middle.data(), &a[6], halves_of_b(0));
        DODECA_UNROLL
        for (int k = 0; k < 11; ++k) {
            const V both = middle[k] + other[k];
            h[k + 6] = k == 5 ? both : h[k + 6] + both;
        }
    }
    return h;
}

}  // namespace dodeca::poly
