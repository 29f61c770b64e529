// Constant powers in Fp.
//
// A power is a chain of products, each of which waits for the last. So it takes several elements
// at once, whose chains the CPU can overlap.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "field/integers.hpp"

namespace dodeca {

template <class R, std::size_t N>
using Several = std::array<Element<R>, N>;

/// A value within a chain of products, which a backend may reduce less than an element.
template <class R>
struct Link {
    Element<R> loose;

    DODECA_INLINE void operator*=(const Link& other) {
        if constexpr (R::offers.loose_products) {
            R::multiply_loosely(loose.digits, other.loose.digits);
        } else {
            loose = settle(loose * other.loose);
        }
    }
    DODECA_INLINE void square() {
        if constexpr (R::offers.loose_products) {
            R::square_loosely(loose.digits);
        } else {
            loose = settle(dodeca::square(loose));
        }
    }
    [[nodiscard]] Element<R> element() const {
        return R::offers.loose_products ? settle(loose * one<R>()) : loose;
    }
};

/// Each x to a constant power, by sliding windows.
template <class R, std::size_t N>
Several<R, N> fixed_powers(const Several<R, N>& x, const typename R::Curve::Integer& exponent) {
    constexpr unsigned width = 5;
    using Links = std::array<Link<R>, N>;
    const auto multiply = [](Links& a, const Links& b) DODECA_FLATTEN {
        for (std::size_t k = 0; k < N; ++k) a[k] *= b[k];
    };
    std::array<Links, 1U << (width - 1)> odd_powers;
    for (std::size_t k = 0; k < N; ++k) odd_powers[0][k] = {x[k]};
    Links power = odd_powers[0];
    for (Link<R>& a : power) a.square();
    for (std::size_t i = 1; i < odd_powers.size(); ++i) {
        multiply(odd_powers[i] = odd_powers[i - 1], power);
    }

    power.fill({one<R>()});
    for (unsigned left = length_vartime(exponent); left > 0;) {
        // A window is one zero, or else begins and ends with a one.
        unsigned count = bits_at(exponent, left - 1, 1) == 0 ? 1 : std::min(width, left);
        while (count > 1 && bits_at(exponent, left - count, 1) == 0) --count;
        left -= count;
        for (unsigned bit = 0; bit < count; ++bit) {
            for (Link<R>& a : power) a.square();
        }
        const std::uint64_t window = bits_at(exponent, left, count);
        if (window != 0) multiply(power, odd_powers[window / 2]);
    }
    Several<R, N> results;
    for (std::size_t k = 0; k < N; ++k) results[k] = power[k].element();
    return results;
}

}  // namespace dodeca
