// Constant-time inversion modulo p, after Bernstein and Yang, "Fast constant-time gcd computation
// and modular inversion".
//
// A divstep takes (δ, f, g), with f odd, to
//     (1 − δ, g, (g − f)/2)               if δ > 0 and g is odd,
//     (1 + δ, f, (g + (g mod 2)·f)/2)     otherwise.
// From (1, p, x), enough steps reach g = 0 and f = ±gcd(p, x). Beside them run d and e with
// f ≡ d·x and g ≡ e·x (mod p), so that ±d ends as the inverse.
#pragma once

#include <cstdint>

#include "integer/signed_words.hpp"

namespace dodeca {

template <class Curve>
class Divsteps {
    using Words = SignedWords<Curve>;
    using Integer = typename Curve::Integer;
    static constexpr int batch = Words::word_bits;
    static constexpr Words p = Words::from(Curve::p);

    /// The paper's Theorem 11.2, for numbers of 46 bits or more.
    static constexpr int steps_needed = (49 * Curve::bits + 57) / 17;

    /// 2³⁰ times a new value is of_f·f + of_g·g, and |of_f| + |of_g| ≤ 2³⁰.
    struct Row {
        std::int64_t of_f, of_g;
    };
    struct Transition {
        Row f, g;
    };

    /// Thirty steps, which depend only on the low thirty bits of f and g.
    static Transition run_batch(std::int64_t& minus_delta, std::int64_t f, std::int64_t g) {
        // A row is held as of_f + 2³²·of_g, since both halves change in the same way.
        std::int64_t f_row = 1;
        std::int64_t g_row = std::int64_t{1} << 32U;
        for (int step = 0; step < batch; ++step) {
            const auto odd = static_cast<std::int64_t>(Mask::from_bit(g & 1).bits);
            const std::int64_t positive = minus_delta >> 63U;
            const std::int64_t swap = positive & odd;
            g += ((f ^ positive) - positive) & odd;
            g_row += ((f_row ^ positive) - positive) & odd;
            f += g & swap;  // f + (g − f) is the old g.
            f_row += g_row & swap;
            minus_delta = (minus_delta ^ swap) - swap - 1;
            g >>= 1;
            f_row *= 2;
        }
        const auto unpack = [](std::int64_t row) {
            const auto low = static_cast<std::int32_t>(row);
            return Row{low, (row - low) >> 32U};
        };
        return {unpack(f_row), unpack(g_row)};
    }

    /// (row·(x, y) + m·p) / 2³⁰, where the division is exact.
    DODECA_INLINE static Words apply(Row row, const Words& x, const Words& y, std::int64_t m) {
        Words result;
        std::int64_t sum = 0;
        DODECA_UNROLL
        for (int k = 0; k < Words::size; ++k) {
            sum += row.of_f * x.word[k] + row.of_g * y.word[k] + m * p.word[k];
            if (k > 0) result.word[k - 1] = sum & Words::word_mask;
            sum >>= batch;
        }
        result.word[Words::size - 1] = sum;
        return result;
    }

    /// row·(d, e) / 2³⁰ modulo p. Takes and returns values in (−2p, p).
    DODECA_INLINE static Words apply_mod_p(Row row, const Words& d, const Words& e) {
        constexpr std::uint64_t p_inverse = inverse_mod_word(Curve::p[0]);
        // Adding p to a negative d or e brings it into (−p, p), and the sum within ±2³⁰·p.
        const std::int64_t m = (row.of_f & d.sign()) + (row.of_g & e.sign());
        // Taking away fewer than 2³⁰ more multiples of p clears the low word.
        const std::int64_t low = row.of_f * d.word[0] + row.of_g * e.word[0] + m * p.word[0];
        const auto excess = static_cast<std::int64_t>(p_inverse * static_cast<std::uint64_t>(low));
        return apply(row, d, e, m - (excess & Words::word_mask));
    }

   public:
    /// 1/x for x in [0, p). The inverse of 0 is 0.
    DODECA_KERNEL static Integer invert(const Integer& x) {
        Words f = p;
        Words g = Words::from(x);
        Words d{};
        Words e{{1}};
        std::int64_t minus_delta = -1;
        for (int done = 0; done < steps_needed; done += batch) {
            const Transition t = run_batch(minus_delta, f.word[0], g.word[0]);
            const Words next_f = apply(t.f, f, g, 0);
            const Words next_d = apply_mod_p(t.f, d, e);
            g = apply(t.g, f, g, 0);
            e = apply_mod_p(t.g, d, e);
            f = next_f;
            d = next_d;
        }
        d.add_p_if_negative();
        const std::int64_t negative = f.sign();
        for (std::int64_t& word : d.word) word = (word ^ negative) - negative;
        return d.canonical();
    }
};

}  // namespace dodeca
