// Products and inverses modulo the order r of a curve's groups, in constant time.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/divsteps.hpp"
#include "base/limbs.hpp"

namespace dodeca {

template <class Curve>
class ModuloR {
    static constexpr std::size_t size = (Curve::order_bits + 63) / 64;

    /// r, in the part that p has for the divsteps.
    struct Order {
        using Integer = Limbs<size>;
        static constexpr int bits = Curve::order_bits;
        static constexpr Integer p = resized<size>(Curve::r);
    };
    using Integer = typename Order::Integer;
    using Roomy = Limbs<size + 1>;  ///< It holds 2r, even where r fills its limbs.

    /// x modulo r, for x below 2r.
    static constexpr Integer least(const Roomy& x) {
        Roomy less_r = x;
        const Mask is_below_r = Mask::from_bit(subtract_from(less_r, resized<size + 1>(Order::p)));
        return resized<size>(select(is_below_r, x, less_r));
    }

    /// a·b/R for R = 2^(64·size), by Montgomery's reduction: multiples of r clear the low limbs.
    static constexpr Integer product_over_radix(const Integer& a, const Integer& b) {
        constexpr std::uint64_t minus_inverse = 0 - inverse_mod_word(Order::p[0]);
        auto sum = full_product(a, b);
        Roomy carries{};
        for (std::size_t k = 0; k < size; ++k) {
            carries[k] = add_row(&sum[k], Order::p, sum[k] * minus_inverse);
        }
        add_to(carries, slice<size, size + 1>(sum));
        return least(carries);
    }

    /// R² modulo r. Doublings reach 2^size·R, and six squarings over R make that 2^(64·size)·R.
    static constexpr Integer radix_squared() {
        Integer power{};
        power[size - 1] = 1;
        for (std::size_t bit = 0; bit < 64 + size; ++bit) {
            Roomy twice = resized<size + 1>(power);
            add_to(twice, resized<size + 1>(power));
            power = least(twice);
        }
        for (int step = 0; step < 6; ++step) power = product_over_radix(power, power);
        return power;
    }

   public:
    template <std::size_t N>
    static Limbs<N> multiply(const Limbs<N>& a, const Limbs<N>& b) {
        constexpr Integer factor = radix_squared();
        return resized<N>(
            product_over_radix(product_over_radix(resized<size>(a), resized<size>(b)), factor));
    }

    /// The inverse of 0 is 0.
    template <std::size_t N>
    static Limbs<N> invert(const Limbs<N>& a) {
        return resized<N>(Divsteps<Order>::invert(resized<size>(a)));
    }
};

}  // namespace dodeca
