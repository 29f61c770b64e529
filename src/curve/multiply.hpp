// Constant-time scalar multiplication, in G1, G2 and (as a power) GT.
#pragma once

#include <array>
#include <cstdint>

#include "curve/point.hpp"
#include "integer/limbs.hpp"

namespace dodeca {

/// k times `base`, for k below 2^order_bits, by fixed windows. Every entry of the table is read
/// for every window.
template <class Curve, class T, class Add, class Double>
T windowed_multiple(const T& base, const typename Curve::Integer& k, const T& identity, Add add,
                    Double twice) {
    constexpr unsigned width = 4;
    std::array<T, 1U << width> table;
    table[0] = identity;
    table[1] = base;
    for (unsigned i = 2; i < table.size(); ++i) {
        table[i] = i % 2 == 0 ? twice(table[i / 2]) : add(table[i - 1], base);
    }
    const auto look_up = [&](unsigned window) {
        const std::uint64_t digit = bits_at(k, window * width, width);
        T entry = identity;
        for (unsigned i = 1; i < table.size(); ++i) {
            entry = select(Mask::if_zero(digit ^ i), table[i], entry);
        }
        return entry;
    };

    unsigned window = (Curve::order_bits - 1) / width;
    T sum = look_up(window);
    while (window-- > 0) {
        for (unsigned bit = 0; bit < width; ++bit) sum = twice(sum);
        sum = add(sum, look_up(window));
    }
    return sum;
}

template <class R>
DODECA_KERNEL Point<R> multiple(const Point<R>& point, const typename R::Curve::Integer& k) {
    return windowed_multiple<typename R::Curve>(
        point, k, infinity<R>(), [](const Point<R>& a, const Point<R>& b) { return a + b; },
        [](const Point<R>& a) { return doubled(a); });
}

/// Whether a point of the curve has order r or 1.
template <class R>
Mask is_in_subgroup(const Affine<R>& a) {
    if constexpr (R::degree == 1 && !R::Curve::g1_has_cofactor) {
        return Mask::from_bit(1);
    } else {
        return is_zero(multiple(projective(a), R::Curve::r).z);
    }
}

}  // namespace dodeca
