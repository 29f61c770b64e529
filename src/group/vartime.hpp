// Arithmetic on a few public points, in variable time. For the integer backends, on which equal
// elements have equal digits.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "group/chords.hpp"
#include "group/secret_powers.hpp"
#include "group/subgroups.hpp"

namespace dodeca {

template <class R>
DODECA_INLINE bool equal_vartime(const Element<R>& a, const Element<R>& b) {
    if constexpr (R::degree == 1) {
        return a.digits[0] == b.digits[0] && a.digits == b.digits;
    } else {
        using Fp = typename R::Base;
        return equal_vartime<Fp>(low(a), low(b)) && equal_vartime<Fp>(high(a), high(b));
    }
}

/// Only infinity has y = 0, since the groups have odd order.
template <class R>
DODECA_INLINE bool is_infinity_vartime(const Affine<R>& a) {
    return equal_vartime<R>(a.y, zero<R>());
}

template <class R>
Element<R> inverse_vartime(const Element<R>& x) {
    return {R::from_integer(Divsteps<typename R::Curve>::invert_vartime(R::to_integer(x.digits)))};
}

/// a + b in G1.
template <class R>
Affine<R> sum_vartime(const Affine<R>& a, const Affine<R>& b) {
    if (is_infinity_vartime(a)) return b;
    if (is_infinity_vartime(b)) return a;
    const bool same_x = equal_vartime<R>(a.x, b.x);
    if (same_x && !equal_vartime<R>(a.y, b.y)) return {};
    Chord<R> chord;
    const Element<R> run = same_x ? chord.tangent_at(a) : chord.through(a, b);
    return chord.sum(inverse_vartime<R>(run));
}

/// A multiple of a point of G1, as digits and a table. The scalar is split in two, unless it is
/// short. Each part is in non-adjacent form: its digits are odd, and about `width` places apart.
template <class R>
class SparseMultiple {
    using Group = Points<R>;
    using Integer = typename R::Curve::Integer;

   public:
    /// A scalar of up to so many bits stays whole.
    static constexpr unsigned most_bits = Group::split.bits + 16;

    /// Takes a scalar below r. Returns how many places its digits take.
    unsigned set(const Point<R>& point, const Integer& scalar) {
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
        const auto parts = bits <= most_bits ? std::array{scalar, Integer{}}
                                             : split_exponent(scalar, Group::split);
        return std::max(recode(digits_[0], parts[0], width), recode(digits_[1], parts[1], width));
    }

    void add_place_to(Point<R>& sum, unsigned place) const {
        for (std::size_t part = 0; part < digits_.size(); ++part) {
            const int digit = digits_[part][place];
            if (digit == 0) continue;
            Point<R> term = odd_multiples_[absolute(digit) / 2];
            if (part == 1) term = Group::endomorphism(term);
            sum = sum + (digit > 0 ? term : Group::invert(term));
        }
    }

   private:
    using Digits = std::array<std::int16_t, most_bits + 1>;

    /// k is in two's complement.
    static unsigned recode(Digits& digits, Integer k, unsigned width) {
        const int sign = k.back() >> 63U != 0 ? -1 : 1;
        if (sign < 0) {
            Integer opposite{};
            subtract_from(opposite, k);
            k = opposite;
        }
        digits.fill(0);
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
};

/// Σ scalars[k]·point(k) in G1 for k below `count`, which is at most `Most`. By Straus's method.
template <class R, std::size_t Most, class PointAt, std::size_t N>
Affine<R> few_multiples_vartime(std::size_t count, PointAt point, const Limbs<N>* scalars) {
    constexpr std::size_t limbs = std::tuple_size_v<typename R::Curve::Integer>;
    std::array<SparseMultiple<R>, Most> terms;
    unsigned places = 0;
    for (std::size_t k = 0; k < count; ++k) {
        places = std::max(places, terms[k].set(point(k), resized<limbs>(scalars[k])));
    }
    Point<R> sum = infinity<R>();
    for (unsigned place = places; place-- > 0;) {
        for (std::size_t k = 0; k < count; ++k) terms[k].add_place_to(sum, place);
        if (place > 0) sum = doubled(sum);
    }
    const Element<R> scale = inverse_vartime<R>(sum.z);
    return {settle(sum.x * scale), settle(sum.y * scale)};
}

}  // namespace dodeca
