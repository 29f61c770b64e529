// Shuffles and small multiples, on any lane type.
#pragma once

#include "base/compiler.hpp"

namespace dodeca {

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
