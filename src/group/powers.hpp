// Constant powers in any group: multiples of points, and powers in GT.
//
// A `Group` has a type `Member`, and the functions identity, combine, twice and invert. For secret
// exponents it has an `endomorphism` too, which raises to the power λ, and a `split` for that λ.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "base/running.hpp"

namespace dodeca {

/// The largest of some signed digits, which are odd or zero.
template <auto& Digits>
inline constexpr int largest_digit =
    std::max<int>(std::ranges::max(Digits), -std::ranges::min(Digits));

/// x to a constant power, given in signed binary from its highest digit, which is positive.
template <class Group, auto& Digits, class Member = typename Group::Member>
Member constant_power(const Member& x) {
    std::array<Member, (largest_digit<Digits> + 1) / 2> odd_powers;
    odd_powers[0] = x;
    if constexpr (odd_powers.size() > 1) {
        const Member squared = Group::twice(x);
        for (std::size_t k = 1; k < odd_powers.size(); ++k) {
            odd_powers[k] = Group::combine(odd_powers[k - 1], squared);
        }
    }
    Running power(odd_powers[Digits[0] / 2]);
    for (std::size_t k = 1; k < Digits.size(); ++k) {
        power.replace(Group::twice);
        if (Digits[k] == 0) continue;
        power.replace([&](const Member& a) {
            return Digits[k] > 0 ? Group::combine(a, odd_powers[Digits[k] / 2])
                                 : Group::combine(a, Group::invert(odd_powers[-Digits[k] / 2]));
        });
    }
    return *power;
}

/// x^(u + 1 + uλ + uλ² − 2uλ³), from x and xᵘ, where the endomorphism is the Frobenius map.
/// The exponent is a multiple of r, and so tests for order r wherever tools/constants has found it
/// coprime to the rest of the group's order.
template <class Group, class Member = typename Group::Member>
Member short_multiple_of_r(const Member& x, const Member& to_u) {
    Member sum = Group::invert(Group::twice(to_u));
    for (int step = 0; step < 3; ++step) sum = Group::combine(Group::endomorphism(sum), to_u);
    return Group::combine(sum, x);
}

}  // namespace dodeca
