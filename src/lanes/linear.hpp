// Shuffles, small multiples and rounding, on any lane type.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "base/compiler.hpp"

namespace dodeca {

/// Doubles near 1.5·2⁵² are one apart, so adding this and taking it away rounds to an integer.
inline constexpr double rounder = 0x1.8p52;

/// Picks lanes of x by number. The result has as many lanes as there are numbers.
template <int... From, class V>
DODECA_INLINE auto shuffle(const V& x) {
    return x.template shuffle_with<From...>(x);
}

/// Picks lanes `First` and `Second` within each pair of lanes.
template <int First, int Second, class V>
DODECA_INLINE V shuffle_pairs(const V& x) {
    if constexpr (V::width == 2) {
        return shuffle<First, Second>(x);
    } else if constexpr (V::width == 4) {
        return shuffle<First, Second, First + 2, Second + 2>(x);
    } else {
        return shuffle<First, Second, First + 2, Second + 2,  //
                       First + 4, Second + 4, First + 6, Second + 6>(x);
    }
}

/// The vector whose lane k is lane `from(k)` of a and b together.
template <class V, class From>
DODECA_INLINE V rearranged(const V& a, const V& b, From /*from*/) {
    return [&]<int... K>(std::integer_sequence<int, K...>) DODECA_FLATTEN {
        return a.template shuffle_with<From{}(K)...>(b);
    }(std::make_integer_sequence<int, V::width>{});
}

/// (a₀, b₀, a₂, b₂, …).
template <class V>
DODECA_INLINE V even_lanes(const V& a, const V& b) {
    return rearranged(a, b, [](int k) { return k % 2 == 0 ? k : V::width + k - 1; });
}

/// (a₁, b₁, a₃, b₃, …).
template <class V>
DODECA_INLINE V odd_lanes(const V& a, const V& b) {
    return rearranged(a, b, [](int k) { return k % 2 == 0 ? k + 1 : V::width + k; });
}

/// Adds neighbouring pairs of lanes. The sums of a fill the first half, and those of b the second.
template <class V>
DODECA_INLINE V sums_of_neighbours(const V& a, const V& b) {
    return rearranged(a, b, [](int k) { return k / 2 * 4 + k % 2; }) +
           rearranged(a, b, [](int k) { return k / 2 * 4 + k % 2 + 2; });
}

/// For each vector the sum of its pairs of lanes, end to end. The last vector may have more.
template <class V, std::size_t N, int Pairs = V::width / 2>
DODECA_INLINE auto sums_of_pairs(const std::array<V, N>& all) {
    if constexpr (Pairs == 1) {
        return all;
    } else {
        std::array<V, (N + 1) / 2> halved;
        DODECA_UNROLL
        for (std::size_t k = 0; k < N; k += 2) {
            halved[k / 2] = sums_of_neighbours(all[k], all[k + 1 < N ? k + 1 : k]);
        }
        return sums_of_pairs<V, (N + 1) / 2, Pairs / 2>(halved);
    }
}

/// Multiplies lanes by small constants, repeated to fill the vector.
template <int... Factors, class V>
DODECA_INLINE V scaled(const V& x) {
    if constexpr (((Factors == 1) && ...)) {
        return x;
    } else if constexpr (((Factors == 1 || Factors == -1) && ...)) {
        return x.template with_signs<Factors...>();
    } else if constexpr (((Factors == 2) && ...)) {
        return x + x;
    } else {
        return x * V::of(Factors...);
    }
}

/// `k * x` waits for the sum that it is part of, so that `y + k * x` is one multiply-add.
template <class V>
struct Multiple {
    int factor;
    const V& value;

    DODECA_INLINE friend V operator+(const V& y, const Multiple& m) {
        return mul_add(m.value, V::of(m.factor), y);
    }
    DODECA_INLINE friend V operator-(const V& y, const Multiple& m) {
        return mul_add(m.value, V::of(-m.factor), y);
    }
};

template <class V>
    requires(V::width > 0)
DODECA_INLINE Multiple<V> operator*(int factor, const V& value) {
    return {factor, value};
}

}  // namespace dodeca
