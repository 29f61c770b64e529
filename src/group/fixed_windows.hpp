// Many multiples of one point, in constant time and with no doubling, on residues. Each digit of a
// scalar has a window of its own, so a multiple is one entry of each.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "group/normalise.hpp"
#include "group/secret_powers.hpp"
#include "group/subgroups.hpp"

namespace dodeca {

/// It has the members of `FixedBase`, and is too large for the stack.
template <class R>
class FixedWindows {
    using Row = Window<Points<R>>;

   public:
    static constexpr std::size_t at_once = chords_at_once<R>;
    static constexpr std::size_t fewest = R::degree == 1 ? 6 : 12;

    void fill(Point<R> base) {
        for (Row& row : rows_) {
            row.fill(base);
            base = doubled(row.powers.back());
        }
    }

    template <std::size_t N>
    std::span<const Affine<R>> multiples(std::span<const Limbs<N>> scalars) {
        constexpr std::size_t abreast = std::tuple_size_v<Abreast<R>>;
        for (std::size_t first = 0; first < scalars.size(); first += abreast) {
            const std::size_t count = std::min(abreast, scalars.size() - first);
            const auto entries = [&](unsigned row) {
                Abreast<R> found;
                for (std::size_t k = 0; k < abreast; ++k) {
                    found[k] = rows_[row].look_up(scalars[first + std::min(k, count - 1)], row);
                }
                return found;
            };
            Running sums(entries(0));
            for (unsigned row = 1; row < rows_.size(); ++row) {
                sums.replace([&](const Abreast<R>& a) { return each_sum<R>(a, entries(row)); });
            }
            for (std::size_t k = 0; k < count; ++k) results_.set(first + k, (*sums)[k]);
        }
        return results_.first(scalars.size());
    }

   private:
    std::array<Row, R::Curve::order_bits / Row::bits + 1> rows_;
    Normaliser<R> results_;
};

}  // namespace dodeca
