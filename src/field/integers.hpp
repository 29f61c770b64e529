// Between field values and integers, and what goes by way of integers: comparison and inversion.
#pragma once

#include <array>
#include <cstddef>

#include "base/divsteps.hpp"
#include "base/limbs.hpp"
#include "field/value.hpp"

namespace dodeca {

template <class R>
struct PrimeField : PrimeField<typename R::Base> {};
template <class R>
    requires(R::degree == 1)
struct PrimeField<R> {
    using Kernels = R;
};

/// An element of Fp or Fp2 as integers below p, real part first.
template <class R>
using Integers = std::array<typename PrimeField<R>::Kernels::Integer, R::degree>;

template <class R>
concept HasBatch = R::offers.batch;

template <class R>
Element<R> from_integers(const Integers<R>& x) {
    if constexpr (R::degree == 1) {
        return {R::from_integer(x[0])};
    } else if constexpr (R::offers.joint_conversion) {
        return {R::from_integers(x)};
    } else {
        using Fp = typename R::Base;
        return join<R>(from_integers<Fp>({x[0]}), from_integers<Fp>({x[1]}));
    }
}

/// The element of Fp or Fp2 whose parts in each lane are `number(lane, first)` onwards.
template <class R, class NumberAt>
Element<R> gather(int first, NumberAt number) {
    Integers<R> x;
    for (int part = 0; part < R::degree; ++part) {
        if constexpr (R::lanes == 1) {
            x[part] = number(0, first + part);
        } else {
            for (std::size_t lane = 0; lane < R::lanes; ++lane) {
                x[part][lane] = number(lane, first + part);
            }
        }
    }
    return from_integers<R>(x);
}

template <class R>
Integers<R> to_integers(const Element<R>& x) {
    if constexpr (R::degree == 1) {
        return {R::to_integer(x.digits)};
    } else {
        using Fp = typename R::Base;
        return {to_integers<Fp>(low(x))[0], to_integers<Fp>(high(x))[0]};
    }
}

/// An element of Fp or Fp2 that is converted at compile time.
template <class R, auto X>
DODECA_INLINE Element<R> constant() {
    if constexpr (R::degree == 1) {
        return {R::template constant<X[0]>()};
    } else {
        using Fp = typename R::Base;
        return {R::join(Fp::template constant<X[0]>(), Fp::template constant<X[1]>())};
    }
}

/// A small integer in any field.
template <class R, unsigned N>
DODECA_INLINE Element<R> small_constant() {
    if constexpr (R::degree == 1) {
        return {R::template constant<typename R::Curve::Integer{N}>()};
    } else {
        return join<R>(small_constant<typename R::Base, N>(),
                       small_constant<typename R::Base, 0>());
    }
}

template <class R>
DODECA_INLINE Element<R> zero() {
    return small_constant<R, 0>();
}

template <class R>
DODECA_INLINE Element<R> one() {
    return small_constant<R, 1>();
}

template <FieldValue X, class R = typename X::Kernels>
Mask is_zero(const X& x) {
    const Element<R> settled = settle(x);
    if constexpr (R::degree > 1) {
        return is_zero(low(settled)) & is_zero(high(settled));
    } else if constexpr (R::representation == Representation::integers) {
        return is_zero(settled.digits);  // They are below p, so 0 has no other form.
    } else {
        return is_zero(R::to_integer(settled.digits));
    }
}

/// The norm down to Fp: x·conj(x) in Fp2, and x itself in Fp.
template <class R>
Element<typename PrimeField<R>::Kernels> norm(const Element<R>& x) {
    if constexpr (R::degree == 1) {
        return x;
    } else {
        return settle(square(low(x)) - times<R::Curve::i_squared>(square(high(x))));
    }
}

/// 1/x in Fp or Fp2. The inverse of 0 is 0.
template <class R>
Element<R> inverse(const Element<R>& x) {
    if constexpr (R::degree == 2) {
        return settle(conjugate(x) * inverse<typename R::Base>(norm<R>(x)));
    } else if constexpr (R::lanes == 1) {
        return {R::from_integer(Divsteps<typename R::Curve>::invert(R::to_integer(x.digits)))};
    } else {
        auto lanes = R::to_integer(x.digits);
        for (auto& lane : lanes) lane = Divsteps<typename R::Curve>::invert(lane);
        return {R::from_integer(lanes)};
    }
}

/// Replaces each of the first `count` elements by its inverse, with one inversion. If one of them
/// is 0, all become 0.
template <class R, auto invert = inverse<R>, std::size_t N>
void invert_all(std::array<Element<R>, N>& x, std::size_t count = N) {
    std::array<Element<R>, N> product_up_to;
    product_up_to[0] = x[0];
    for (std::size_t k = 1; k < count; ++k) product_up_to[k] = settle(product_up_to[k - 1] * x[k]);
    Element<R> inverted = invert(product_up_to[count - 1]);
    for (std::size_t k = count - 1; k > 0; --k) {
        const Element<R> without_last = settle(inverted * x[k]);
        x[k] = settle(inverted * product_up_to[k - 1]);
        inverted = without_last;
    }
    x[0] = inverted;
}

}  // namespace dodeca
