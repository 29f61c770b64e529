// Many multiples of one point, in constant time and with no doubling, on integers.
//
// An odd scalar is Σ dᵢ·2^(6i), with odd digits between −64 and 64. A table has each |d|·2^(6i)·P,
// so a multiple is one entry of each row. The scalars go through the rows side by side, and their
// additions are chords.
//
// No chord is exceptional. Before row i a sum is an odd multiple of P, and the entry an even one,
// so neither their sum nor their difference is 0·P. Nor does either reach r·P, but for the last
// row, which takes the complete formula. If P is infinity, all is zero throughout.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "group/normalise.hpp"

namespace dodeca {

/// It is too large for the stack.
template <class R>
class FixedBase {
    using Curve = typename R::Curve;
    using Integer = typename Curve::Integer;
    static constexpr unsigned width = 6;
    static constexpr unsigned rows = (Curve::order_bits + width - 1) / width;
    static constexpr std::size_t columns = 1U << (width - 1);

   public:
    static constexpr std::size_t at_once = chords_at_once<R>;
    /// From so many multiples on, the table repays its cost.
    static constexpr std::size_t fewest = R::degree == 1 ? 16 : 64;

    void fill(Point<R> base) {
        for (auto& row : table_) {
            const Point<R> twice = doubled(base);
            Point<R> multiple = base;
            for (std::size_t k = 0; k < columns; ++k) {
                if (k > 0) multiple = multiple + twice;
                sums_.set(k, multiple);
            }
            std::ranges::copy(sums_.first(columns), row.begin());
            base = base + multiple;
        }
    }

    /// Takes up to `at_once` scalars below r.
    template <std::size_t N>
    std::span<const Affine<R>> multiples(std::span<const Limbs<N>> scalars) {
        const std::size_t count = scalars.size();
        auto& [sums, runs] = sums_;
        for (std::size_t k = 0; k < count; ++k) {
            // An even scalar becomes r minus it, with the signs of all digits changed.
            const Integer scalar = resized<std::tuple_size_v<Integer>>(scalars[k]);
            Integer opposite = Curve::r;
            subtract_from(opposite, scalar);
            was_even_[k] = ~Mask::from_bit(scalar[0] & 1U);
            odd_[k] = select(was_even_[k], opposite, scalar);
            sums[k] = entry(0, k);
        }
        for (unsigned row = 1; row + 1 < rows; ++row) {
            for (std::size_t k = 0; k < count; ++k) {
                runs[k] = chords_[k].through(sums[k], entry(row, k));
            }
            invert_all<R>(runs, count);
            for (std::size_t k = 0; k < count; ++k) sums[k] = chords_[k].sum(runs[k]);
        }
        for (std::size_t k = 0; k < count; ++k) {
            sums_.set(k, projective(sums[k]) + projective(entry(rows - 1, k)));
        }
        return sums_.first(count);
    }

   private:
    /// The digit is 2b + 1 − 64, for the six bits b above the lowest of its place. The last digit
    /// is positive.
    [[nodiscard]] DODECA_KERNEL Affine<R> entry(unsigned row, std::size_t k) const {
        const std::uint64_t b =
            bits_at(odd_[k], row * width + 1, width) | (row + 1 == rows ? columns : 0);
        const Mask is_negative = ~Mask::from_bit(b / columns);
        const std::uint64_t column = (b ^ is_negative.bits) % columns;
        Affine<R> found{};
        for (std::size_t i = 0; i < columns; ++i) {
            const Mask is_it = Mask::if_zero(column ^ i);
            const Affine<R>& candidate = table_[row][i];
            found = {select(is_it, candidate.x, found.x), select(is_it, candidate.y, found.y)};
        }
        return {found.x, select(is_negative ^ was_even_[k], -found.y, found.y)};
    }

    std::array<std::array<Affine<R>, columns>, rows> table_;
    std::array<Integer, at_once> odd_;
    std::array<Mask, at_once> was_even_;
    Normaliser<R> sums_;
    std::array<Chord<R>, at_once> chords_;
};

}  // namespace dodeca
