// One (curve, backend) over CheckDouble. The build compiles this file once for each.
#include "catalogue.hpp"
#include "prove_table.hpp"
#include "this_entry.hpp"
#include "watched.hpp"

namespace dodeca::check {
namespace {

using Model = ModelOf<ThisBackend, ThisCurve>;

template <class V, std::size_t N>
constexpr int lanes_of(const std::array<V, N>& /*digits*/) {
    return V::width;
}
template <class T>
constexpr int lanes_of(const Quadratic<T>& digits) {
    return lanes_of(digits.low);
}

template <class Function, class Result, class First, class... More>
void oblige_kernel(const std::string& name,
                   Result (Function::* /*signature*/)(const First&, const More&...) const) {
    // The reductions check their own results. Other results only have to be exact.
    const auto prove = [] { Function{}(any_like<First>(), any_like<More>()...); };
    oblige(nullptr, {name, Obligation::Level::kernel, prove, lanes_of(First{}.digits)});
}

void oblige_all() {
    each_kernel<Model>([]<class Function>(const std::string& name, Function) {
        oblige_kernel(name, &Function::operator());
    });
    oblige_table(api::TableOf<Model>::make());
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
Subject DODECA_ENTRY(const char* curve, const char* backend) {
    return {curve, backend, oblige_all, qhasm_functions<ThisBackend>()};
}
}  // namespace subjects

}  // namespace dodeca::check
