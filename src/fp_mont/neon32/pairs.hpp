// Two products, or two Montgomery reductions, in the two lanes of NEON's 32 × 32 → 64-bit
// multiply-add.
//
// NEON has no carry flag. So limbs are cut into digits of 29 bits on the way in, whose products
// add up in 64 bits with no carry at all, and are put together again on the way out.
#pragma once

#include <arm_neon.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "fp_mont/neon32/carries.hpp"
#include "fp_mont/words.hpp"
#include "kernel/quadratic.hpp"

// DODECA_UNROLL stops short of the 47 columns of the largest reduction.
#define DODECA_UNROLL_COLUMNS _Pragma("GCC unroll 64")

namespace dodeca::mont::neon32 {

template <class Curve>
class Pairs : Layout<Curve> {
    using Layout<Curve>::n;
    using typename Layout<Curve>::Narrow;
    using typename Layout<Curve>::Wide;

    static constexpr int digit_bits = 29;
    static constexpr std::uint32_t digit_mask = (1U << digit_bits) - 1;
    static constexpr int size = (Curve::bits + digit_bits - 1) / digit_bits;
    static_assert(2 * size + 1 <= 1 << (64 - 2 * digit_bits), "a column and its carry must fit");

    using Digit = uint32x2_t;
    using Column = uint64x2_t;
    using Digits = std::array<Digit, size>;

   public:
    /// (a·c, b·d).
    DODECA_KERNEL static Quadratic<Wide> mul(const Narrow& a, const Narrow& b, const Narrow& c,
                                             const Narrow& d) {
        const Digits x = cut(a, b);
        const Digits y = cut(c, d);
        return product([&](Column sum, int i, int j)
                           DODECA_FLATTEN { return vmlal_u32(sum, x[i], y[j]); });
    }

    /// a.low·b + a.high·c, in each lane.
    DODECA_KERNEL static Quadratic<Wide> dot(const Quadratic<Narrow>& a, const Quadratic<Narrow>& b,
                                             const Narrow& c_low, const Narrow& c_high) {
        const Digits x = cut(a.low, a.high);
        const Digits y = cut(b.low, b.high);
        const Digits z = cut(c_low, c_high);
        return product([&](Column sum, int i, int j) DODECA_FLATTEN {
            return vmlal_lane_u32(vmlal_lane_u32(sum, y[j], x[i], 0), z[j], x[i], 1);
        });
    }

    /// (s/R, t/R) mod p.
    DODECA_KERNEL static Quadratic<Narrow> reduce(const Wide& s, const Wide& t) {
        // R is no whole number of digits, so the input is moved up to make it one.
        constexpr int rounds = (64 * (n + 1) + digit_bits - 1) / digit_bits;
        constexpr int lowest_bit = 64 * (n + 1) - rounds * digit_bits;
        constexpr auto minus_inverse =
            static_cast<std::uint32_t>(0 - inverse_mod_word(Curve::p[0]));
        const Wide first = made_positive(s);
        const Wide second = made_positive(t);

        // Column k of the input plus m·p, without the term of m[k].
        std::array<Digit, rounds> m;
        const auto add_column = [&](Column sum, int k) DODECA_FLATTEN {
            sum = vaddw_u32(sum, digit_at(first, second, lowest_bit + k * digit_bits));
            DODECA_UNROLL
            for (int j = size - 1; j > 0; --j) {
                if (j <= k && k - j < rounds) sum = add_multiple_of_p(sum, m[k - j], j);
            }
            return sum;
        };

        Column carry = vdupq_n_u64(0);
        DODECA_UNROLL
        for (int k = 0; k < rounds; ++k) {
            const Column sum = vaddq_u64(add_column(vdupq_n_u64(0), k), carry);
            m[k] = masked(vmul_n_u32(vmovn_u64(sum), minus_inverse));
            carry = vshrq_n_u64(add_multiple_of_p(sum, m[k], 0), digit_bits);
        }
        // The input is below 2^(room_bits + 1 − 64)·R·p, so this is below (1 + 2⁻³⁹)·p.
        const auto [low, high] = join<n, size>(
            carry, [&](Column sum, int k) DODECA_FLATTEN { return add_column(sum, rounds + k); });
        return {below_p<Curve>(low), below_p<Curve>(high)};
    }

