// Every kernel of a backend, and the formulas above them, as functions of field values.
// The checker proves the kernels from here, and the tests reach both through probe.hpp.
//
// `visit(name, function)` gets a lambda with no captures, whose parameters give the bounds.
#pragma once

#include <string>
#include <utility>

#include "field/roots.hpp"
#include "pairing/lines.hpp"
#include "tower/cyclotomic.hpp"

namespace dodeca::check {

template <class R, int Magnitude>
using Loose = Value<R, Bound::uniform(R::degree, Magnitude), false>;
template <class R, int Units>
using Unreduced = Value<R, Bound::uniform(R::degree, Units), true>;

/// The largest magnitude that can be multiplied by a reduced element.
template <class R>
inline constexpr int largest_factor = R::budget / R::mul_peak(reduced<R>, reduced<R>);

template <class R, class Visit>
void each_reduction(const std::string& field, Visit visit) {
    constexpr Representation representation = PrimeField<R>::Kernels::representation;
    if constexpr (representation != Representation::integers) {
        visit(field + " shorten", [](const Loose<R, R::short_limit>& a) { return settle(a); });
    }
    const auto plan = [&]<int Units>(std::integral_constant<int, Units>) {
        visit(field + " reduce " + std::to_string(Units) + " units",
              [](const Unreduced<R, Units>& a) { return settle(a); });
    };
    if constexpr (representation == Representation::digits) {
        using Ring = typename R::Curve::Ring;
        [&]<std::size_t... K>(std::index_sequence<K...>) {
            (plan(std::integral_constant<int, Ring::plans[K].units>{}), ...);
        }(std::make_index_sequence<Ring::plans.size()>{});
    } else {
        plan(std::integral_constant<int, R::budget>{});
    }
}

template <class R, class Visit>
void each_kernel_of(const std::string& field, Visit visit) {
    using X = const Element<R>&;
    using W = const Unreduced<R, 2>&;
    visit(field + " add", [](X a, X b) { return a + b; });
    visit(field + " sub", [](X a, X b) { return a - b; });
    visit(field + " add wide", [](W a, W b) { return a + b; });
    visit(field + " sub wide", [](W a, W b) { return a - b; });
    visit(field + " add mixed", [](W a, X b) { return a + b; });
    visit(field + " sub mixed", [](W a, X b) { return a - b; });
    visit(field + " sub_both",
          [](const Unreduced<R, 6>& a, W b, W c) { return cross_terms(a, b, c); });
    visit(field + " scale", [](X a) { return times<-3>(a); });
    visit(field + " scale wide", [](W a) { return times<-3>(a); });
    visit(field + " mul", [](X a, X b) { return a * b; });
    visit(field + " mul large", [](const Loose<R, largest_factor<R>>& a, X b) { return a * b; });
    visit(field + " sqr", [](X a) { return square(a); });
    if constexpr (R::degree > 1) {
        visit(field + " conjugate", [](X a) { return conjugate(a); });
        visit(field + " turn", [](X a) { return turn(a); });
        visit(field + " turn wide", [](W a) { return turn(a); });
        visit(field + " add_turned", [](W a, W b) { return plus_turned(a, b); });
        visit(field + " mul base", [](X a, const Element<typename R::Base>& b) { return a * b; });
    }
    each_reduction<R>(field, visit);
}

template <class F, class Visit>
void each_kernel(Visit visit) {
    each_kernel_of<FpOf<F>>("Fp", visit);
    each_kernel_of<Fp2Of<F>>("Fp2", visit);
    each_kernel_of<F>("Fp4", visit);
    if constexpr (HasBatch<F>) {  // Above Fp, a batch's kernels are proved within the formulas.
        each_kernel_of<FpOf<typename F::Batch>>("batch Fp", visit);
    }
    using X = const Fp2<F>&;
    using S = const Fp<F>&;
    visit("Fp2 both_mul", [](X a, X b, X c, X d) { return both_products(a, b, c, d); });
    visit("Fp2 both_mul base", [](X a, S b, X c, S d) { return both_products(a, b, c, d); });
    visit("Fp2 both_sqr", [](X a, X b) { return both_squares(a, b); });
}

template <class F, class Visit>
void each_formula(Visit visit) {
    visit("Fp inverse", [](const Fp<F>& a) { return inverse<FpOf<F>>(a); });
    visit("Fp both_inverses", [](const Fp<F>& a, const Fp<F>& b) {
        const auto [first, second] = both_inverses<FpOf<F>>({a, b});
        return Both<Fp<F>>{first, second};
    });
    visit("Fp is_square", [](const Fp<F>& a) {
        return select(are_squares<FpOf<F>, 1>({a})[0], one<FpOf<F>>(), zero<FpOf<F>>());
    });
    visit("Fp chain", [](const Fp<F>& a, const Fp<F>& b) {
        Link<FpOf<F>> power{a};
        power.square();
        power *= {b};
        power.square();
        return power.element();
    });
    visit("Fp2 inverse", [](const Fp2<F>& a) { return inverse<Fp2Of<F>>(a); });
    visit("Fp6 mul", [](const Fp6<F>& a, const Fp6<F>& b) { return a * b; });
    visit("Fp6 inverse", [](const Fp6<F>& a) { return inverse(a); });

    using X = const Fp12<F>&;
    visit("Fp12 mul", [](X a, X b) { return a * b; });
    visit("Fp12 sqr", [](X a) { return square(a); });
    visit("Fp12 inverse", [](X a) { return inverse(a); });
    visit("Fp12 line_mul", [](X a, const Line<F>& line) { return a * line; });
    visit("Fp12 cyclotomic_sqr", [](X a) { return cyclotomic_square(a); });
    visit("Fp12 decompress", [](X a, X b) {
        const std::array<Compressed<F>, 2> both{{{a.c1, a.c2}, {b.c1, b.c2}}};
        const auto g1 = missing_coefficients(both);
        return Both<Fp12<F>>{completed(both[0], g1[0]), completed(both[1], g1[1])};
    });
    visit("Fp12 frobenius_1", [](X a) { return frobenius<1>(a); });
    visit("Fp12 frobenius_2", [](X a) { return frobenius<2>(a); });
    visit("Fp12 frobenius_3", [](X a) { return frobenius<3>(a); });
    if constexpr (HasBatch<F>) {
        using B = const Fp12<typename F::Batch>&;
        visit("batch Fp12 mul", [](B a, B b) { return a * b; });
        visit("batch Fp12 cyclotomic_sqr", [](B a) { return cyclotomic_square(a); });
    }
}

}  // namespace dodeca::check
