// Runs the functions of catalogue.hpp on raw digits, for the tests. One shared library has the
// probes of the shipped code, and another those of the checker's model of it.
//
// Each entry has a hundred probes, so what is compiled for each is kept small, and out of line.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>

#include "probe_types.hpp"
#include "rules/check_double.hpp"
#include "source/catalogue.hpp"
#include "source/reflect.hpp"

namespace dodeca::check {

template <class Digits>
[[gnu::noinline]] void pass_digits(Port& port, Digits& digits, const Bound& bound, int lanes,
                                   bool wide) {
    each_scalar(digits, [&]<class Scalar>(int part, std::size_t k, Scalar& digit) {
        if (k == 0) port.begin_element(bound.part[part / lanes], wide);
        if constexpr (std::is_same_v<Scalar, CheckDouble>) {
            const std::uint64_t word = port.pass(std::bit_cast<std::uint64_t>(digit.sample()));
            digit = CheckDouble(std::bit_cast<double>(word), CheckDouble::untracked);
        } else {
            digit = std::bit_cast<Scalar>(port.pass(std::bit_cast<std::uint64_t>(digit)));
        }
    });
}

struct PassValue {
    Port* port;

    template <class X>
    void operator()(X& value) const {
        pass_digits(*port, value.digits, X::bound, X::Kernels::lanes, X::wide);
    }
};

template <class T>
[[gnu::noinline]] T taken_from(Port& in) {
    T x{};
    each_value(x, PassValue{&in});
    return x;
}

template <class Function, class Signature = decltype(&Function::operator())>
struct Call;

template <class Function, class Result, class... Args>
struct Call<Function, Result (Function::*)(const Args&...) const> {
    Call(Port& out, const Args&... args) {
        Result result = Function{}(args...);
        each_value(result, PassValue{&out});
    }

    /// Braces evaluate from left to right.
    static void run(Port& in, Port& out) { const Call call{out, taken_from<Args>(in)...}; }
};

template <class F>
void add_probes_of(Probes& probes) {
    const auto add = [&]<class Function>(const std::string& name, Function) {
        probes.add(name, Call<Function>::run);
    };
    each_kernel<F>(add);
    each_formula<F>(add);
}

}  // namespace dodeca::check
