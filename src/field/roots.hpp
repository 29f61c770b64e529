// Square roots and signs in Fp and Fp2, in constant time.
//
// A power is a chain of products, each of which waits for the last. So these functions take
// several elements at once, whose chains the CPU can overlap.
#pragma once

#include <array>
#include <cstddef>

#include "field/integers.hpp"

namespace dodeca {

template <class R, std::size_t N>
using Several = std::array<Element<R>, N>;

/// Each x to a constant power.
template <class R, std::size_t N>
Several<R, N> fixed_powers(const Several<R, N>& x, const typename R::Curve::Integer& exponent) {
    constexpr unsigned width = 4;
    const auto multiply = [](Several<R, N>& a, const Several<R, N>& b) {
        for (std::size_t k = 0; k < N; ++k) a[k] = settle(a[k] * b[k]);
    };
    std::array<Several<R, N>, 1U << width> table;
    table[0].fill(one<R>());
    for (std::size_t i = 1; i < table.size(); ++i) multiply(table[i] = table[i - 1], x);

    unsigned window = (R::Curve::bits - 1) / width;
    while (window > 0 && bits_at(exponent, window * width, width) == 0) --window;
    Several<R, N> power = table[bits_at(exponent, window * width, width)];
    while (window-- > 0) {
        for (unsigned bit = 0; bit < width; ++bit) {
            for (Element<R>& a : power) a = settle(square(a));
        }
        const std::uint64_t digit = bits_at(exponent, window * width, width);
        if (digit != 0) multiply(power, table[digit]);
    }
    return power;
}

/// A square root of each x that has one: the caller squares it to find out.
///
/// In Fp this is the method of Tonelli and Shanks, with p − 1 = 2^two_adicity·odd. Throughout,
/// root² = x·error, and each step halves the order that the error can have.
template <class R, std::size_t N>
    requires(R::degree == 1)
Several<R, N> square_roots(const Several<R, N>& x) {
    using Curve = typename R::Curve;
    Several<R, N> roots = fixed_powers<R>(x, Curve::half_odd_part);
    for (std::size_t k = 0; k < N; ++k) {
        Element<R> root = settle(roots[k] * x[k]);
        Element<R> error = settle(roots[k] * root);
        Element<R> step = constant<R, Curve::root_of_unity>();
        for (int order = Curve::two_adicity; order > 1; --order) {
            Element<R> sign = error;
            for (int i = 2; i < order; ++i) sign = settle(square(sign));
            const Mask keep = is_zero(sign - one<R>());
            root = select(keep, root, settle(root * step));
            step = settle(square(step));
            error = select(keep, error, settle(error * step));
        }
        roots[k] = root;
    }
    return roots;
}

template <class R>
Mask is_root(const Element<R>& root, const Element<R>& x) {
    return is_zero(square(root) - x);
}

/// In Fp2, (a + b·i)² = x means that a² and i²·b² are the two values (re x ± √N(x))/2.
/// One of those that is not zero gives a or b, and 2ab = im x gives the other.
template <class R, std::size_t N>
    requires(R::degree == 2)
Several<R, N> square_roots(const Several<R, N>& x) {
    using Fp = typename R::Base;
    using Curve = typename R::Curve;
    Several<Fp, N> norms;
    for (std::size_t k = 0; k < N; ++k) norms[k] = norm<R>(x[k]);
    norms = square_roots<Fp>(norms);

    Several<Fp, 2 * N> candidates;  // for a², then for b²
    for (std::size_t k = 0; k < N; ++k) {
        const Element<Fp> sum = settle(low(x[k]) + norms[k]);
        const Element<Fp> twice = select(is_zero(sum), settle(low(x[k]) - norms[k]), sum);
        candidates[k] = settle(twice * constant<Fp, Curve::one_half>());
        candidates[N + k] = settle(candidates[k] * constant<Fp, Curve::over_i_squared>());
    }
    const Several<Fp, 2 * N> parts = square_roots<Fp>(candidates);

    Several<R, N> roots;
    for (std::size_t k = 0; k < N; ++k) {
        const Mask is_real = is_root<Fp>(parts[k], candidates[k]);
        const Element<Fp> known = select(is_real, parts[k], parts[N + k]);
        const Element<Fp> other = settle(high(x[k]) * inverse<Fp>(settle(known + known)));
        roots[k] = select(is_real, join<R>(known, other), join<R>(other, known));
    }
    return roots;
}

/// sgn0 of RFC 9380: whether the first part that is not zero is odd.
template <std::size_t N, std::size_t Parts>
Mask is_odd(const std::array<Limbs<N>, Parts>& x) {
    return Mask::from_bit(select(is_zero(x.front()), x.back()[0], x.front()[0]) & 1U);
}

/// Whichever of ±x has that sign.
template <class R>
Element<R> with_sign(Mask odd, const Element<R>& x) {
    return select(is_odd(to_integers<R>(x)) ^ odd, -x, x);
}

}  // namespace dodeca
