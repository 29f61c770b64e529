// From field elements to points: the simplified map of Shallue, van de Woestijne and Ulas onto
// another curve y² = g(x), and an isogeny from there, as RFC 9380 fixes them in §6.6.2 and §6.6.3.
#pragma once

#include <array>
#include <cstddef>

#include "field/roots.hpp"
#include "group/point.hpp"

namespace dodeca {

template <class R>
struct RootsOrOthers {
    Several<R, 2> roots;
    std::array<Mask, 2> is_square;
};

/// The root of each x that is a square, and otherwise that of Z·x. The attempt at a root in Fp
/// tells which: since p ≡ 3 (mod 4), it fails by giving a root of the opposite.
template <class R, auto& Constants>
RootsOrOthers<R> roots_of_x_or_zx(Several<R, 2> x) {
    using Fp = typename PrimeField<R>::Kernels;
    static_assert(R::Curve::two_adicity == 1);
    const Several<Fp, 2> norms{norm<R>(x[0]), norm<R>(x[1])};
    Several<Fp, 2> roots = square_roots<Fp>(norms);
    std::array<Mask, 2> is_square{};
    for (std::size_t k = 0; k < 2; ++k) {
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

/// The images of two field elements. They may lie outside the subgroup.
///
/// With t = Z·u² and x₁ = −(b/a)·(1 + 1/(t² + t)), g(t·x₁) is t³·g(x₁). So if x₁ is not on the
/// curve then t·x₁ is, with y = t·u·√(Z·g(x₁)).
template <class R, auto& Constants>
DODECA_KERNEL std::array<Point<R>, 2> sswu_images(const Several<R, 2>& u) {
    const auto c = from_integers<R>;
    Several<R, 2> t;
    Several<R, 2> denominators;
    for (std::size_t k = 0; k < 2; ++k) {
        t[k] = settle(settle(square(u[k])) * c(Constants.z));
        denominators[k] = settle(square(t[k]) + t[k]);
    }
    const Several<R, 2> inverses = both_inverses<R>(denominators);

    Several<R, 2> x;
    Several<R, 2> g;
    for (std::size_t k = 0; k < 2; ++k) {
        x[k] = select(is_zero(denominators[k]), c(Constants.b_over_za),
                      settle((one<R>() + inverses[k]) * c(Constants.minus_b_over_a)));
        g[k] = settle(settle(square(x[k]) + c(Constants.a)) * x[k] + c(Constants.b));
    }
    const RootsOrOthers<R> found = roots_of_x_or_zx<R, Constants>(g);

    const auto image = [&](std::size_t k) {
        const Element<R>& root = found.roots[k];
        const Element<R> y = select(found.is_square[k], root, settle(settle(t[k] * u[k]) * root));
        return isogeny<R, Constants>(select(found.is_square[k], x[k], settle(t[k] * x[k])),
                                     with_sign<R>(is_odd(to_integers<R>(u[k])), y));
    };
    return {image(0), image(1)};
}

}  // namespace dodeca
