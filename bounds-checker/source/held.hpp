// What the type of a field value claims, in each representation: to check it, and to assume it.
#pragma once

#include <span>

#include "field/integers.hpp"
#include "fp_poly/digits.hpp"
#include "rules/check_double.hpp"
#include "rules/form.hpp"
#include "rules/residues.hpp"
#include "rules/trace.hpp"
#include "source/following.hpp"
#include "source/reflect.hpp"

namespace dodeca::check {

template <class R>
concept OnResidues = PrimeField<R>::Kernels::representation == Representation::residues;

template <class Curve, class Bases = typename Curve::Residues>
const ResidueField& residue_field() {
    static const ResidueField field(
        {Curve::p, Bases::a, Bases::b, Bases::scales, Bases::reduced, Bases::spare});
    return field;
}

/// The residues of coefficient `part` over Fp, in the digits of the kernel set R.
template <class R, class Digits>
auto lanes_of(Digits& digits, int part) {
    using Scalar = std::conditional_t<std::is_const_v<Digits>, const CheckDouble, CheckDouble>;
    constexpr std::size_t count = 2 * R::Curve::Residues::size;
    static_assert(sizeof digits == R::degree * count * sizeof(Scalar));
    return std::span(reinterpret_cast<Scalar*>(&digits) + part * count, count);
}

/// The bound of digit k of a value of type X, as fp_poly/digits.hpp and fp_rns/residues.hpp state
/// it.
template <FieldValue X, class R = typename X::Kernels>
Size digit_limit(int part, std::size_t k) {
    const Size size = X::bound.part[part / R::lanes % R::degree];
    if constexpr (OnResidues<R>) {
        const Size reduced = R::Curve::Residues::reduced[k];
        return size * reduced * (X::wide ? reduced : 1);
    } else {
        using Ring = typename R::Curve::Ring;
        return X::wide ? size * Ring::unit[k] + Ring::wide_slack : size * Ring::reduced[k];
    }
}

/// Calls `visit(digit, limit)` on every digit of x.
template <FieldValue X, class Visit>
void each_digit_in(X& x, Visit visit) {
    each_scalar(x.digits, [&](int part, std::size_t k, CheckDouble& digit) {
        visit(digit, digit_limit<X>(part, k));
    });
}

template <class T>
void require_type(T all, const char* what) {
    each_value(all, [&]<class X, class R = typename X::Kernels>(X& x) {
        if constexpr (OnResidues<R>) {
            for (int part = 0; part < R::degree; ++part) {
                residue_field<typename R::Curve>().require_type(lanes_of<R>(x.digits, part),
                                                                X::bound.part[part], X::wide, what);
            }
        } else {
            each_digit_in(
                x, [&](CheckDouble digit, Size limit) { require_within(digit, limit, what); });
        }
    });
}

/// A T of which nothing is known any more but the bounds of its type.
template <class T>
T any_like(T all = {}) {
    each_value(all, []<class X, class R = typename X::Kernels>(X& x) {
        if constexpr (OnResidues<R>) {
            for (int part = 0; part < R::degree; ++part) {
                residue_field<typename R::Curve>().forget(lanes_of<R>(x.digits, part),
                                                          X::bound.part[part], X::wide);
            }
        } else {
            each_digit_in(x, [](CheckDouble& digit, Size limit) {
                digit = any_integer(limit, digit.sample());
            });
        }
    });
    return all;
}

/// A T with a secret of the trace in each digit, about which nothing is claimed.
template <class T>
T secret_like() {
    T all{};
    each_value(all, [&](auto& x) {
        each_digit_in(x, [&](CheckDouble& digit, Size limit) {
            digit = {static_cast<double>(secret_word() % (limit + 1)), CheckDouble::untracked};
        });
    });
    return all;
}

template <class R, class Digits>
Doubles doubles_of(Digits digits, bool wide = false) {
    Doubles all{{}, R::lanes, wide};
    if constexpr (OnResidues<R>) {
        all.residues = &residue_field<typename R::Curve>();
    } else {
        all.radix = poly::radix<typename R::Curve>;
    }
    each_scalar(digits, Doubles::Collector{&all});
    return all;
}

/// Hands each field value to `follow`.
struct Following {
    void (*follow)(const Doubles&);

    template <FieldValue X>
    void operator()(X& x) const {
        follow(doubles_of<typename X::Kernels>(x.digits, X::wide));
    }
};

/// `Formula{}(args...)`, for arguments that are new unknowns.
template <class Formula, class... Args>
auto followed_call(Args... args) {
    if (is_following()) (each_value(args, Following{follow_argument}), ...);
    auto result = Formula{}(args...);
    if (is_following()) each_value(result, Following{follow_result});
    return result;
}

/// The limbs of one integer, or of an array of them.
template <class Integers>
auto words_of(Integers& x) {
    using Word = std::conditional_t<std::is_const_v<Integers>, const std::uint64_t, std::uint64_t>;
    return std::span(reinterpret_cast<Word*>(&x), sizeof x / sizeof(Word));
}

template <class Integer>
Integer secret_integer() {
    Integer x;
    for (std::uint64_t& limb : x) limb = secret_word();
    return x;
}

}  // namespace dodeca::check
