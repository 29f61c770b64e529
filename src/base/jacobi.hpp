// Which numbers are squares modulo p, in constant time, by following Jacobi's symbol (g | |f|)
// through the divsteps to (0 | 1) = 1. After Hamburg, "Computing the Jacobi symbol using
// Bernstein-Yang".
//
// A halving negates the symbol if f ≡ ±3 (mod 8). A swap negates it if f goes from 1 to 3 (mod 4),
// and again if f goes from positive to negative. A batch does not see the sign of f. But every swap
// turns (f, g) the same way round, so f changes sign as often as its row does, or once more, and
// the sign at the end of the batch tells which. A row has the sign of its `of_g`, or else its
// `of_f`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/divsteps.hpp"

namespace dodeca {

/// Each step waits for the one before, so up to four numbers take their steps side by side.
template <class Curve>
class Jacobi : Divsteps<Curve> {
    using Base = Divsteps<Curve>;
    using Words = typename Base::Words;
    using Row = typename Base::Row;
    using Lanes [[gnu::vector_size(16)]] = std::uint32_t;
    using SignedLanes [[gnu::vector_size(16)]] = std::int32_t;

    DODECA_INLINE static Lanes if_negative(Lanes x) {
        return __builtin_bit_cast(Lanes, __builtin_bit_cast(SignedLanes, x) >> 31U);
    }

    /// The low bits of f or of g, and its row.
    struct Side {
        Lanes low, of_f, of_g;

        [[nodiscard]] DODECA_INLINE Lanes sign() const { return of_g + if_negative(of_f); }
        [[nodiscard]] DODECA_INLINE Row row(std::size_t k) const {
            return {static_cast<std::int32_t>(of_f[k]), static_cast<std::int32_t>(of_g[k])};
        }
    };

    Lanes zeta_ = ~Lanes{};
    Lanes flips_{};  ///< Bit 1 changes with each factor of −1.
    Lanes sign_changes_{};

    DODECA_INLINE void step(Side& f, Side& g) {
        const Lanes odd = if_negative(g.low << 31U);
        const Lanes positive = if_negative(zeta_);
        const Lanes swap = positive & odd;
        const Side old = f;
        const auto mix = [&](Lanes& in_f, Lanes& in_g) DODECA_FLATTEN {
            in_g += ((in_f ^ positive) - positive) & odd;
            in_f += in_g & swap;  // f + (g − f) is the old g.
        };
        mix(f.low, g.low);
        mix(f.of_f, g.of_f);
        mix(f.of_g, g.of_g);
        flips_ ^= (f.low & old.low) ^ (f.low >> 1U);
        sign_changes_ += (f.sign() ^ old.sign()) >> 31U;
        zeta_ = (zeta_ ^ swap) - 1;
        g.low >>= 1U;
        f.of_f += f.of_f;
        f.of_g += f.of_g;
    }

   public:
    /// Takes numbers in [0, p).
    template <std::size_t N>
        requires(N <= 4)
    DODECA_KERNEL static std::array<Mask, N> are_squares(
        const std::array<typename Curve::Integer, N>& x) {
        const auto low_bits = [](const Words& n) DODECA_FLATTEN {
            return static_cast<std::uint32_t>(n.word[0] + (n.word[1] << Base::batch));
        };
        std::array<Words, N> f;
        std::array<Words, N> g;
        f.fill(Base::p);
        for (std::size_t k = 0; k < N; ++k) g[k] = Words::from(x[k]);

        Jacobi symbols;
        for (int done = 0; done < Base::steps_needed; done += Base::batch) {
            const auto lanes_of = [&](const std::array<Words, N>& n) DODECA_FLATTEN {
                return Lanes{low_bits(n[0]), low_bits(n[1 % N]), low_bits(n[2 % N]),
                             low_bits(n[3 % N])};
            };
            Side in_f{lanes_of(f), Lanes{} + 1, {}};
            Side in_g{lanes_of(g), {}, Lanes{} + 1};
            for (int step = 0; step < Base::batch; ++step) symbols.step(in_f, in_g);
            for (std::size_t k = 0; k < N; ++k) {
                const Words next_f = Base::apply(in_f.row(k), f[k], g[k], 0);
                g[k] = Base::apply(in_g.row(k), f[k], g[k], 0);
                f[k] = next_f;
            }
            const auto sign = [&](std::size_t k) {
                return static_cast<std::uint32_t>(f[k % N].sign());
            };
            symbols.sign_changes_ +=
                (symbols.sign_changes_ ^ Lanes{sign(0), sign(1), sign(2), sign(3)}) & 1U;
        }

        const Lanes is_negative = (symbols.flips_ ^ (symbols.sign_changes_ + 1)) & 2U;
        std::array<Mask, N> verdicts{};
        for (std::size_t k = 0; k < N; ++k)
            verdicts[k] = Mask::if_zero(is_negative[k]) | is_zero(x[k]);
        return verdicts;
    }
};

}  // namespace dodeca
