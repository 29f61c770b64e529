// Barreto-Lynn-Scott curves of embedding degree 12: r = u⁴ − u² + 1, and p = (u − 1)²·r/3 + u.
// So p ≡ u (mod r).
#pragma once

#include "base/parameters.hpp"
#include "group/gt.hpp"
#include "group/subgroups.hpp"

namespace dodeca {

struct Bls12 {
    /// The Miller loop runs to |u|·Q, and has no closing lines.
    template <class R>
    static Affine<R> addend(Move move, const Affine<R>& q) {
        return move == Move::plus_q ? q : -q;
    }

    /// On G2, [u]Q is π(Q).
    template <class R>
    static Affine<R> end_of_loop(const Affine<R>& q) {
        return twisted_frobenius<1, R>(R::Curve::u_is_negative ? -q : q);
    }

    /// The cube of f^((p⁴ − p² + 1)/r), as other libraries have it. After Hayashida, Hayasaka and
    /// Teruya, "Efficient final exponentiation via cyclotomic structure for pairings over families
    /// of elliptic curves", the exponent is (u − 1)²·(u + p)·(u² + p² − 1) + 3.
    template <class F, bool Compress>
    DODECA_INLINE static Fp12<F> hard_part(const Fp12<F>& f) {
        const auto to_u = power_of_u<F, Compress>;
        Fp12<F> g = f;
        for (int round = 0; round < 2; ++round) g = to_u(g) * conjugate(g);
        g = to_u(g) * frobenius<1>(g);
        g = to_u(to_u(g)) * frobenius<2>(g) * conjugate(g);
        return g * cyclotomic_square(f) * f;
    }

    template <class F>
    DODECA_INLINE static Fp12<F> cheaper_hard_part(const Fp12<F>& f) {
        return hard_part<F, compression_pays<F>>(f);
    }

    // The tests are those of Scott, "A note on group membership tests for G1, G2 and GT on BLS
    // pairing-friendly curves".

    /// φ(P) + [u²]P. If that is zero, then so is (φ² + φ + 1)(P) = [r]P.
    template <class R>
    static Point<R> multiple_of_r_in_g1(const Point<R>& a) {
        using Group = Points<R>;
        return Group::endomorphism(a) + Group::to_u(Group::to_u(a));
    }

    /// x^(p − u), on the twist or in the cyclotomic group.
    template <class Group, class Member = typename Group::Member>
    static Member short_multiple_of_r(const Member& x) {
        return Group::combine(Group::endomorphism(x), Group::invert(Group::to_u(x)));
    }

    /// The effective cofactors of RFC 9380: [1 − u]P on the curve, and on the twist
    /// [u² − u − 1]Q + [u − 1]ψ(Q) + ψ²(2Q), which is [u − 1]([u]Q + ψ(Q)) − Q + ψ²(2Q).
    template <class R>
    static Point<R> without_cofactor(const Point<R>& a) {
        using Group = Points<R>;
        if constexpr (R::degree == 1) {
            return a - Group::to_u(a);
        } else {
            const auto psi = Group::endomorphism;
            const Point<R> inner = Group::to_u(a) + psi(a);
            return Group::to_u(inner) - inner - a + psi(psi(doubled(a)));
        }
    }
};

}  // namespace dodeca
