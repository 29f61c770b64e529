// Constant-time inversion modulo p, after Bernstein and Yang, "Fast
// constant-time gcd computation and modular inversion".
//
// A divstep takes (δ, f, g), with f odd, to
//     (1 − δ, g, (g − f)/2)               if δ > 0 and g is odd,
//     (1 + δ, f, (g + (g mod 2)·f)/2)     otherwise.
// From (1/2, p, x), enough steps reach g = 0 and f = ±gcd(p, x). Beside them run d and e with
// f ≡ d·x and g ≡ e·x (mod p), so that ±d ends as the inverse.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "base/signed_words.hpp"

namespace dodeca {

template <class Curve>
class Divsteps {
   protected:
    using Words = SignedWords<Curve>;
    using Integer = typename Curve::Integer;
    static constexpr int batch = Words::word_bits;
    static constexpr Words p = Words::from(Curve::p);

    /// The bound for δ = 1/2, proved in "Accelerating and verifying constant-time modular
    /// inversion" by Bernstein and others. It is 590 for 256 bits.
    static constexpr int steps_needed = 9437 * Curve::bits / 4096 + 1;

    /// 2³⁰ times a new value is of_f·f + of_g·g, and |of_f| + |of_g| ≤ 2³⁰.
    struct Row {
        std::int64_t of_f, of_g;
    };
    struct Transition {
        Row f, g;
    };

    /// Thirty steps, which depend only on the low bits of f and g. ζ is −δ − 1/2.
    DODECA_PROVED_KERNEL static Transition run_batch(std::int64_t& zeta, const Words& whole_f,
                                                     const Words& whole_g) {
        std::int64_t f = whole_f.word[0] + (whole_f.word[1] << batch);
        std::int64_t g = whole_g.word[0] + (whole_g.word[1] << batch);
        // A row is held as of_f + 2³²·of_g, since both halves change in the same way.
        std::int64_t f_row = 1;
        std::int64_t g_row = std::int64_t{1} << 32U;
        DODECA_ROLLED
        for (int step = 0; step < batch; ++step) {
            const auto odd = static_cast<std::int64_t>(Mask::from_bit(g & 1).bits);
            const std::int64_t positive = zeta >> 63U;
            const std::int64_t swap = positive & odd;
            g += ((f ^ positive) - positive) & odd;
            g_row += ((f_row ^ positive) - positive) & odd;
            f += g & swap;  // f + (g − f) is the old g.
            f_row += g_row & swap;
            zeta = (zeta ^ swap) - 1;
            g >>= 1;
            f_row *= 2;
        }
        return {unpack(f_row), unpack(g_row)};
    }

    DODECA_INLINE static Row unpack(std::int64_t row) {
        const auto low = static_cast<std::int32_t>(row);
        return {low, (row - low) >> 32U};
    }

    /// Thirty steps for an integer δ, on public values. Zeros of g go all at once, and so do up to
    /// six steps with no swap between them.
    DODECA_INLINE static Transition run_batch_vartime(int& delta, const Words& whole_f,
                                                      const Words& whole_g) {
        auto f = static_cast<std::uint64_t>(whole_f.word[0]);
        auto g = static_cast<std::uint64_t>(whole_g.word[0]);
        std::int64_t f_row = 1;
        std::int64_t g_row = std::int64_t{1} << 32U;
        for (int left = batch;;) {
            const int zeros = std::countr_zero(g | std::uint64_t{1} << left);
            g >>= zeros;
            f_row <<= zeros;
            delta += zeros;
            left -= zeros;
            if (left == 0) return {unpack(f_row), unpack(g_row)};
            if (delta > 0) {
                delta = -delta;
                g = 0 - std::exchange(f, g);
                g_row = -std::exchange(f_row, g_row);
            }
            // f·(f² − 2) is −1/f modulo 64.
            const std::uint64_t multiple =
                g * f * (f * f - 2) & ((1U << std::min({1 - delta, left, 6})) - 1);
            g += multiple * f;
            g_row += static_cast<std::int64_t>(multiple) * f_row;
        }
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

    struct Inversion {
        Words f, g, d, e;

        DODECA_INLINE explicit Inversion(const Integer& x) : f(p), g(Words::from(x)), d{}, e{{1}} {}

        DODECA_PROVED_KERNEL void advance(const Transition& given) {
            const Transition t = given;  // Or each store would make the compiler load it again.
            const Words next_f = apply(t.f, f, g, 0);
            g = apply(t.g, f, g, 0);
            f = next_f;
            const Words next_d = apply_mod_p(t.f, d, e);
            e = apply_mod_p(t.g, d, e);
            d = next_d;
        }
        DODECA_INLINE Integer result() {
            d.add_p_if_negative();
            const std::int64_t negative = f.sign();
            for (std::int64_t& word : d.word) word = (word ^ negative) - negative;
            return d.canonical();
        }
    };

   public:
    /// 1/x for x in [0, p). The inverse of 0 is 0.
    DODECA_KERNEL static Integer invert(const Integer& x) {
        Inversion state(x);
        std::int64_t zeta = -1;
        for (int done = 0; done < steps_needed; done += batch) {
            state.advance(run_batch(zeta, state.f, state.g));
        }
        return state.result();
    }

    /// The same for a public x.
    DODECA_KERNEL static Integer invert_vartime(const Integer& x) {
        Inversion state(x);
        for (int delta = 1;
             std::ranges::any_of(state.g.word, [](auto word) { return word != 0; });) {
            state.advance(run_batch_vartime(delta, state.f, state.g));
        }
        return state.result();
    }
};

}  // namespace dodeca
