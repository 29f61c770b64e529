// One (curve, backend) over CheckDouble. The build compiles this file once for each.
#include <algorithm>
#include <iterator>

#include "dispatch/make_table.hpp"
#include "source/catalogue.hpp"
#include "source/prove_residues.hpp"
#include "source/prove_table.hpp"
#include "source/steered.hpp"
#include "source/watched.hpp"
#include "this_entry.hpp"

namespace dodeca::check {
namespace {

using Model = ModelOf<ThisBackend, ThisCurve>;

template <class V, std::size_t N>
constexpr int width_of(const std::array<V, N>& /*digits*/) {
    return V::width;
}
template <class T>
constexpr int width_of(const Quadratic<T>& digits) {
    return width_of(digits.low);
}

template <class Function, class Result, class First, class... More>
void oblige_kernel(const std::string& name,
                   Result (Function::* /*signature*/)(const First&, const More&...) const) {
    // The reductions check their own results. Other results only have to be exact.
    const auto prove = [] { followed_call<Function>(any_like<First>(), any_like<More>()...); };
    oblige(nullptr, name, Obligation::Level::kernel, prove, width_of(First{}.digits));
    oblige_value(parameters_of<ThisCurve::Parameters>(), name, prove);
}

template <class Function, class... Args>
void oblige_value_of(const std::string& name) {
    oblige_value(parameters_of<ThisCurve::Parameters>(), name,
                 [] { followed_call<Function>(any_like<Args>()...); });
}

/// The kernels that only move doubles or change their signs. The code between operations uses them.
template <class R>
void oblige_moves() {
    using X = Element<R>;
    const std::string field = std::string(R::lanes > 1 ? "batch Fp" : "Fp") +
                              (R::degree > 1 ? std::to_string(R::degree) : "");
    const auto negate = [](const X& a) { return -a; };
    const auto choose = [](const X& a, const X& b) {
        return Both<X>{select(Mask::from_bit(1), a, b), select(Mask::from_bit(0), a, b)};
    };
    oblige_value_of<decltype(negate), X>(field + " negate");
    oblige_value_of<decltype(choose), X, X>(field + " select");
    if constexpr (R::degree > 1) {
        using Part = Element<typename R::Base>;
        const auto split = [](const X& a) { return Both<Part>{low(a), high(a)}; };
        const auto joined = [](const Part& a, const Part& b) { return join<R>(a, b); };
        const auto conjugated = [](const X& a) { return conjugate(a); };
        oblige_value_of<decltype(split), X>(field + " split");
        oblige_value_of<decltype(joined), Part, Part>(field + " join");
        if constexpr (R::lanes > 1) oblige_value_of<decltype(conjugated), X>(field + " conjugate");
        oblige_moves<typename R::Base>();
    }
}

template <class F>
void oblige_all() {
    if constexpr (OnResidues<F>) oblige_conversion_tables<ThisCurve>();
    each_kernel<F>([]<class Function>(const std::string& name, Function) {
        oblige_kernel(name, &Function::operator());
    });
    oblige_moves<F>();
    if constexpr (HasBatch<F>) oblige_moves<typename F::Batch>();
    oblige_table(api::TableOf<F, ThisDeclaration>::make());
}

template <class F>
std::vector<WrongCode> wrong_code() {
    std::vector<WrongCode> all = steered_code<FpOf<F>>();
    if constexpr (OnResidues<F>)
        std::ranges::copy(wrong_reductions<FpOf<F>>(), std::back_inserter(all));
    return all;
}

template <class Backend>
std::span<const char* const> qhasm_functions() {
    if constexpr (requires { Backend::template Unit<ThisCurve>::names; }) {
        return Backend::template Unit<ThisCurve>::names;
    } else {
        return {};
    }
}

}  // namespace

namespace subjects {
// NOLINTNEXTLINE(misc-use-internal-linkage): the list of entries declares it.
Subject DODECA_ENTRY(const char* curve, const char* backend) {
    return {curve, backend, oblige_all<Model>, qhasm_functions<ThisBackend>(), wrong_code<Model>()};
}
}  // namespace subjects

}  // namespace dodeca::check
