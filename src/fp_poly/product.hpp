// The product of two elements, as polynomials: twelve digits times twelve make 23.
//
// Let y be the weight of digit 6. An element is a₀ + a₁·y, where both halves have six digits, and
//
//   a·b = a₀b₀ + (a₀b₁ + a₁b₀)·y + a₁b₁·y²
//       = (a₀b₀ + a₁b₁·y)(1 + y) + (a₀ − a₁)(b₁ − b₀)·y     (Karatsuba).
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

/// x₀ − x₁ if `First` is 0, and x₁ − x₀ if it is 6.
template <int First, class V>
DODECA_INLINE std::array<V, 6> gap(const Digits<V>& x) {
    return each_digit<6>([&](int k) DODECA_FLATTEN { return x[First + k] - x[6 - First + k]; });
}

/// Digit k + 6 of g·(1 + y), for g = a₀b₀ + a₁b₁·y. h has digits 0 to 5 of g in place, and the
/// others six places up, which is where the product wants digits 11 to 16.
template <class V>
DODECA_INLINE V outer_digit(const WideDigits<V>& h, int k) {
    return h[k < 6 ? k : k + 6] + h[k + 12];
}

/// Karatsuba's method. Each product of halves starts from what it would be added to.
template <class Curve, class Sum, class V, class A, class... B>
DODECA_INLINE void karatsuba_in_line(WideDigits<V>& h, const A& a, const B&... b) {
    if constexpr (Sum::terms > 1) {  // A loop, to spare the instruction cache.
        for (int first = 0; first < 12; first += 6) {
            multiply_halves<Curve, Sum>(&h[2 * first], start_at(&h[6], 0), &a[first],
                                        std::array{&b[first]...});
        }
        DODECA_UNROLL
        for (int k = 0; k < 5; ++k) h[k + 12] = h[k + 12] + h[k + 6];
    } else {
        multiply_halves<Curve, Sum>(h.data(), start_at(&h[6], 0), a.data(),
                                    std::array{b.data()...});
        multiply_halves<Curve, Sum>(&h[12], start_at(&h[6], 5), &a[6], std::array{&b[6]...});
    }
    const auto a_gap = gap<0>(a);
    const std::array<std::array<V, 6>, sizeof...(B)> b_gaps{gap<6>(b)...};
    spare_registers<V>(a_gap);
    spare_registers<V>(b_gaps);
    const Start outer{11, [&](int k) DODECA_FLATTEN { return outer_digit(h, k); }};
    multiply_halves<Curve, Sum>(
        &h[6], outer, a_gap.data(),
        each_digit<sizeof...(B)>([&](int n) DODECA_FLATTEN { return b_gaps[n].data(); }));
}

/// Writes a·b for halves, plus the `Length` digits at `start`. The three or four that make a
/// product share this code, which keeps a whole formula within the CPU's cache of decoded
/// instructions.
template <class Curve, class Sum, int Length = 11, class V, class A, class... B>
DODECA_ORDERED_KERNEL void add_halves(V* product, const V* start, A a, B... b) {
    multiply_halves<Curve, Sum>(product, start_at(start, Length), a, std::array{b...});
}

/// An operand of Karatsuba's method: where its halves are, and their difference.
template <class Pointer>
struct Thirds {
    Pointer low, high, gap;
};

template <class V>
DODECA_INLINE Thirds<const V*> thirds(const Digits<V>& x, const std::array<V, 6>& gap) {
    return {x.data(), &x[6], gap.data()};
}

/// The same by calls. That pays for several terms, unless there are 32 registers to keep the
/// operands in.
template <class Curve, class Sum, class V, class A, class... B>
DODECA_INLINE void karatsuba_by_calls(WideDigits<V>& h, const A& a, const B&... b) {
    if constexpr (V::fused) {
        DODECA_UNROLL
        for (int k = 6; k < 17; ++k) h[k] = V::of(0);
        add_halves<Curve, Sum>(h.data(), &h[6], a.low, b.low...);
        add_halves<Curve, Sum>(&h[12], &h[6], a.high, b.high...);
        DODECA_UNROLL
        for (int k = 0; k < 11; ++k) h[k + 6] = outer_digit(h, k);
        add_halves<Curve, Sum>(&h[6], &h[6], a.gap, b.gap...);
    } else {  // Starting from zeros would cost additions.
        ElevenDigits<V> middle;
        add_halves<Curve, Sum, 0>(h.data(), h.data(), a.low, b.low...);
        add_halves<Curve, Sum, 0>(&h[12], h.data(), a.high, b.high...);
        add_halves<Curve, Sum, 0>(middle.data(), h.data(), a.gap, b.gap...);
        DODECA_UNROLL
        for (int k = 0; k < 5; ++k) h[k + 12] = h[k + 12] + h[k + 6];
        DODECA_UNROLL
        for (int k = 0; k < 11; ++k) h[k + 6] = outer_digit(h, k) + middle[k];
    }
}

/// Four products of halves.
template <class Curve, class Sum, class V, class A, class... B>
DODECA_INLINE void schoolbook_by_calls(WideDigits<V>& h, const A& a, const B&... b) {
    DODECA_UNROLL
    for (int k = 0; k < 23; ++k) h[k] = V::of(0);
    for (const int i : {0, 6}) {
        for (const int j : {0, 6}) add_halves<Curve, Sum>(&h[i + j], &h[i + j], &a[i], &b[j]...);
    }
}

/// The 23 digits of a·b, or of a `Sum` over b and `more`. Magnitudes m and n give mn units in each
/// term. Karatsuba's method saves a quarter of the multiplications. Its sums are no larger than
/// those of the result, but a single product of differences can be. So unless multiply-adds are
/// fused, it takes only `karatsuba_budget` units.
template <class Curve, class Sum, bool Karatsuba, class U, class V, class... More>
DODECA_ORDERED_KERNEL WideDigits<V> multiply(const Digits<U>& a, const Digits<V>& b,
                                             const More&... more) {
    WideDigits<V> h;
    if constexpr (!Karatsuba) {
        schoolbook_by_calls<Curve, Sum>(h, a, b, more...);
    } else if constexpr (Sum::terms == 1 || V::width == 8) {
        karatsuba_in_line<Curve, Sum>(h, a, b, more...);
    } else {
        karatsuba_by_calls<Curve, Sum>(h, thirds(a, gap<0>(a)), thirds(b, gap<6>(b)),
                                       thirds(more, gap<6>(more))...);
    }
    return h;
}

}  // namespace dodeca::poly
