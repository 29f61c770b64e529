// Holds the values of a backend to the bounds in their types.
#pragma once

#include <string>
#include <type_traits>

#include "field/both.hpp"
#include "field/integers.hpp"
#include "formulas/steps.hpp"
#include "fp_poly/reduce.hpp"
#include "fp_rns/stored.hpp"
#include "lanes/array_lanes.hpp"
#include "rules/check_double.hpp"
#include "rules/ledger.hpp"
#include "rules/trace.hpp"
#include "source/held.hpp"
#include "source/obligation.hpp"

namespace dodeca::check {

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
    requires requires { R::Base::budget; }  // A twin's base has no kernels.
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

/// The result of a reduction in the kernel set R, checked to have magnitude 1. Its digits then
/// become new unknowns, so that every product is one of simple forms.
template <class R>
typename R::Digits renewed(const typename R::Digits& a) {
    if (!ledger.tracking) return a;
    if (is_following()) {
        const auto fresh = any_like(Element<R>{a}).digits;
        follow_reduction(doubles_of<R>(a), doubles_of<R>(fresh));
        return fresh;
    }
    if constexpr (OnResidues<R>) {
        for (int part = 0; part < R::degree; ++part) {
            residue_field<typename R::Curve>().require_reduced(lanes_of<R>(a, part));
        }
    } else {
        require_type(Element<R>{a}, "a reduced digit");
    }
    return any_like(Element<R>{a}).digits;
}

// Where values are followed, an integer only stands for one.

template <class R>
typename R::Integer followed_to_integer(const typename R::Digits& a) {
    typename R::Integer x{};
    follow_to_integers(doubles_of<R>(a), words_of(x));
    return x;
}

template <class R, class Integers>
typename R::Digits followed_from_integers(const Integers& x) {
    const auto fresh = any_like<Element<R>>().digits;
    follow_from_integers(doubles_of<R>(fresh), words_of(x));
    return fresh;
}

/// The kernel set R, with each reduction renewed.
template <class R>
struct Watched : WithWatchedBatch<R> {
    using Digits = typename R::Digits;

    template <int Units>
    static Digits reduce(const typename R::WideDigits& h) {
        constexpr int plan = poly::plan_for<typename R::Curve>(Units);
        if constexpr (plan > 0) {
            constexpr int fewer = R::Curve::Ring::plans[plan - 1].units;
            if (ledger.drops_reduction()) return renewed<R>(R::template reduce<fewer>(h));
        }
        return renewed<R>(R::template reduce<Units>(h));
    }
    static Digits shorten(const Digits& a) {
        return ledger.drops_reduction() ? a : renewed<R>(R::shorten(a));
    }
    static Digits select(Mask mask, const Digits& a, const Digits& b) {
        const Digits x = R::select(mask, a, b);
        if (is_following()) follow_selection(sources_of(doubles_of<R>(x)), doubles_of<R>(x));
        return x;
    }
    template <class Integer>
    static Digits from_integer(const Integer& x) {
        if (is_following()) return followed_from_integers<R>(x);
        return renewed<R>(R::from_integer(x));
    }
    static auto to_integer(const Digits& a) {
        if (is_following()) return followed_to_integer<R>(a);
        if (ledger.tracking) require_type(Element<R>{a}, "a digit on its way to an integer");
        return R::to_integer(a);
    }
};

template <OnResidues R>
struct Watched<R> : WithWatchedBase<R> {
    using Digits = typename R::Digits;
    using Curve = typename R::Curve;
    using Integer = typename Curve::Integer;

    template <int Units>
    static Digits reduce(const Digits& z) {
        return renewed<R>(R::template reduce<Units>(z));
    }
    static Digits shorten(const Digits& a) {
        return ledger.drops_reduction() ? a : renewed<R>(R::shorten(a));
    }
    template <int N, class Fn>
    static void settle_slices(Digits* out, Fn slices_at) {
        R::template settle_slices<N>(out, slices_at);
        for (int n = 0; n < N; ++n) out[n] = renewed<R>(out[n]);
    }
    static Digits select(Mask mask, const Digits& a, const Digits& b) {
        const Digits x = R::select(mask, a, b);
        const Doubles sources = is_following() ? sources_of(doubles_of<R>(x)) : Doubles{};
        for (int part = 0; ledger.tracking && part < R::degree; ++part) {
            residue_field<Curve>().require_selected(lanes_of<R>(x, part), lanes_of<R>(a, part),
                                                    lanes_of<R>(b, part));
        }
        if (is_following()) follow_selection(sources, doubles_of<R>(x));
        return x;
    }

    static Digits from_integer(const Integer& x) {
        if (is_following()) return followed_from_integers<R>(x);
        return converted([](const Integer& re, const Integer&) { return R::from_integer(re); }, x,
                         x);
    }
    static Digits from_integers(const std::array<Integer, 2>& x) {
        if (is_following()) return followed_from_integers<R>(x);
        return converted(
            [](const Integer& re, const Integer& im) { return R::from_integers({re, im}); }, x[0],
            x[1]);
    }
    static auto to_integer(const Digits& a) {
        if (!ledger.tracking) return R::to_integer(a);
        if (is_following()) return followed_to_integer<R>(a);
        require_type(Element<R>{a}, "a residue on its way to an integer");
        const Digits any = any_like(Element<R>{a}).digits;
        ledger.converted.clear();
        const auto integer = R::to_integer(any);
        residue_field<Curve>().require_factors(ledger.converted, lanes_of<R>(any, 0));
        return integer;
    }
    /// Assumed, since integer code writes them: a prepared point has the residues of elements.
    static Digits from_stored(const rns::Stored<Curve>& x) {
        return any_like(Element<R>{R::from_stored(x)}).digits;
    }

   private:
    /// A conversion is proved once, like an operation.
    template <class Convert>
    static Digits converted(Convert convert, const Integer& re, const Integer& im) {
        if (is_tracing()) return secret_like<Element<R>>().digits;
        if (!ledger.tracking) return convert(re, im);
        static const char key = 0;
        const auto prove = [] {
            renewed<R>(Convert{}({}, {}));
            require_same_trace(
                [] { Convert{}(secret_integer<Integer>(), secret_integer<Integer>()); });
        };
        const char* name = R::degree == 1 ? "Fp from integer" : "Fp2 from integers";
        oblige(&key, name, Obligation::Level::kernel, prove);
        return any_like<Element<R>>().digits;
    }
};

/// Its bounds, and its value.
inline void oblige_operation(const void* key, OperationName name, std::size_t lanes,
                             const Parameters& curve, void (*prove)()) {
    const auto title = std::string(lanes > 1 ? "batch " : "") + name.subject + " " + name.action;
    if (oblige(key, title, Obligation::Level::operation, prove)) oblige_value(curve, title, prove);
}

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
        static const char key = 0;
        if (is_tracing()) {
            note(reinterpret_cast<std::uintptr_t>(&key));
            return secret_like<decltype(formula(args...))>();
        }
        if (!ledger.tracking) return formula(args...);
        (require_type(args, "a digit of an argument"), ...);

        const auto prove = [] {
            const auto result = followed_call<Formula>(any_like<Args>()...);
            if (is_following()) return;
            require_type(result, "a digit of the result");
            require_same_trace([] { Formula{}(secret_like<Args>()...); });
        };
        oblige_operation(&key, name, R::lanes, parameters_of<typename R::Curve::Parameters>(),
                         prove);
        return any_like<decltype(formula(args...))>();
    }
};
