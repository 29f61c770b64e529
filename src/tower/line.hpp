// The sparse elements of Fp12 that the Miller loop multiplies by.
#pragma once

#include <type_traits>

#include "tower/cubic.hpp"

namespace dodeca {

/// The value at P of a line through points of the twist. Its three terms are multiples of y_P, of
/// x_P and of neither:
///     at_y + at_x·w + rest·w³       on a D-type twist, y² = x³ + b/ξ;
///     at_y·w³ + at_x·w² + rest      on an M-type twist, y² = x³ + b·ξ.
/// In a prepared line `at_y` is y_P itself, and lies in Fp.
template <class F, class AtY = Fp2<F>>
struct Line {
    AtY at_y;
    Fp2<F> at_x;
    Value<Fp2Of<F>, Bound::uniform(2, 2), false> rest;
};

/// A line whose `at_y` is 1: a prepared line over y_P, which the final exponentiation removes.
template <class F>
struct MonicLine {
    Fp2<F> at_x, rest;
};

template <class F, class AtY>
DODECA_INLINE Fp2<F> term_of_y(const Line<F, AtY>& line) {
    if constexpr (std::is_same_v<AtY, Fp2<F>>) {
        return line.at_y;
    } else {
        return join<Fp2Of<F>>(line.at_y, zero<FpOf<F>>());
    }
}

/// The two terms that lie in Fp4, beside at_x·w or at_x·w².
template <class F, class AtY>
DODECA_INLINE auto outer_terms(const Line<F, AtY>& line) {
    if constexpr (F::Curve::twist_is_m_type) {
        return join<F>(line.rest, term_of_y(line));
    } else {
        return join<F>(term_of_y(line), line.rest);
    }
}

/// The line as any element: the first of a Miller loop needs no product.
template <class F, class AtY>
DODECA_KERNEL Fp12<F> dense(const Line<F, AtY>& line) {
    const Fp4<F> at_x = join<F>(line.at_x, zero<Fp2Of<F>>());
    constexpr bool m_type = F::Curve::twist_is_m_type;
    return {settle(outer_terms(line)), m_type ? zero<F>() : at_x, m_type ? at_x : zero<F>()};
}

template <class F>
DODECA_KERNEL Fp12<F> dense(const MonicLine<F>& line) {
    return dense(Line<F>{one<Fp2Of<F>>(), line.at_x, at_most<2>(line.rest)});
}

/// f·(outer + at_x·w) or f·(outer + at_x·w²), in three products in Fp4 and two of Fp4 by Fp2.
template <class F, class Outer>
DODECA_INLINE Fp12<F> karatsuba_line_product(const Fp12<F>& f, const Outer& outer,
                                             const Fp2<F>& at_x) {
    // Karatsuba's method, on c0 and the coefficient that at_x shares its power of w with.
    constexpr bool m_type = F::Curve::twist_is_m_type;
    const Fp4<F>& paired = m_type ? f.c2 : f.c1;
    const Fp4<F>& single = m_type ? f.c1 : f.c2;
    const auto v0 = f.c0 * outer;
    const auto v1 = paired * at_x;
    const auto crossed = [&]() DODECA_FLATTEN {
        return settle(of_product([](const auto&... v) DODECA_FLATTEN { return cross_terms(v...); },
                                 f.c0 + paired, join<F>(low(outer) + at_x, high(outer)), v0, v1));
    };
    if constexpr (m_type) {
        return {settle(plus_turned(v0, single * at_x)), settle(plus_turned(single * outer, v1)),
                crossed()};
    } else {
        const auto sum = [](const auto& x, const auto& y) DODECA_FLATTEN { return x + y; };
        return {settle(plus_turned(v0, single * at_x)), crossed(),
                settle(of_product(sum, single, outer, v1))};
    }
}

template <class F, class AtY>
DODECA_KERNEL Fp12<F> operator*(const Fp12<F>& x, const Line<F, AtY>& y) {
    constexpr auto formula = [](const Fp12<F>& f, const Line<F, AtY>& line) DODECA_FLATTEN {
        if constexpr (HasSlices<F>) {
            constexpr bool m_type = F::Curve::twist_is_m_type;
            constexpr auto layer = schoolbook::sparse_product < m_type ? 3 : 0, m_type ? 2 : 1,
                           m_type ? 0 : 3 > ;
            return settled<Fp2Of<F>>(layer, f, line.at_y, line.at_x, line.rest);
        } else {
            return karatsuba_line_product(f, as_factor(outer_terms(line)), line.at_x);
        }
    };
    const char* name = std::is_same_v<AtY, Fp2<F>> ? "line product" : "prepared line product";
    return operation<F>({"Fp12", name}, formula, x, y);
}

/// f + f·(rest·s + at_x·w), in one product in Fp4 and four of Fp4 by Fp2.
template <class F>
DODECA_INLINE Fp12<F> monic_product_of_d_type(const Fp12<F>& f, const MonicLine<F>& line) {
    const auto v0 = turn(f.c0 * line.rest);
    const auto v1 = f.c1 * line.at_x;
    const auto of_sums = (f.c0 + f.c1) * join<F>(line.at_x, line.rest);
    return {settle(plus_turned(v0, f.c2 * line.at_x) + f.c0),
            settle(cross_terms(of_sums, v0, v1) + f.c1),
            settle(plus_turned(v1, f.c2 * line.rest) + f.c2)};
}

/// f·s + f·(rest + at_x·w²), in five products of Fp4 by Fp2.
template <class F>
DODECA_INLINE Fp12<F> monic_product_of_m_type(const Fp12<F>& f, const MonicLine<F>& line) {
    const auto v0 = f.c0 * line.rest;
    const auto v2 = f.c2 * line.at_x;
    const auto of_sums = (f.c0 + f.c2) * (line.rest + line.at_x);
    return {settle(plus_turned(v0, f.c1 * line.at_x) + turn(f.c0)),
            settle(plus_turned(f.c1 * line.rest, v2) + turn(f.c1)),
            settle(cross_terms(of_sums, v0, v2) + turn(f.c2))};
}

template <class F>
DODECA_KERNEL Fp12<F> operator*(const Fp12<F>& x, const MonicLine<F>& y) {
    constexpr auto formula = [](const Fp12<F>& f, const MonicLine<F>& line) DODECA_FLATTEN {
        if constexpr (F::Curve::twist_is_m_type) {
            return monic_product_of_m_type(f, line);
        } else {
            return monic_product_of_d_type(f, line);
        }
    };
    return operation<F>({"Fp12", "prepared line product"}, formula, x, y);
}

}  // namespace dodeca
