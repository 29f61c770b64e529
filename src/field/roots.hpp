// Square roots and signs in Fp and Fp2, in constant time.
#pragma once

#include <array>
#include <cstddef>

#include "base/jacobi.hpp"
#include "field/powers.hpp"

namespace dodeca {

/// For up to four elements.
template <class R, std::size_t N>
std::array<Mask, N> are_squares(const Several<R, N>& x) {
    using Fp = typename PrimeField<R>::Kernels;
    std::array<typename Fp::Integer, N> norms;
    for (std::size_t k = 0; k < N; ++k) norms[k] = Fp::to_integer(norm<R>(x[k]).digits);
    return Jacobi<typename R::Curve>::are_squares(norms);
}

/// The inverses of two elements, for one inversion. The inverse of 0 is 0.
template <class R>
Several<R, 2> both_inverses(const Several<R, 2>& x) {
    const Element<R> a = select(is_zero(x[0]), one<R>(), x[0]);
    const Element<R> b = select(is_zero(x[1]), one<R>(), x[1]);
    const Element<R> shared = inverse<R>(settle(a * b));
    return {select(is_zero(x[0]), x[0], settle(shared * b)),
            select(is_zero(x[1]), x[1], settle(shared * a))};
}

/// For each x in Fp that is a square, a t with x·t² = 1, unless x is 0. Where p ≡ 3 (mod 4), any
/// other x has x·t² = −1.
///
/// This is the method of Tonelli and Shanks, with p − 1 = 2^two_adicity·odd. Each step halves the
/// order that the error x·t² can have.
template <class R, std::size_t N>
Several<R, N> inverse_roots(const Several<R, N>& x) {
    using Curve = typename R::Curve;
    Several<R, N> t = fixed_powers<R>(x, Curve::half_odd_part);
    for (std::size_t k = 0; Curve::two_adicity > 1 && k < N; ++k) {
        Element<R> error = settle(settle(square(t[k])) * x[k]);
        Element<R> step = constant<R, Curve::root_of_unity>();
        for (int order = Curve::two_adicity; order > 1; --order) {
            Element<R> sign = error;
            for (int i = 2; i < order; ++i) sign = settle(square(sign));
            const Mask keep = is_zero(sign - one<R>());
            t[k] = select(keep, t[k], settle(t[k] * step));
            step = settle(square(step));
            error = select(keep, error, settle(error * step));
        }
    }
    return t;
}

/// A square root of each x that has one: the caller squares it to find out.
template <class R, std::size_t N>
    requires(R::degree == 1)
Several<R, N> square_roots(const Several<R, N>& x) {
    Several<R, N> roots = inverse_roots<R>(x);
    for (std::size_t k = 0; k < N; ++k) roots[k] = settle(roots[k] * x[k]);
    return roots;
}

template <class R>
Mask is_root(const Element<R>& root, const Element<R>& x) {
    return is_zero(square(root) - x);
}

/// The same in Fp2, given the roots of the norms. (a + b·i)² = x means that a² and i²·b² are the
/// two values (re x ± √N(x))/2. One of those that is not zero gives a or b, and 2ab = im x gives
/// the other.
template <class R, std::size_t N, class Fp = typename R::Base>
Several<R, N> square_roots(const Several<R, N>& x, const Several<Fp, N>& of_norms) {
    using Curve = typename R::Curve;
    const Element<Fp> one_half = constant<Fp, Curve::one_half>();
    Several<Fp, N> halves;
    for (std::size_t k = 0; k < N; ++k) {
        const Element<Fp> sum = settle(low(x[k]) + of_norms[k]);
        halves[k] = settle(select(is_zero(sum), settle(low(x[k]) - of_norms[k]), sum) * one_half);
    }

    // Where i² = −1, one power tells whether that is a² or i²·b², and serves for both.
    Several<Fp, N> t;
    std::array<Mask, N> is_real{};
    if constexpr (Curve::i_squared == -1) {
        t = inverse_roots<Fp>(halves);
        for (std::size_t k = 0; k < N; ++k)
            is_real[k] = is_root<Fp>(settle(halves[k] * t[k]), halves[k]);
    } else {
        is_real = are_squares<Fp>(halves);
    }
    Several<Fp, N> squares;
    for (std::size_t k = 0; k < N; ++k) {
        const auto over_i_squared = settle(halves[k] * constant<Fp, Curve::over_i_squared>());
        squares[k] = select(is_real[k], halves[k], over_i_squared);
    }
    if constexpr (Curve::i_squared != -1) t = inverse_roots<Fp>(squares);

    Several<R, N> roots;
    for (std::size_t k = 0; k < N; ++k) {
        const Element<Fp> known = settle(squares[k] * t[k]);
        const Element<Fp> other = settle(settle(high(x[k]) * t[k]) * one_half);
        roots[k] = select(is_real[k], join<R>(known, other), join<R>(other, known));
    }
    return roots;
}

template <class R, std::size_t N>
    requires(R::degree == 2)
Several<R, N> square_roots(const Several<R, N>& x) {
    Several<typename R::Base, N> norms;
    for (std::size_t k = 0; k < N; ++k) norms[k] = norm<R>(x[k]);
    return square_roots<R>(x, square_roots<typename R::Base>(norms));
}

/// sgn0 of RFC 9380: whether the first part that is not zero is odd.
template <std::size_t N, std::size_t Parts>
DODECA_INLINE Mask is_odd(const std::array<Limbs<N>, Parts>& x) {
    return Mask::from_bit(select(is_zero(x.front()), x.back()[0], x.front()[0]) & 1U);
}

/// Whichever of ±x has that sign.
template <class R>
Element<R> with_sign(Mask odd, const Element<R>& x) {
    return select(is_odd(to_integers<R>(x)) ^ odd, -x, x);
}

}  // namespace dodeca
