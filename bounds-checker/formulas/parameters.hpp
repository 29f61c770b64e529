// A curve's parameters as run-time values, so that the algebra is compiled once for all curves.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <type_traits>

#include "base/parameters.hpp"

namespace dodeca::check {

struct Parameters {
    using Number = std::span<const std::uint64_t>;

    bool is_bn;  ///< or else BLS12
    Number p, r;
    int b, i_squared, xi_re, xi_im;
    bool twist_is_m_type;
    std::span<const std::int8_t> u_root_digits;
    int u_root_degree;
    bool u_is_negative;
    std::array<Number, 2> g1;
    std::array<Number, 4> g2;
    Number cube_root_of_one;  ///< Empty without groups.
};

/// The curve of `make prove V=<v>` has no generators, and no constants for G1.
template <class C>
concept HasGroups = requires { C::cube_root_of_one; };

template <class C>
const Parameters& parameters_of() {
    constexpr bool is_bn = std::is_same_v<typename C::Family, Bn>;
    static_assert(is_bn || std::is_same_v<typename C::Family, Bls12>, "add it to textbook.hpp");
    static constexpr Parameters parameters = [] {
        Parameters all{.is_bn = is_bn,
                       .p = C::p,
                       .r = C::r,
                       .b = C::b,
                       .i_squared = C::i_squared,
                       .xi_re = C::xi_re,
                       .xi_im = C::xi_im,
                       .twist_is_m_type = C::twist_is_m_type,
                       .u_root_digits = C::u_root_digits,
                       .u_root_degree = C::u_root_degree,
                       .u_is_negative = C::u_is_negative,
                       .g1 = {C::g1[0][0], C::g1[1][0]},
                       .g2 = {C::g2[0][0], C::g2[0][1], C::g2[1][0], C::g2[1][1]}};
        if constexpr (HasGroups<C>) all.cube_root_of_one = C::cube_root_of_one[0];
        return all;
    }();
    return parameters;
}

}  // namespace dodeca::check
