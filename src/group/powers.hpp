// Constant powers in any group: multiples of points, and powers in GT.
//
// A `Group` has a type `Member`, and the functions identity, combine, twice and invert. For secret
// exponents it has an `endomorphism` too, which raises to the power λ, and a `split` for that λ.
// For the formulas of family/, `to_u` raises to the curve's parameter.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "base/running.hpp"

namespace dodeca {

/// Which sizes some signed digits have, from 1 up. Each divides the next.
template <auto& Digits>
inline constexpr auto digit_sizes = [] {
    constexpr auto found = [] {
        std::array<bool, INT8_MAX + 1> occurs{false, true};
        for (const auto digit : Digits) occurs[digit < 0 ? -digit : digit] = true;
        std::array<unsigned, INT8_MAX> all{};
        std::size_t count = 0;
        for (unsigned size = 1; size < occurs.size(); ++size) {
            if (occurs[size]) all[count++] = size;
        }
        return std::pair{all, count};
    }();
    std::array<unsigned, found.second> sizes{};
    for (std::size_t k = 0; k < sizes.size(); ++k) sizes[k] = found.first[k];
    return sizes;
}();

/// xⁿ for a small public n > 0.
template <class Group, class Member = typename Group::Member>
Member small_power(const Member& x, unsigned n) {
    Member power = x;
    for (unsigned bit = std::bit_floor(n) / 2; bit != 0; bit /= 2) {
        power = Group::twice(power);
        if ((n & bit) != 0) power = Group::combine(power, x);
    }
    return power;
}

/// x to a constant power, given in signed binary from its highest digit, which is positive.
template <class Group, auto& Digits, class Member = typename Group::Member>
Member constant_power(const Member& x) {
    static constexpr auto& sizes = digit_sizes<Digits>;
    static constexpr auto ratios = [] {
        auto all = sizes;
        for (std::size_t k = 1; k < all.size(); ++k) {
            if (sizes[k] % sizes[k - 1] != 0) __builtin_unreachable();  // It would not compile.
            all[k] = sizes[k] / sizes[k - 1];
        }
        return all;
    }();
    std::array<Member, sizes.size()> table;
    table[0] = x;
    for (std::size_t k = 1; k < table.size(); ++k)
        table[k] = small_power<Group>(table[k - 1], ratios[k]);
    const auto to_the = [&](unsigned size) -> const Member& {
        return table[std::ranges::find(sizes, size) - sizes.begin()];
    };

    Running power(to_the(Digits[0]));
    for (std::size_t k = 1; k < Digits.size(); ++k) {
        power.replace(Group::twice);
        if (Digits[k] == 0) continue;
        power.replace([&](const Member& a) {
            return Digits[k] > 0 ? Group::combine(a, to_the(Digits[k]))
                                 : Group::combine(a, Group::invert(to_the(-Digits[k])));
        });
    }
    return *power;
}

}  // namespace dodeca
