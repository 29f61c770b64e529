// Powers by secret exponents, in any group of powers.hpp, in constant time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/limbs.hpp"
#include "base/parameters.hpp"
#include "base/running.hpp"

namespace dodeca {

/// Short kᵢ in two's complement, with k ≡ Σ kᵢ·λⁱ (mod r). By Babai's rounding: take from
/// (k, 0, …) the nearest combination of the basis. Takes k below r.
template <class Group, std::size_t N, std::size_t Parts = Group::split.basis.size()>
DODECA_PROVED_KERNEL std::array<Limbs<N>, Parts> split_exponent(const Limbs<N>& k) {
    const Split<Parts, N>& split = Group::split;
    Limbs<2 * N + 1> one_half{};
    one_half[N] = std::uint64_t{1} << 63U;
    std::array<Limbs<N>, Parts> parts{k};
    for (std::size_t row = 0; row < Parts; ++row) {
        Limbs<2 * N + 1> scaled = full_product(k, split.ratios[row]);
        add_to(scaled, one_half);
        const Limbs<N> count = slice<N + 1, N>(scaled);
        for (std::size_t i = 0; i < Parts; ++i) {
            subtract_from(parts[i], resized<N>(full_product(count, split.basis[row][i])));
        }
    }
    return parts;
}

/// table[index] or its inverse, or `otherwise` if there is no such entry. Every entry is read.
template <class Group, class Member, std::size_t N>
DODECA_INLINE Member read_secretly(const std::array<Member, N>& table, std::uint64_t index,
                                   Mask inverted, Member otherwise) {
    for (std::size_t i = 0; i < N; ++i) {
        otherwise = select(Mask::if_zero(index ^ i), table[i], otherwise);
    }
    return select(inverted, Group::invert(otherwise), otherwise);
}

/// Digit number `position` of k in Booth's recoding: the bits of that window as a signed number,
/// plus the bit below them. Its size is at most 2^(width − 1).
template <std::size_t N>
DODECA_INLINE std::int64_t booth_digit(const Limbs<N>& k, unsigned position, unsigned width) {
    const std::uint64_t window = bits_at(k, position * width, width);
    const std::uint64_t below = position > 0 ? bits_at(k, position * width - 1, 1) : 0;
    return static_cast<std::int64_t>(window + below - (window >> (width - 1) << width));
}

/// x¹ to x⁸, from which any power from −8 to 8 is read in constant time.
template <class Group>
struct Window {
    static constexpr unsigned bits = 4;
    using Member = typename Group::Member;

    std::array<Member, 1U << (bits - 1)> powers;

    void fill(const Member& x) {
        powers[0] = x;
        for (std::size_t i = 1; i < powers.size(); ++i) {
            powers[i] = i % 2 == 1 ? Group::twice(powers[i / 2]) : Group::combine(powers[i - 1], x);
        }
    }

    /// The power for digit number `position` of k.
    template <std::size_t N>
    [[nodiscard]] DODECA_KERNEL Member look_up(const Limbs<N>& k, unsigned position) const {
        const auto digit = static_cast<std::uint64_t>(booth_digit(k, position, bits));
        const Mask is_negative = Mask::from_bit(digit >> 63U);
        const std::uint64_t size = select(is_negative, 0 - digit, digit);
        return read_secretly<Group>(powers, size - 1, is_negative, Group::identity());
    }
};

/// x to the power Σ parts[i]·λⁱ, with a window for each part. The parts share their squarings.
template <class Group, std::size_t N, class Member = typename Group::Member>
DODECA_KERNEL Member split_power(const Member& x, const std::array<Limbs<N>, 2>& parts) {
    Window<Group> first;
    first.fill(x);
    const Window<Group> second{Group::endomorphisms(first.powers)};

    constexpr unsigned top = Group::split.bits / Window<Group>::bits;  // It holds the sign too.
    const auto factor_at = [&](unsigned position) {
        return Group::combine(first.look_up(parts[0], position),
                              second.look_up(parts[1], position));
    };
    Running power(factor_at(top));
    for (unsigned position = top; position-- > 0;) {
        const Member factor = factor_at(position);
        for (unsigned bit = 0; bit < Window<Group>::bits; ++bit) power.replace(Group::twice);
        power.replace([&](const Member& a) { return Group::combine(a, factor); });
    }
    return *power;
}

/// The same for four parts, which share one table: after Faz-Hernández, Longa and Sánchez,
/// "Efficient and secure algorithms for GLV-based scalar multiplication". The first part is made
/// odd, and written with the digits ±1. The others take their signs from it, with the digits 0 and
/// 1. So each bit brings one factor (x·x^(λ·b₁)·x^(λ²·b₂)·x^(λ³·b₃))^±1.
template <class Group, std::size_t N>
class FourfoldPower {
    using Member = typename Group::Member;
    static constexpr unsigned length = Group::split.bits + 2;

