// A backend whose elements are polynomials. It is mont-portable with symbols for its words, so the
// templates take the branches that they take on integers.
#pragma once

#include <array>
#include <cstddef>

#include "field/integers.hpp"
#include "formulas/symbols.hpp"
#include "fp_mont/kernels.hpp"
#include "kernel/quadratic.hpp"
#include "source/reflect.hpp"

namespace dodeca::check {

struct SymbolicWords {
    using Narrow = Symbol;
    struct Wide {
        Symbol sum;
    };
    static constexpr bool has_loose_products = false;

    static Narrow add(Narrow a, Narrow b) { return sum_of(a, b); }
    static Narrow sub(Narrow a, Narrow b) { return difference_of(a, b); }
    static Wide add(Wide a, Wide b) { return {sum_of(a.sum, b.sum)}; }
    static Wide sub(Wide a, Wide b) { return {difference_of(a.sum, b.sum)}; }
    static Wide mul(Narrow a, Narrow b) { return {product_of(a, b)}; }
    static Wide scale(Wide a, std::uint64_t factor) {
        return mul(a.sum, constant_symbol({&factor, 1}));
    }
    static Narrow reduce(Wide a) { return a.sum; }
};

template <class Curve>
struct SymbolicFp : mont::FpKernels<Curve, SymbolicWords> {
    using Integer = typename Curve::Integer;

    static Symbol select(Mask mask, Symbol a, Symbol b) { return selected(mask, a, b); }
    static Symbol from_integer(const Integer& x) { return symbol_for(x); }
    static Integer to_integer(Symbol a) { return {number_for(a)}; }
    template <Integer X>
    static Symbol constant() {
        return constant_symbol(X);
    }
};

template <class Curve>
using Symbolic = Fp4Over<Fp2Over<SymbolicFp<Curve>>>;

/// Passes each field value through the port.
struct Passing {
    Port port;

    template <FieldValue X>
    void operator()(X& x) const {
        static_assert(sizeof x == X::Kernels::degree * sizeof(Symbol));
        port({reinterpret_cast<Symbol*>(&x), X::Kernels::degree});
    }
    template <class T, std::size_t N>
    void operator()(std::array<T, N>& all) const {
        for (T& x : all) (*this)(x);
    }
    template <class T>
    void operator()(T& x) const {
        each_value(x, *this);
    }
};

template <class T>
T taken(Port port = take_argument) {
    T x{};
    Passing{port}(x);
    return x;
}

template <class T>
void give(T x, Port port = give_result) {
    Passing{port}(x);
}
inline void give(Mask mask) { give_condition(mask); }

/// What the run's stand-in for that formula returns.
template <class Result, class... Args>
Result stand_in(OperationName name, const Args&... args) {
    (give(args, give_to_stand_in), ...);
    call_stand_in(name);
    return taken<Result>(take_from_stand_in);
}

template <class Function, class Result, class... Args>
constexpr auto code_with(Result (Function::* /*signature*/)(const Args&...) const) {
    return +[] {
        [](Args... args) {
            (Passing{take_argument}(args), ...);
            give(Function{}(args...));
        }(Args{}...);
    };
}

/// A lambda on field values as the code of a run.
template <class Function>
constexpr auto code_of(Function /*function*/) {
    return code_with(&Function::operator());
}

template <class R>
concept IsSymbolic = std::is_same_v<typename PrimeField<R>::Kernels, SymbolicFp<typename R::Curve>>;

}  // namespace dodeca::check

template <dodeca::check::IsSymbolic R>
struct dodeca::Runner<R> {
    template <class Formula, class... Args>
    static auto run(OperationName name, Formula formula, const Args&... args) {
        using Result = decltype(formula(args...));
        return check::meets(name) ? check::stand_in<Result>(name, args...) : formula(args...);
    }
};
