// Barreto-Naehrig curves: p = 36u⁴ + 36u³ + 24u² + 6u + 1, with n = p − 6u² points.
#pragma once

#include "base/parameters.hpp"
#include "group/gt.hpp"
#include "group/subgroups.hpp"

namespace dodeca {

struct Bn {
    /// The Miller loop runs to [6u + 2]Q, and closes by adding π(Q) and −π²(Q).
    ///
    /// Where u < 0 it reaches −T, and the conjugate of the function's value, which differs from its
    /// inverse by a factor that the final exponentiation removes. Closing that with the opposite
    /// points gives the conjugate of the whole.
    template <class R>
    static Affine<R> addend(Move move, const Affine<R>& q) {
        constexpr bool opposite = R::Curve::u_is_negative;
        if (move == Move::plus_pi_q) return twisted_frobenius<1, R>(opposite ? -q : q);
        if (move == Move::minus_pi2_q) return twisted_frobenius<2, R>(opposite ? q : -q);
        return move == Move::plus_q ? q : -q;
    }

    /// On G2, [6u + 2]Q + π(Q) − π²(Q) is −π³(Q).
    template <class R>
    static Affine<R> end_of_loop(const Affine<R>& q) {
        return twisted_frobenius<1, R>(addend(Move::minus_pi2_q, q));
    }

    /// f^((p⁴ − p² + 1)/n), exactly. After Scott, Benger, Charlemagne, Dominguez Perez and Kachisa,
    /// "On the final exponentiation for calculating pairings on ordinary elliptic curves", it is
    /// y0·y2⁶ / (y1²·y3¹²·y4¹⁸·y5³⁰·y6³⁶) with
    ///     y0 = f^(p + p² + p³)    y1 = f                 y2 = f^(u²p²)    y3 = f^(up)
    ///     y4 = f^(u + u²p)        y5 = f^(u²)            y6 = f^(u³ + u³p).
    template <class F, bool Compress>
    DODECA_INLINE static Fp12<F> hard_part(const Fp12<F>& f) {
        const Fp12<F> fu = power_of_u<F, Compress>(f);
        const Fp12<F> fu2 = power_of_u<F, Compress>(fu);
        return combine_powers(f, fu, fu2, power_of_u<F, Compress>(fu2));
    }

    /// That to the power 2u(6u² + 3u + 1), which is prime to r. After Fuentes-Castañeda, Knapp and
    /// Rodríguez-Henríquez, "Faster hashing to G2", the exponent is
    ///     (a + 6u² + 1) + b·p + a·p² + (b − 1)·p³,  with a = 12u³ + 6u² + 6u and b = a − 2u.
    template <class F>
    DODECA_INLINE static Fp12<F> cheaper_hard_part(const Fp12<F>& f) {
        const Fp12<F> f2u = cyclotomic_square(power_of_u(f));
        const Fp12<F> f6u = cyclotomic_square(f2u) * f2u;
        const Fp12<F> f6u2 = power_of_u(f6u);
        return combine_cheaply(f, f2u, f6u, f6u2, power_of_u(f6u2));
    }

    /// Only a curve whose n is not prime needs a test of G1.
    template <class R>
    static Point<R> multiple_of_r_in_g1(const Point<R>& a) {
        return constant_power<Points<R>, R::Curve::r_digits>(a);
    }

    /// x^(u + 1 + up + up² − 2up³), on the twist or in the cyclotomic group.
    template <class Group, class Member = typename Group::Member>
    static Member short_multiple_of_r(const Member& x) {
        const Member to_u = Group::to_u(x);
        Member sum = Group::invert(Group::twice(to_u));
        for (int step = 0; step < 3; ++step) sum = Group::combine(Group::endomorphism(sum), to_u);
        return Group::combine(sum, x);
    }

    /// On the twist, [u]Q + ψ([3u]Q) + ψ²([u]Q) + ψ³(Q) has an order that divides n.
    template <class R>
    static Point<R> without_cofactor(Point<R> a) {
        if constexpr (R::degree == 2) {
            const auto psi = Points<R>::endomorphism;
            const Point<R> to_u = Points<R>::to_u(a);
            a = psi(psi(psi(a) + to_u) + doubled(to_u) + to_u) + to_u;
        }
        return constant_power<Points<R>, R::Curve::cofactor_digits>(a);
    }

   private:
    // Few values live at once in these two, since eight lanes make each of them 9 KiB of stack.

    template <class F>
    DODECA_KERNEL static Fp12<F> combine_powers(const Fp12<F>& f, const Fp12<F>& fu,
                                                const Fp12<F>& fu2, const Fp12<F>& fu3) {
        // The comments give the exponents of y2 to y6.
        Fp12<F> a = fu3 * frobenius<1>(fu3);
        a = cyclotomic_square(a) * fu2;
        a = a * frobenius<1>(fu2);
        a = a * fu;  // 0 0 1 1 2
        Fp12<F> b = a * frobenius<1>(fu);
        b = cyclotomic_square(b * fu2);  // 0 2 2 4 4
        a = a * conjugate(frobenius<2>(fu2));
        b = cyclotomic_square(b * a);  // −2 4 6 10 12
        a = cyclotomic_square(b * f);
        a = conjugate(a * b);
        b = frobenius<1>(f) * frobenius<2>(f);
        b = b * frobenius<3>(f);
        return a * b;
    }

    template <class F>
    DODECA_KERNEL static Fp12<F> combine_cheaply(const Fp12<F>& f, const Fp12<F>& f2u,
                                                 const Fp12<F>& f6u, const Fp12<F>& f6u2,
                                                 const Fp12<F>& f6u3) {
        Fp12<F> a = cyclotomic_square(f6u3) * f6u2;
        a = a * f6u;
        Fp12<F> b = a * conjugate(f2u);
        a = a * frobenius<2>(a);
        a = a * f6u2 * f;
        a = a * frobenius<1>(b);
        b = b * conjugate(f);
        return a * frobenius<3>(b);
    }
};

}  // namespace dodeca
