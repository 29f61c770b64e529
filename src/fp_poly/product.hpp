// The product of two elements, as polynomials: twelve digits times twelve make 23.
//
// Let y be the weight of digit 6. An element is a₀ + a₁·y, where both halves have six digits, and
//
//   a·b = a₀b₀ + (a₀b₁ + a₁b₀)·y + a₁b₁·y²
//       = a₀b₀ + ((a₀ + a₁)(b₀ + b₁) − a₀b₀ − a₁b₁)·y + a₁b₁·y²     (Karatsuba).
//
// A product of halves has eleven digits, which fit in registers where 23 would not: see
// half_product.hpp. The three coefficients start at digits 0, 6 and 12, so they overlap.
#pragma once

#include <array>

#include "fp_poly/digits.hpp"
#include "fp_poly/half_product.hpp"

namespace dodeca::poly {

// In an extension field each lane needs a sum of products, such as re(a)·b + im(a)·(i·b). The
// formulas above hold for any such sum Σₜ left(t, a)·right(t, b), since it is bilinear, and its
// terms can share one set of digits. So every product here takes a `Sum`, which has
//   terms          how many values t takes
//   left(t, a)     the factor of term t, from a digit of a
//   source(t)      which of the operands b term t reads
//   right(t, b)    the other factor, from a digit of that operand

/// The `Sum` with one term: a·b, lane by lane.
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

/// Sets h to a₀b₀ + a₁b₁·y². Digit 11 lies between the two, and is left unwritten.
template <class Curve, class Sum, class V, class A, class... B>
DODECA_INLINE void set_outer_terms(WideDigits<V>& h, const A& a, const B&... b) {
    if constexpr (Sum::terms > 1) {  // A loop, to spare the instruction cache.
        for (int first = 0; first < 12; first += 6) {
            multiply_halves<Curve, Sum>(&h[2 * first], &a[first], std::array{&b[first]...});
        }
    } else {
        multiply_halves<Curve, Sum>(h.data(), a.data(), std::array{b.data()...});
        multiply_halves<Curve, Sum>(&h[12], &a[6], std::array{&b[6]...});
    }
}

/// Adds (a₀b₁ + a₁b₀)·y to the outer terms.
template <class Curve, class Sum, class V, class A, class... B>
DODECA_INLINE void add_schoolbook_middle(WideDigits<V>& h, const A& a, const B&... b) {
    ElevenDigits<V> a1_b0;
    ElevenDigits<V> a0_b1;
    multiply_halves<Curve, Sum>(a0_b1.data(), a.data(), std::array{&b[6]...});
    multiply_halves<Curve, Sum>(a1_b0.data(), &a[6], std::array{b.data()...});
    DODECA_UNROLL
    for (int k = 0; k < 11; ++k) {
        const V middle = a1_b0[k] + a0_b1[k];
        h[k + 6] = k + 6 == 11 ? middle : h[k + 6] + middle;
    }
}

/// x₀ + x₁.
template <class V>
DODECA_INLINE std::array<V, 6> sum_of_halves(const Digits<V>& x) {
    return each_digit<6>([&](int k) DODECA_FLATTEN { return x[k] + x[k + 6]; });
}

/// Adds ((a₀ + a₁)(b₀ + b₁) − a₀b₀ − a₁b₁)·y to the outer terms, given the two sums.
template <class Curve, class Sum, class V, class A, class... B>
DODECA_INLINE void add_karatsuba_middle(WideDigits<V>& h, const A& a_sum, const B&... b_sum) {
    (spare_registers<V>(b_sum), ...);
    ElevenDigits<V> of_sums;
    multiply_halves<Curve, Sum>(of_sums.data(), a_sum.data(), std::array{b_sum.data()...});

    // Digit k + 6 holds a0_b0[k + 6] and loses a1_b1[k]. In digit k + 12 they change places, so one
    // difference serves both.
    const V* const a0_b0 = h.data();
    const V* const a1_b1 = &h[12];
    DODECA_UNROLL
    for (int k = 0; k < 5; ++k) {
        const V overlap = a0_b0[k + 6] - a1_b1[k];
        h[k + 6] = of_sums[k] - a0_b0[k] + overlap;
        h[k + 12] = of_sums[k + 6] - a1_b1[k + 6] - overlap;
    }
    h[11] = of_sums[5] - a0_b0[5] - a1_b1[5];
}

/// The 23 digits of a·b, or of a `Sum` over b and `more`. Magnitudes m and n give mn units in each
/// term. Karatsuba's method saves a quarter of the multiplications, but its product of sums is
/// larger than any digit of the result: it takes only `karatsuba_budget` units.
template <class Curve, class Sum, bool Karatsuba, class U, class V, class... More>
DODECA_ORDERED_KERNEL WideDigits<V> multiply(const Digits<U>& a, const Digits<V>& b,
                                             const More&... more) {
    WideDigits<V> h;
    set_outer_terms<Curve, Sum>(h, a, b, more...);
    if constexpr (Karatsuba) {
        const auto a_sum = sum_of_halves(a);
        spare_registers<V>(a_sum);
        add_karatsuba_middle<Curve, Sum>(h, a_sum, sum_of_halves(b), sum_of_halves(more)...);
    } else {
        add_schoolbook_middle<Curve, Sum>(h, a, b, more...);
    }
    return h;
}

}  // namespace dodeca::poly
