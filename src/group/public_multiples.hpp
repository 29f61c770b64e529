// Multiples of public points of G1 that are known beforehand, in variable time. For the integer
// backends.
//
// A point's table has d·2^(width·w)·P for each window w and each size d of a signed digit. A
// multiple is then one entry from each window, added up with no doubling.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "group/secret_powers.hpp"
#include "group/vartime.hpp"
#include "group/windows.hpp"

namespace dodeca {

template <class R>
class PublicMultiples {
    /// So many sums share an inversion. No table has more windows.
    static constexpr std::size_t at_once = 160;
    /// Fewer chords than this do not repay one.
    static constexpr std::size_t fewest_chords = 12;

    /// Sets sums[k] to a[k] + b[k]. `sums` may be `a`.
    static void add_each(Affine<R>* sums, const Affine<R>* a, const Affine<R>* b,
                         std::size_t count) {
        const auto has_chord = [&](std::size_t k) {
            return !is_infinity_vartime(a[k]) && !is_infinity_vartime(b[k]) &&
                   !equal_vartime<R>(a[k].x, b[k].x);
        };
        std::array<Element<R>, at_once> runs;
        for (std::size_t k = 0; k < count; ++k) {
            runs[k] = has_chord(k) ? settle(b[k].x - a[k].x) : one<R>();
        }
        invert_all<R, inverse_vartime<R>>(runs, count);
        for (std::size_t k = 0; k < count; ++k) {
            sums[k] = has_chord(k) ? Chord<R>{a[k], b[k].x, settle(b[k].y - a[k].y)}.sum(runs[k])
                                   : sum_vartime(a[k], b[k]);
        }
    }

    /// Adds the second half of the terms to the first, and returns how many are left.
    static std::size_t halve(Affine<R>* terms, std::size_t count) {
        const std::size_t pairs = count / 2;
        add_each(terms, terms, terms + count - pairs, pairs);
        return count - pairs;
    }

   public:
    /// Row d − 1 of the table is for the digit d, and has an entry for each window.
    static void tabulate(Affine<R>* table, const Affine<R>& base, Windows windows) {
        Point<R> power = projective(base);
        for (std::size_t window = 0; window < windows.count; ++window) {
            table[window] = affine_vartime(power);
            for (unsigned bit = 0; bit < windows.width; ++bit) power = doubled(power);
        }
        for (std::size_t row = 1; row < std::size_t{1} << (windows.width - 1); ++row) {
            Affine<R>* const next = table + row * windows.count;
            add_each(next, next - windows.count, table, windows.count);
        }
    }

    /// Σ scalars[k]·Pₖ, from the tables of these points, which lie end to end.
    template <std::size_t N>
    static Affine<R> sum(const Affine<R>* table, std::span<const Limbs<N>> scalars,
                         Windows windows) {
        std::array<Affine<R>, 2 * at_once> terms;
        std::size_t count = 0;
        for (const Limbs<N>& scalar : scalars) {
            for (unsigned window = 0; window < windows.count; ++window) {
                const std::int64_t digit = booth_digit(scalar, window, windows.width);
                if (digit == 0) continue;
                if (count == terms.size()) count = halve(terms.data(), count);
                const Affine<R>& entry = table[(absolute(digit) - 1) * windows.count + window];
                terms[count++] = digit < 0 ? -entry : entry;
            }
            table += std::size_t{windows.count} << (windows.width - 1);
        }
        while (count >= 2 * fewest_chords) count = halve(terms.data(), count);
        Point<R> total = infinity<R>();
        for (const Affine<R>& term : std::span(terms).first(count))
            total = total + projective(term);
        return affine_vartime(total);
    }
};

}  // namespace dodeca
