// The digit products of Fp2, in 32 registers of two lanes: real part, then imaginary part.
// Each goes row by row: one operand stays in registers, and the digits of the other stream past.
#pragma once

#include <array>

#include "fp_poly/kernels.hpp"
#include "simd_neon/lanes.hpp"

namespace dodeca::neon {

using poly::Digits;
using poly::WideDigits;

/// Whether the product of digits i and j counts six times in digit i + j.
template <class Curve>
DODECA_INLINE constexpr bool needs_six(int i, int j) {
    if constexpr (poly::has_sixes<Curve>) {
        return i % 6 != 0 && j % 6 != 0 && i % 6 + j % 6 <= 6;
    } else {
        return false;
    }
}

/// Adds the product of two halves, with the six digits `a(i)` and `b(j)`, to the eleven digits at
/// `sum`. Only the first `Filled` of those hold a value so far.
/// As a·b = re(a)·b + im(a)·(i·b), it takes 72 multiply-adds by a lane of a.
template <class Curve, int Filled, class V, class A, class B>
DODECA_INLINE void add_product_of_halves(V* sum, A a, B b) {
    const auto plain = poly::each_digit<6>(a);
    const auto sixfold = poly::each_digit<6>([&](int i) DODECA_FLATTEN {
        return needs_six<Curve>(i, 1) ? scaled<6>(plain[i]) : plain[i];
    });
    DODECA_UNROLL
    for (int j = 0; j < 6; ++j) {
        const V b_j = b(j);
        const V turned = poly::times_i<Curve>(b_j);
        DODECA_UNROLL
        for (int i = 0; i < 6; ++i) {
            const V a_i = needs_six<Curve>(i, j) ? V{sixfold[i]} : V{plain[i]};
            const bool opens = i + j >= Filled && (j == 0 || i == 5);
            sum[i + j] = opens ? dot(b_j, turned, a_i) : dot_add(b_j, turned, a_i, sum[i + j]);
        }
    }
}

template <class V>
DODECA_INLINE auto low_half(const Digits<V>& x) {
    return [&x](int k) DODECA_FLATTEN { return x[k]; };
}
template <class V>
DODECA_INLINE auto high_half(const Digits<V>& x) {
    return [&x](int k) DODECA_FLATTEN { return x[k + 6]; };
}
template <class V>
DODECA_INLINE auto both_halves(const Digits<V>& x) {
    return [&x](int k) DODECA_FLATTEN { return x[k] + x[k + 6]; };
}

/// Writes digits of h from `First` up, which frees their registers.
template <int First, int Count, class V>
DODECA_INLINE void store(WideDigits<V>& h, const V* digits) {
    DODECA_UNROLL
    for (int k = 0; k < Count; ++k) h[First + k] = digits[k];
    keep_in_memory(h);
}

/// a·b in Fp2, in 288 multiply-adds. The registers hold a and twelve sums.
template <class Curve, class V>
DODECA_ORDERED_KERNEL WideDigits<V> schoolbook(const Digits<V>& a, const Digits<V>& b) {
    const auto pinned = poly::each_digit<12>([&](int i) DODECA_FLATTEN { return a[i]; });
    WideDigits<V> h;
    WideDigits<V> sum;
    const auto add_terms = [&](int j, bool sixfold, const V& x, const V& y) DODECA_FLATTEN {
        DODECA_UNROLL
        for (int i = 0; i < 12; ++i) {
            if (needs_six<Curve>(i, j) != sixfold) continue;
            const int k = i + j;
            sum[k] = j == 0 || i == 11 ? dot(x, y, pinned[i]) : dot_add(x, y, pinned[i], sum[k]);
        }
    };
    DODECA_UNROLL
    for (int j = 0; j < 12; ++j) {
        const V b_j = b[j];
        const V turned = poly::times_i<Curve>(b_j);
        add_terms(j, false, b_j, turned);
        if (needs_six<Curve>(1, j)) add_terms(j, true, scaled<6>(b_j), scaled<6>(turned));
        h[j] = sum[j];
    }
    store<12, 11>(h, &sum[12]);
    return h;
}

/// The same from three products of halves, for operands within `karatsuba_budget`.
template <class Curve, class V>
DODECA_ORDERED_KERNEL WideDigits<V> karatsuba(const Digits<V>& a, const Digits<V>& b) {
    WideDigits<V> h;
    std::array<V, 11> low;
    add_product_of_halves<Curve, 0>(low.data(), low_half(a), low_half(b));
    store<0, 6>(h, low.data());

    std::array<V, 11> high;
    add_product_of_halves<Curve, 0>(high.data(), high_half(a), high_half(b));
    store<17, 6>(h, &high[5]);

    // Digits 6 to 16 start as their share of low and high, less the whole of both.
    std::array<V, 11> middle;
    DODECA_UNROLL
    for (int k = 0; k < 5; ++k) {
        const V overlap = low[k + 6] - high[k];
        middle[k] = overlap - h[k];
        middle[k + 6] = scaled<-1>(overlap + high[k + 6]);
    }
    middle[5] = scaled<-1>(h[5] + high[5]);
    add_product_of_halves<Curve, 11>(middle.data(), both_halves(a), both_halves(b));
    store<6, 11>(h, middle.data());
    return h;
}

/// a·b lane by lane, in 144 multiply-adds. With one term to a product, Karatsuba's additions would
/// cost what it saves. The registers hold a and twelve sums. `finish` maps each digit of the
/// result.
template <class Curve, class V, class Stream, class Finish>
DODECA_INLINE WideDigits<V> multiply_lanewise(const Digits<V>& a, Stream b, Finish finish) {
    WideDigits<V> h;
    WideDigits<V> sum;
    DODECA_UNROLL
    for (int j = 0; j < 12; ++j) {
        const V b_j = b(j);
        const V six_b = needs_six<Curve>(1, j) ? scaled<6>(b_j) : b_j;
        DODECA_UNROLL
        for (int i = 0; i < 12; ++i) {
            const V y = needs_six<Curve>(i, j) ? V{six_b} : V{b_j};
            const int k = i + j;
            sum[k] = j == 0 || i == 11 ? a[i] * y : mul_add(a[i], y, sum[k]);
            if (j == 11 || i == 0) h[k] = finish(sum[k]);
        }
    }
    return h;
}

/// One product gives ((re + im)(re + i²·im), 2·im·re). Its first lane has (1 + i²)·re·im too much.
template <class Curve, class V>
DODECA_KERNEL WideDigits<V> square(const Digits<V>& a) {
    constexpr int excess = (1 + Curve::i_squared) / 2;
    static_assert(Curve::i_squared % 2 != 0);
    return multiply_lanewise<Curve>(
        poly::map_digits([](const V& x) DODECA_FLATTEN { return mul_add_lane<1>(V::of(1), x, x); },
                         a),
        [&](int j) DODECA_FLATTEN {
            keep_in_memory(a);
            return mul_add_lane<1>(V::of(Curve::i_squared, 0), a[j], V::broadcast(a[j][0]));
        },
        [](const V& x)
            DODECA_FLATTEN { return excess == 0 ? x : mul_add_lane<1>(V::of(-excess, 0), x, x); });
}

/// a·b for b in Fp.
template <class Curve, class V, class Part>
DODECA_KERNEL WideDigits<V> multiply_by_base(const Digits<V>& a, const Digits<Part>& b) {
    return multiply_lanewise<Curve>(
        poly::each_digit<12>([&](int i) DODECA_FLATTEN { return a[i]; }),
        [&](int j) DODECA_FLATTEN { return V::broadcast(b[j][0]); },
        [](const V& x) DODECA_FLATTEN { return x; });
}

}  // namespace dodeca::neon
