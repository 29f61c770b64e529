// Arithmetic modulo p on 64-bit limbs, in plain C++. Each function of `PortableWords` has a twin
// in assembly, in the faster integer backends.
//
// An element x is the n limbs of x·R mod p, in [0, p). A wide value is a signed sum of products of
// elements, in 2n + 1 limbs of two's complement, so that sums of products need no correction. To
// reduce those, R = 2^(64(n + 1)) is one limb longer than is usual for Montgomery's method.
#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>

#include "base/limbs.hpp"

namespace dodeca::mont {

/// A wide value lies within ±2^room_bits·p².
inline constexpr unsigned room_bits = 24;

template <class Curve>
struct Layout {
    using Narrow = typename Curve::Integer;
    static constexpr std::size_t n = std::tuple_size_v<Narrow>;
    using Wide = Limbs<2 * n + 1>;
    static constexpr bool has_loose_products = false;
};

template <class Curve>
struct PortableWords : Layout<Curve> {
    using Layout<Curve>::n;
    using typename Layout<Curve>::Narrow;
    using typename Layout<Curve>::Wide;

    DODECA_PROVED_KERNEL static constexpr Narrow add(const Narrow& a, const Narrow& b) {
        Narrow sum = a;
        const std::uint64_t carry = add_to(sum, b);
        return below_p(sum, carry);
    }
    DODECA_PROVED_KERNEL static constexpr Narrow sub(const Narrow& a, const Narrow& b) {
        Narrow difference = a;
        const Mask negative = Mask::from_bit(subtract_from(difference, b));
        add_to(difference, select(negative, Curve::p, Narrow{}));
        return difference;
    }

    DODECA_PROVED_KERNEL static constexpr Wide add(const Wide& a, const Wide& b) {
        Wide sum = a;
        add_to(sum, b);
        return sum;
    }
    DODECA_PROVED_KERNEL static constexpr Wide sub(const Wide& a, const Wide& b) {
        Wide difference = a;
        subtract_from(difference, b);
        return difference;
    }
    DODECA_PROVED_KERNEL static constexpr Wide scale(const Wide& a, std::uint64_t factor) {
        Wide product{};
        add_row(product.data(), a, factor);
        return product;
    }

    DODECA_PROVED_KERNEL static constexpr Wide mul(const Narrow& a, const Narrow& b) {
        Wide product{};
        DODECA_UNROLL
        for (std::size_t k = 0; k < n; ++k) product[k + n] = add_row(&product[k], a, b[k]);
        return product;
    }

    /// t/R mod p.
    DODECA_PROVED_KERNEL static constexpr Narrow reduce(const Wide& t) {
        // The low half first, which stays at most p.
        Narrow x = resized<n>(t);
        DODECA_UNROLL
        for (std::size_t k = 0; k < n; ++k) x = divide_by_word(x);

        // 2^room_bits·p makes the high half positive, and leaves the sum below 2^(room_bits + 2)·p.
        Limbs<n + 1> sum{};
        add_row(sum.data(), resized<n + 1>(Curve::p), std::uint64_t{1} << room_bits);
        add_to(sum, slice<n, n + 1>(t));
        add_to(sum, resized<n + 1>(x));

        // One more round brings that below (1 + 2⁻³⁸)·p.
        x = divide_by_word(resized<n>(sum));
        x[n - 1] += sum[n];
        return below_p(x, 0);
    }

   private:
    static_assert(Curve::p[n - 1] < 0xffff'0000'0000'0000, "a little over p must fit in n limbs");

    /// (x + m·p)/2⁶⁴, with the m below 2⁶⁴ that makes the division exact.
    DODECA_INLINE static constexpr Narrow divide_by_word(const Narrow& x) {
        constexpr std::uint64_t minus_inverse = 0 - inverse_mod_word(Curve::p[0]);
        Limbs<n + 1> sum = resized<n + 1>(x);
        sum[n] = add_row(sum.data(), Curve::p, x[0] * minus_inverse);
        return slice<1, n>(sum);
    }

    /// Takes x + carry·2^(64n) below 2p.
    DODECA_INLINE static constexpr Narrow below_p(const Narrow& x, std::uint64_t carry) {
        Narrow less_p = x;
        const std::uint64_t borrow = subtract_from(less_p, Curve::p);
        return select(Mask::from_bit(borrow & ~carry), x, less_p);
    }
};

}  // namespace dodeca::mont
