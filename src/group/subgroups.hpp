// G1 and G2 as groups for group/powers.hpp, with their endomorphisms.
#pragma once

#include <array>
#include <cstddef>

#include "group/point.hpp"
#include "group/powers.hpp"
#include "tower/fp12.hpp"

namespace dodeca {

/// The pᴺ-power Frobenius map of the curve, carried over to the twist.
template <int N, class R>
DODECA_KERNEL Affine<R> twisted_frobenius(const Affine<R>& point) {
    constexpr auto formula = [](const Affine<R>& q) {
        constexpr auto factors = R::Curve::twist_frobenius[N - 1];
        const auto [x, y] = frobenius_terms<N, factors[0], factors[1], R>(q.x, q.y);
        return Affine<R>{x, y};
    };
    return operation<R>({"G2", frobenius_names[N - 1]}, formula, point);
}

/// The points over the field R.
template <class R>
struct Points {
    using Curve = typename R::Curve;
    using Member = Point<R>;

    DODECA_INLINE static Member identity() { return infinity<R>(); }
    static Member combine(const Member& a, const Member& b) { return a + b; }
    static Member twice(const Member& a) { return doubled(a); }
    DODECA_INLINE static Member invert(const Member& a) { return -a; }

    /// On G1, x times a cube root of 1. On G2, the Frobenius map ψ, which multiplies by p.
    static Member endomorphism(const Member& a) {
        if constexpr (R::degree == 1) {
            return {settle(a.x * constant<R, Curve::cube_root_of_one>()), a.y, a.z};
        } else {
            const Affine<R> mapped = twisted_frobenius<1, R>({a.x, a.y});
            return {mapped.x, mapped.y, conjugate(a.z)};
        }
    }
    /// That of each point of G1. On residues they share one layer.
    template <std::size_t N>
    static std::array<Member, N> endomorphisms(const std::array<Member, N>& all) {
        std::array<Member, N> images = all;
        if constexpr (HasSlices<R>) {
            constexpr auto layer = [](const auto& a, const auto& beta)
                                       DODECA_FLATTEN { return together(a.x * beta); };
            std::array<Element<R>, N> betas;
            betas.fill(constant<R, Curve::cube_root_of_one>());
            const auto x = each_settled<R>(layer, all, betas);
            for (std::size_t k = 0; k < N; ++k) images[k].x = x[k][0];
        } else {
            for (Member& a : images) a = endomorphism(a);
        }
        return images;
    }
    static Member to_u(Member a) {
        for (int round = 0; round < Curve::u_root_degree; ++round) {
            a = constant_power<Points, Curve::u_root_digits>(a);
        }
        return Curve::u_is_negative ? -a : a;
    }
    static constexpr auto split = [] {
        if constexpr (R::degree == 1) {
            return Curve::g1_split;
        } else {
            return Curve::frobenius_split;
        }
    }();
};

}  // namespace dodeca
