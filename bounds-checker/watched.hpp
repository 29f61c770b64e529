// Holds the values of a backend to the bounds in their types.
#pragma once

#include <string>
#include <type_traits>

#include "check_double.hpp"
#include "field/both.hpp"
#include "field/integers.hpp"
#include "fp_poly/reduce.hpp"
#include "lanes/array_lanes.hpp"
#include "ledger.hpp"
#include "obligation.hpp"
#include "reflect.hpp"

namespace dodeca::check {

/// The bound of digit k of a value of type X, as fp_poly/digits.hpp states it.
template <FieldValue X>
Size digit_limit(int part, std::size_t k) {
    using Ring = typename X::Kernels::Curve::Ring;
    const Size size = X::bound.part[part / X::Kernels::lanes % X::Kernels::degree];
    return X::wide ? size * Ring::unit[k] + Ring::wide_slack : size * Ring::reduced[k];
}

/// Calls `visit(digit, limit)` on every digit in x.
template <class T, class Visit>
void each_digit_in(T& x, Visit visit) {
    each_value(x, [&]<class X>(X& value) {
        each_scalar(value.digits, [&](int part, std::size_t k, CheckDouble& digit) {
            visit(digit, digit_limit<X>(part, k));
        });
    });
}

template <class T>
void require_type(T x, const char* what) {
    each_digit_in(x, [&](CheckDouble digit, Size limit) { require_within(digit, limit, what); });
}

/// x, of which nothing is known any more but the bounds of its type.
template <class T>
T any_like(T x = {}) {
    each_digit_in(
        x, [](CheckDouble& digit, Size limit) { digit = any_integer(limit, digit.sample()); });
    return x;
}

/// A T with `share` of its limit in each digit, about which nothing is claimed.
template <class T>
T sample_of(Size share) {
    T x{};
    each_digit_in(x, [&](CheckDouble& digit, Size limit) {
        digit = {static_cast<double>(share * limit), CheckDouble::untracked};
    });
    return x;
}

template <bool Fused>
struct CheckedLanes : ArrayLanes<CheckDouble, Fused> {
    static void enter(const char* qhasm_function) {
        if (ledger.tracking) ledger.entered.insert(qhasm_function);
    }
};

template <class R>
struct Watched;

template <class R>
struct WithWatchedBase : R {};
template <class R>
    requires requires { R::Base::degree; }
struct WithWatchedBase<R> : R {
    using Base = Watched<typename R::Base>;
};

template <class R>
struct WithWatchedTwin : WithWatchedBase<R> {};
template <HasTwin R>
struct WithWatchedTwin<R> : WithWatchedBase<R> {
    using Twin = Watched<typename R::Twin>;
};

template <class R>
struct WithWatchedBatch : WithWatchedTwin<R> {};
template <HasBatch R>
struct WithWatchedBatch<R> : WithWatchedTwin<R> {
    using Batch = Watched<typename R::Batch>;
};

/// The kernel set R, with each reduction checked to reach magnitude 1. Its digits then become new
/// unknowns, so that every product is one of simple forms.
template <class R>
struct Watched : WithWatchedBatch<R> {
    using Digits = typename R::Digits;

    template <int Units>
    static Digits reduce(const typename R::WideDigits& h) {
        constexpr int plan = poly::plan_for<typename R::Curve>(Units);
        if constexpr (plan > 0) {
            constexpr int fewer = R::Curve::Ring::plans[plan - 1].units;
            if (ledger.drops_reduction()) return renewed(R::template reduce<fewer>(h));
        }
        return renewed(R::template reduce<Units>(h));
    }
    static Digits shorten(const Digits& a) {
        return ledger.drops_reduction() ? a : renewed(R::shorten(a));
    }
    template <class Integer>
    static Digits from_integer(const Integer& x) {
        return renewed(R::from_integer(x));
    }
    static auto to_integer(const Digits& a) {
        if (ledger.tracking) require_type(Element<R>{a}, "a digit on its way to an integer");
        return R::to_integer(a);
    }

   private:
    static Digits renewed(const Digits& a) {
        if (!ledger.tracking) return a;
        require_type(Element<R>{a}, "a reduced digit");
        return any_like(Element<R>{a}).digits;
    }
};

template <class Backend, class Curve>
using ModelOf = Watched<typename Backend::template On<Curve, CheckedLanes<Backend::fused>>>;

}  // namespace dodeca::check

/// Induction over calls: each call shows that its arguments lie within their types, and may then
/// assume the same of the result, because the formula is proved once for all such arguments.
template <class R>
struct dodeca::Runner<dodeca::check::Watched<R>> {
    template <class Formula, class... Args>
    static auto run(OperationName name, Formula formula, const Args&... args) {
        using namespace check;
        if (!ledger.tracking) return formula(args...);
        (require_type(args, "a digit of an argument"), ...);

        static const char key = 0;
        const auto prove = [] {
            require_type(Formula{}(any_like<Args>()...), "a digit of the result");
            ledger.tracking = false;
            require_same_trace([](bool second) { Formula{}(sample_of<Args>(second ? 1 : 0)...); });
        };
        const std::string title =
            std::string(R::lanes > 1 ? "batch " : "") + name.subject + " " + name.action;
        oblige(&key, {title, Obligation::Level::operation, prove});
        ledger.note(reinterpret_cast<std::uintptr_t>(&key));
        return any_like<decltype(formula(args...))>();
    }
};
