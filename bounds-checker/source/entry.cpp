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
    const auto prove = [] { Function{}(any_like<First>(), any_like<More>()...); };
    oblige(nullptr, name, Obligation::Level::kernel, prove, width_of(First{}.digits));
}

template <class F>
void oblige_all() {
    if constexpr (OnResidues<F>) oblige_conversion_tables<ThisCurve>();
    each_kernel<F>([]<class Function>(const std::string& name, Function) {
        oblige_kernel(name, &Function::operator());
    });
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