   private:
    DODECA_INLINE static Digit masked(Digit x) { return vand_u32(x, vdup_n_u32(digit_mask)); }

    /// The digit of a, and that of b, from this bit up. Bits outside the limbs are zero.
    template <std::size_t N>
    DODECA_INLINE static Digit digit_at(const Limbs<N>& a, const Limbs<N>& b, int bit) {
        const int word = std::clamp<int>(bit / 32, 0, 2 * N - 2);
        const auto load = [&](const Limbs<N>& x) DODECA_FLATTEN {
            return vreinterpret_u64_u32(
                vld1_u32(reinterpret_cast<const std::uint32_t*>(x.data()) + word));
        };
        const Column both = vcombine_u64(load(a), load(b));
        const int shift = bit - 32 * word;
        return masked(vmovn_u64(shift < 0 ? both << -shift : both >> shift));
    }

    DODECA_INLINE static Digits cut(const Narrow& a, const Narrow& b) {
        Digits x;
        DODECA_UNROLL
        for (int k = 0; k < size; ++k) x[k] = digit_at(a, b, k * digit_bits);
        return x;
    }

    /// The limbs of carry + Σ column k·2^(29k), where `add_column(sum, k)` adds column k to a sum.
    /// The whole must fit in `Columns` digits.
    template <std::size_t N, int Columns, class AddColumn>
    DODECA_INLINE static Quadratic<Limbs<N>> join(Column carry, AddColumn add_column) {
        Quadratic<Limbs<N>> result;
        Column limb = vdupq_n_u64(0);
        std::size_t done = 0;
        const auto put_limb = [&]() DODECA_FLATTEN {
            vst1_u64(&result.low[done], vget_low_u64(limb));
            vst1_u64(&result.high[done], vget_high_u64(limb));
            limb = vdupq_n_u64(0);
            ++done;
        };
        DODECA_UNROLL_COLUMNS
        for (int k = 0; k < Columns; ++k) {
            const Column sum = add_column(carry, k);
            const Column digit = sum & digit_mask;
            carry = sum >> digit_bits;
            const int shift = k * digit_bits % 64;
            limb |= digit << shift;
            if (shift + digit_bits >= 64 && done < N) {
                put_limb();
                limb = digit >> (64 - shift);
            }
        }
        DODECA_UNROLL
        for (std::size_t k = done; k < N; ++k) put_limb();
        return result;
    }

    /// `add_term(sum, i, j)` adds the product of digits i and j to a sum. The result is below 2p².
    template <class AddTerm>
    DODECA_INLINE static Quadratic<Wide> product(AddTerm add_term) {
        constexpr int columns = (2 * Curve::bits + 1) / digit_bits + 1;
        return join<2 * n + 1, columns>(vdupq_n_u64(0), [&](Column sum, int k) DODECA_FLATTEN {
            DODECA_UNROLL
            for (int i = 0; i < size; ++i) {
                if (i <= k && k - i < size) sum = add_term(sum, i, k - i);
            }
            return sum;
        });
    }

    /// Adds m times digit j of p. These primes are sparse, and some of their digits are zero.
    DODECA_INLINE static Column add_multiple_of_p(Column sum, Digit m, int j) {
        const auto digit =
            static_cast<std::uint32_t>(bits_at(Curve::p, j * digit_bits, digit_bits));
        return digit == 0 ? sum : vmlal_n_u32(sum, m, digit);
    }

    /// t + 2^(room_bits + 64n)·p.
    DODECA_INLINE static Wide made_positive(const Wide& t) {
        static constexpr Wide bias = [] {
            Wide x{};
            x[2 * n] = add_row(&x[n], Curve::p, std::uint64_t{1} << room_bits);
            return x;
        }();
        Wide sum;
        carry_chain<1>(sum, t, bias);
        return sum;
    }
};

}  // namespace dodeca::mont::neon32
