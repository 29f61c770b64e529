// A few multiples by public scalars. The time depends on the scalars, and not on the points.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "group/secret_powers.hpp"
#include "group/subgroups.hpp"

namespace dodeca {

/// A multiple of a point of G1, as digits and a table. The scalar is split in two, unless it is
/// short. Each part is in non-adjacent form: its digits are odd, and about `width` places apart.
template <class R>
class SparseMultiple {
    using Group = Points<R>;
    using Integer = typename R::Curve::Integer;

   public:
    /// A scalar of up to so many bits stays whole.
    static constexpr unsigned most_bits = Group::split.bits + 16;

    /// Takes a scalar below r.
    DODECA_KERNEL void set(const Point<R>& point, const Integer& scalar) {
        const unsigned bits = length_vartime(scalar);
        unsigned width = 2;
        for (const unsigned step : {12U, 40U, 120U}) width += bits > step ? 1 : 0;
        odd_multiples_[0] = point;
        if (width > 2) {
            const Point<R> twice = doubled(point);
            for (unsigned k = 1; k < 1U << (width - 2); ++k) {
                odd_multiples_[k] = odd_multiples_[k - 1] + twice;
            }
        }
        const auto parts =
            bits <= most_bits ? std::array{scalar, Integer{}} : split_exponent<Group>(scalar);
        places_ = larger(recode(digits_[0], parts[0], width), recode(digits_[1], parts[1], width));
    }

    /// The sum of such multiples, by Straus's method.
    DODECA_KERNEL static Point<R> product(std::span<const SparseMultiple> terms) {
        unsigned places = 0;
        for (const SparseMultiple& term : terms) places = larger(places, term.places_);
        Running sum(infinity<R>());
        for (unsigned place = places; place-- > 0;) {
            for (const SparseMultiple& term : terms) term.add_place_to(sum, place);
            if (place > 0) sum.replace(Group::twice);
        }
        return *sum;
    }

   private:
    void add_place_to(Running<Point<R>>& sum, unsigned place) const {
        for (std::size_t part = 0; part < digits_.size(); ++part) {
            const int digit = digits_[part][place];
            if (digit == 0) continue;
            Point<R> term = odd_multiples_[absolute(digit) / 2];
            if (part == 1) term = Group::endomorphism(term);
            if (digit < 0) term.y = -term.y;
            sum.replace([&](const Point<R>& a) { return a + term; });
        }
    }

    using Digits = std::array<std::int16_t, most_bits + 1>;

    /// k is in two's complement.
    DODECA_KERNEL static unsigned recode(Digits& digits, Integer k, unsigned width) {
        const int sign = k.back() >> 63U != 0 ? -1 : 1;
        if (sign < 0) {
            Integer opposite{};
            subtract_from(opposite, k);
            k = opposite;
        }
        digits = {};
        unsigned places = 0;
        std::uint64_t carry = 0;
        for (unsigned place = 0, bits = length_vartime(k); place <= bits;) {
            const std::uint64_t window = bits_at(k, place, width) + carry;
            if (window % 2 == 0) {
                ++place;
                continue;
            }
            carry = window >> (width - 1);
            digits[place] = static_cast<std::int16_t>(sign * (window - (carry << width)));
            places = place + 1;
            place += width;
        }
        return places;
    }

    std::array<Point<R>, 8> odd_multiples_;
    std::array<Digits, 2> digits_;
    unsigned places_;
};

}  // namespace dodeca