   public:
    void set(const Member& x, const Limbs<N>& k) { set(x, split_exponent<Group>(k)); }

    DODECA_KERNEL void set(const Member& x, const std::array<Limbs<N>, 4>& parts) {
        table_[0] = x;
        Member image = x;
        for (std::size_t size = 1; size < table_.size(); size *= 2) {
            image = Group::endomorphism(image);
            for (std::size_t i = 0; i < size; ++i)
                table_[size + i] = Group::combine(table_[i], image);
        }

        // The bits of S mark the digits −1, so that the odd part is 2^length − 1 − 2S. Under those
        // signs the digits of a part k are the bits of (k + S) xor S.
        parts_ = parts;
        signs_ = {};
        for (unsigned bit = 0; bit < length; ++bit) {
            signs_[bit / 64] |= (bits_at(parts[0], bit + 1, 1) ^ (bit + 1 < length ? 1U : 0U))
                                << bit % 64;
        }
        for (std::size_t i = 1; i < parts_.size(); ++i) add_to(parts_[i], signs_);
    }

    /// The product of one or more such powers, which share their squarings.
    DODECA_KERNEL static Member product(std::span<const FourfoldPower> terms) {
        Running power(terms[0].factor(length - 1));
        for (unsigned bit = length; bit-- > 0;) {
            const bool is_first = bit + 1 == length;
            if (!is_first) power.replace(Group::twice);
            for (const FourfoldPower& term : terms.subspan(is_first ? 1 : 0)) {
                power.replace([&](const Member& a) { return Group::combine(a, term.factor(bit)); });
            }
        }
        for (const FourfoldPower& term : terms) {
            const Mask was_odd = Mask::from_bit(term.parts_[0][0] & 1U);
            power.replace([&](const Member& a) {
                return select(was_odd, a, Group::combine(a, Group::invert(term.table_[0])));
            });
        }
        return *power;
    }

   private:
    [[nodiscard]] DODECA_KERNEL Member factor(unsigned bit) const {
        const std::uint64_t sign = bits_at(signs_, bit, 1);
        std::uint64_t index = 0;
        for (std::size_t i = 3; i > 0; --i) index = 2 * index + (bits_at(parts_[i], bit, 1) ^ sign);
        return read_secretly<Group>(table_, index, Mask::from_bit(sign), table_[0]);
    }

    std::array<Member, 8> table_;
    std::array<Limbs<N>, 4> parts_;
    Limbs<N> signs_;
};

template <class Group, std::size_t N, class Member = typename Group::Member>
Member split_power(const Member& x, const std::array<Limbs<N>, 4>& parts) {
    FourfoldPower<Group, N> power;
    power.set(x, parts);
    return FourfoldPower<Group, N>::product({&power, 1});
}

/// xᵏ for k below r and x of order r, in constant time.
template <class Group, std::size_t N, class Member = typename Group::Member>
Member secret_power(const Member& x, const Limbs<N>& k) {
    return split_power<Group>(x, split_exponent<Group>(k));
}

/// A power by any exponent, as a factor of a product. By Straus's method, in which the factors
/// share their squarings.
template <class Group, std::size_t N>
class WindowedPower {
    using Member = typename Group::Member;

   public:
    void set(const Member& x, const Limbs<N>& exponent) {
        window_.fill(x);
        exponent_ = exponent;
    }

    /// The exponents are below 2^bits.
    static Member product(std::span<const WindowedPower> terms, unsigned bits) {
        const unsigned top = bits / Window<Group>::bits;
        Running power(Group::identity());
        for (unsigned position = top + 1; position-- > 0;) {
            for (unsigned bit = 0; position < top && bit < Window<Group>::bits; ++bit) {
                power.replace(Group::twice);
            }
            for (const WindowedPower& term : terms) {
                const Member factor = term.window_.look_up(term.exponent_, position);
                power.replace([&](const Member& a) { return Group::combine(a, factor); });
            }
        }
        return *power;
    }

   private:
    Window<Group> window_;
    Limbs<N> exponent_;
};

}  // namespace dodeca
