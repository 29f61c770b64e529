// Runs the functions of catalogue.hpp on raw digits, for the tests. One shared library has the
// probes of the shipped code, and another those of the checker's model of it.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "../../bounds-checker/catalogue.hpp"
#include "../../bounds-checker/check_double.hpp"
#include "../../bounds-checker/reflect.hpp"
#include "probe_types.hpp"

namespace dodeca::check {

template <class T>
void add_shapes(std::vector<Shape>& shapes) {
    T x{};
    each_value(x, [&]<class X>(X& value) {
        each_scalar(value.digits, [&](int part, std::size_t k, auto& /*digit*/) {
            if (k == 0) shapes.push_back({X::bound.part[part / X::Kernels::lanes], 0, X::wide});
            ++shapes.back().digits;
        });
    });
}

template <class T>
T read_words(const std::uint64_t*& in) {
    T x{};
    each_value(x, [&](auto& value) {
        each_scalar(value.digits, [&]<class Scalar>(int, std::size_t, Scalar& digit) {
            if constexpr (std::is_same_v<Scalar, CheckDouble>) {
                digit = CheckDouble(std::bit_cast<double>(*in++), CheckDouble::untracked);
            } else {
                digit = std::bit_cast<Scalar>(*in++);
            }
        });
    });
    return x;
}

template <class T>
void write_words(std::uint64_t* out, T x) {
    each_value(x, [&](auto& value) {
        each_scalar(value.digits, [&]<class Scalar>(int, std::size_t, Scalar& digit) {
            if constexpr (std::is_same_v<Scalar, CheckDouble>) {
                *out++ = std::bit_cast<std::uint64_t>(digit.sample());
            } else {
                *out++ = std::bit_cast<std::uint64_t>(digit);
            }
        });
    });
}

template <class Function, class Result, class... Args>
Probe make_probe(const std::string& name,
                 Result (Function::* /*signature*/)(const Args&...) const) {
    Probe probe{name, {}, {}, [](const std::uint64_t* in, std::uint64_t* out) {
                    // Braces evaluate from left to right.
                    const std::tuple<Args...> args{read_words<Args>(in)...};
                    write_words(out, std::apply(Function{}, args));
                }};
    (add_shapes<Args>(probe.inputs), ...);
    add_shapes<Result>(probe.outputs);
    return probe;
}

template <class F>
std::vector<Probe> probes_of() {
    std::vector<Probe> probes;
    const auto add = [&]<class Function>(const std::string& name, Function) {
        probes.push_back(make_probe(name, &Function::operator()));
    };
    each_kernel<F>(add);
    each_formula<F>(add);
    return probes;
}

}  // namespace dodeca::check
