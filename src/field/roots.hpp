// Square roots and signs in Fp and Fp2, in constant time.
//
// A power is a chain of products, each of which waits for the last. So these functions take
// several elements at once, whose chains the CPU can overlap.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "field/integers.hpp"

namespace dodeca {

template <class R, std::size_t N>
using Several = std::array<Element<R>, N>;

/// Each x to a constant power, by sliding windows.
template <class R, std::size_t N>
Several<R, N> fixed_powers(const Several<R, N>& x, const typename R::Curve::Integer& exponent) {
    constexpr unsigned width = 5;
    const auto multiply = [](Several<R, N>& a, const Several<R, N>& b) {
        for (std::size_t k = 0; k < N; ++k) a[k] = settle(a[k] * b[k]);
    };
    Several<R, N> power = x;
    multiply(power, x);
    std::array<Several<R, N>, 1U << (width - 1)> odd_powers{x};
    for (std::size_t i = 1; i < odd_powers.size(); ++i) {
        multiply(odd_powers[i] = odd_powers[i - 1], power);
    }

    power.fill(one<R>());
    for (unsigned left = R::Curve::bits; left > 0;) {
        // A window is one zero, or else begins and ends with a one.
        unsigned count = bits_at(exponent, left - 1, 1) == 0 ? 1 : std::min(width, left);
        while (count > 1 && bits_at(exponent, left - count, 1) == 0) --count;
        left -= count;
        for (unsigned bit = 0; bit < count; ++bit) {
            for (Element<R>& a : power) a = settle(square(a));
        }
        const std::uint64_t window = bits_at(exponent, left, count);
        if (window != 0) multiply(power, odd_powers[window / 2]);
    }
    return power;
}

template <class R>
Mask is_square(const Element<R>& x) {
    if constexpr (R::degree == 1) {
        return Divsteps<typename R::Curve>::is_square(R::to_integer(x.digits));
    } else {
        return is_square<typename R::Base>(norm<R>(x));
    }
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

    Several<Fp, N> squares;
    std::array<Mask, N> is_real{};
    for (std::size_t k = 0; k < N; ++k) {
        const Element<Fp> sum = settle(low(x[k]) + norms[k]);
        const Element<Fp> twice = select(is_zero(sum), settle(low(x[k]) - norms[k]), sum);
        const Element<Fp> half = settle(twice * constant<Fp, Curve::one_half>());
        is_real[k] = is_square<Fp>(half);
        squares[k] = select(is_real[k], half, settle(half * constant<Fp, Curve::over_i_squared>()));
    }
    const Several<Fp, N> known = square_roots<Fp>(squares);

    Several<R, N> roots;
    for (std::size_t k = 0; k < N; ++k) {
        const Element<Fp> other = settle(high(x[k]) * inverse<Fp>(settle(known[k] + known[k])));
        roots[k] = select(is_real[k], join<R>(known[k], other), join<R>(other, known[k]));
    }
    return roots;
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
