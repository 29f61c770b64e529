// What Fp12 has beyond any cubic extension: Frobenius maps and inversion.
#pragma once

#include "field/both.hpp"
#include "tower/cubic.hpp"

namespace dodeca {

/// f^(p⁶), which takes w to −w. In GT it is the inverse.
template <class F>
Fp12<F> conjugate(const Fp12<F>& f) {
    return {conjugate(f.c0), -conjugate(f.c1), conjugate(f.c2)};
}

inline constexpr std::array frobenius_names{"Frobenius p", "Frobenius p^2", "Frobenius p^3"};

/// Whether a constant of Fp2 is 1 or −1, and 0 if neither.
template <class Curve>
consteval int unit_sign(const typename Curve::Fp2Value& k) {
    using Integer = typename Curve::Integer;
    Integer opposite = Curve::p;
    subtract_from(opposite, k[0]);
    return k[1] != Integer{} ? 0 : int{k[0] == Integer{1}} - int{opposite == Integer{1}};
}

/// A constant of Fp2, or its real part if it `IsReal`.
template <auto K, class R, bool IsReal = K[1] == typename R::Curve::Integer{}>
DODECA_INLINE auto as_constant() {
    if constexpr (IsReal) {
        static_assert(K[1] == typename R::Curve::Integer{});
        return constant<typename R::Base, typename R::Curve::FpValue{K[0]}>();
    } else {
        return constant<R, K>();
    }
}

template <auto K, class R>
DODECA_INLINE Element<R> times_constant(const Element<R>& x) {
    if constexpr (constexpr int sign = unit_sign<typename R::Curve>(K); sign != 0) {
        return times<sign>(x);
    } else {
        return settle(x * as_constant<K, R>());
    }
}

/// a^(pᴺ)·J and b^(pᴺ)·K, for constants J and K. Those of N = 2 lie in Fp.
template <int N, auto J, auto K, class R, class Curve = typename R::Curve>
DODECA_INLINE Both<Element<R>> frobenius_terms(const Element<R>& a, const Element<R>& b) {
    const auto mapped = [](const Element<R>& x) { return N % 2 == 1 ? conjugate(x) : x; };
    if constexpr (unit_sign<Curve>(J) != 0 || unit_sign<Curve>(K) != 0) {
        return {times_constant<J, R>(mapped(a)), times_constant<K, R>(mapped(b))};
    } else {
        return both_products(mapped(a), as_constant<J, R, N == 2>(),  //
                             mapped(b), as_constant<K, R, N == 2>());
    }
}

/// f^(pᴺ), for N = 1, 2, 3.
template <int N, class F>
DODECA_KERNEL Fp12<F> frobenius(const Fp12<F>& f) {
    constexpr auto formula = [](const Fp12<F>& a) -> Fp12<F> {
        using R = Fp2Of<F>;
        constexpr auto of_w = F::Curve::frobenius[N - 1];
        if constexpr (HasSlices<F>) {
            const Fp12<F> factors{join<F>(constant<R, of_w[0]>(), constant<R, of_w[3]>()),
                                  join<F>(constant<R, of_w[1]>(), constant<R, of_w[4]>()),
                                  join<F>(constant<R, of_w[2]>(), constant<R, of_w[5]>())};
            return settled<R>(schoolbook::termwise_product < N % 2 == 1 >, a, factors);
        } else {
            const auto [w0, w3] = frobenius_terms<N, of_w[0], of_w[3], R>(low(a.c0), high(a.c0));
            const auto [w1, w4] = frobenius_terms<N, of_w[1], of_w[4], R>(low(a.c1), high(a.c1));
            const auto [w2, w5] = frobenius_terms<N, of_w[2], of_w[5], R>(low(a.c2), high(a.c2));
            return {join<F>(w0, w3), join<F>(w1, w4), join<F>(w2, w5)};
        }
    };
    return operation<F>({"Fp12", frobenius_names[N - 1]}, formula, f);
}

/// With f = a + b·w over Fp6, 1/f = (a − b·w)/(a² − τ·b²). The inverse of 0 is 0.
template <class F>
    requires(F::degree == 4)
DODECA_KERNEL Fp12<F> inverse(const Fp12<F>& f) {
    const Fp6<F> a{low(f.c0), low(f.c2), high(f.c1)};
    const Fp6<F> b{low(f.c1), high(f.c0), high(f.c2)};
    const Fp6<F> scale = [&] {
        const Fp6<F> aa = square(a);
        const Fp6<F> bb = square(b);
        return inverse(
            Fp6<F>{settle(aa.c0 - turn(bb.c2)), settle(aa.c1 - bb.c0), settle(aa.c2 - bb.c1)});
    }();
    const auto [w0, w2, w4] = a * scale;
    const auto [w1, w3, w5] = b * scale;
    return {join<F>(w0, -w3), join<F>(-w1, w4), join<F>(w2, -w5)};
}

}  // namespace dodeca
