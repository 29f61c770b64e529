// From field elements to points: the simplified map of Shallue, van de Woestijne and Ulas onto
// another curve y² = g(x), and an isogeny from there, as RFC 9380 fixes them in §6.6.2 and §6.6.3.
#pragma once

#include <array>
#include <cstddef>

#include "field/roots.hpp"
#include "group/point.hpp"

namespace dodeca {

template <class R, std::size_t N>
struct RootsOrOthers {
    Several<R, N> roots;
    std::array<Mask, N> is_square;
};

/// The root of each x that is a square, and otherwise that of Z·x. The attempt at a root in Fp
/// tells which: since p ≡ 3 (mod 4), it fails by giving a root of the opposite.
template <class R, auto& Constants, std::size_t N>
RootsOrOthers<R, N> roots_of_x_or_zx(Several<R, N> x) {
    using Fp = typename PrimeField<R>::Kernels;
    static_assert(R::Curve::two_adicity == 1);
    Several<Fp, N> norms;
    for (std::size_t k = 0; k < N; ++k) norms[k] = norm<R>(x[k]);
    Several<Fp, N> roots = square_roots<Fp>(norms);
    std::array<Mask, N> is_square{};
    for (std::size_t k = 0; k < N; ++k) {
        is_square[k] = is_root<Fp>(roots[k], norms[k]);
        const auto mended = settle(roots[k] * from_integers<Fp>(Constants.root_of_minus_norm));
        roots[k] = select(is_square[k], roots[k], mended);
        x[k] = select(is_square[k], x[k], settle(x[k] * from_integers<R>(Constants.z)));
    }
    if constexpr (R::degree == 1) {
        return {roots, is_square};
    } else {
        return {square_roots<R>(x, roots), is_square};
    }
}

/// A polynomial at x, by Horner's rule.
template <class R, std::size_t N>
Element<R> evaluate(const std::array<Integers<R>, N>& coefficients, const Element<R>& x) {
    Element<R> value = from_integers<R>(coefficients.back());
    for (std::size_t k = N - 1; k-- > 0;) {
        value = settle(value * x + from_integers<R>(coefficients[k]));
    }
    return value;
}

/// (X·D : y·Y : D³). The kernel, where D = 0, goes to infinity as it should.
template <class R, auto& Constants>
Point<R> isogeny(const Element<R>& x, const Element<R>& y) {
    const Element<R> d = evaluate<R>(Constants.kernel, x);
    return {settle(evaluate<R>(Constants.x_numerator, x) * d),
            settle(evaluate<R>(Constants.y_numerator, x) * y), settle(settle(square(d)) * d)};
}

/// The images of one or two field elements. They may lie outside the subgroup.
///
/// With t = Z·u² and x₁ = −(b/a)·(1 + 1/(t² + t)), g(t·x₁) is t³·g(x₁). So if x₁ is not on the
/// curve then t·x₁ is, with y = t·u·√(Z·g(x₁)).
template <class R, auto& Constants, std::size_t N>
DODECA_KERNEL std::array<Point<R>, N> sswu_images(const Several<R, N>& u) {
    const auto c = from_integers<R>;
    Several<R, N> t;
    Several<R, N> denominators;
    for (std::size_t k = 0; k < N; ++k) {
        t[k] = settle(settle(square(u[k])) * c(Constants.z));
        denominators[k] = settle(square(t[k]) + t[k]);
    }
    Several<R, N> inverses;
    if constexpr (N == 1) {
        inverses = {inverse<R>(denominators[0])};
    } else {
        inverses = both_inverses<R>(denominators);
    }

    Several<R, N> x;
    Several<R, N> g;
    for (std::size_t k = 0; k < N; ++k) {
        x[k] = select(is_zero(denominators[k]), c(Constants.b_over_za),
                      settle((one<R>() + inverses[k]) * c(Constants.minus_b_over_a)));
        g[k] = settle(settle(square(x[k]) + c(Constants.a)) * x[k] + c(Constants.b));
    }
    const RootsOrOthers<R, N> found = roots_of_x_or_zx<R, Constants>(g);

    std::array<Point<R>, N> images;
    for (std::size_t k = 0; k < N; ++k) {
        const Element<R>& root = found.roots[k];
        const Element<R> y = select(found.is_square[k], root, settle(settle(t[k] * u[k]) * root));
        images[k] = isogeny<R, Constants>(select(found.is_square[k], x[k], settle(t[k] * x[k])),
                                          with_sign<R>(is_odd(to_integers<R>(u[k])), y));
    }
    return images;
}

}  // namespace dodeca
