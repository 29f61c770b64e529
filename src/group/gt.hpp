// GT, the subgroup of order r in Fp12: its powers by u.
#pragma once

#include <array>
#include <cstddef>

#include "group/powers.hpp"
#include "tower/cyclotomic.hpp"

namespace dodeca {

/// As a group for powers.hpp. The Frobenius map raises to the power p.
template <class F>
struct Cyclotomic {
    using Curve = typename F::Curve;
    using Member = Fp12<F>;

    static Member identity() { return cubic_one<F>(); }
    static Member combine(const Member& a, const Member& b) { return a * b; }
    static Member twice(const Member& a) { return cyclotomic_square(a); }
    static Member invert(const Member& a) { return conjugate(a); }
    static Member endomorphism(const Member& a) { return frobenius<1>(a); }
    static Member to_u(const Member& a);
    static constexpr auto split = Curve::frobenius_split;
};

/// How many of `u_root_digits` are not zero, the lowest aside.
template <class Curve>
inline constexpr std::size_t upper_weight = [] {
    std::size_t count = 0;
    for (std::size_t k = 0; k + 1 < Curve::u_root_digits.size(); ++k) {
        count += Curve::u_root_digits[k] != 0 ? 1 : 0;
    }
    return count;
}();

/// f^(±2ᵏ) for each of `u_root_digits` that is ±1, the lowest aside.
template <class F>
DODECA_KERNEL auto compressed_factors(const Fp12<F>& f) {
    constexpr auto& digits = F::Curve::u_root_digits;
    static_assert(digit_sizes<digits>.size() == 1);
    std::array<Compressed<F>, upper_weight<typename F::Curve>> factors;
    Running power(Compressed<F>{f.c1, f.c2});
    for (std::size_t k = digits.size() - 1, count = 0; k-- > 0;) {
        power.replace([](const Compressed<F>& x) { return square(x); });
        if (digits[k] != 0) factors[count++] = digits[k] > 0 ? *power : conjugate(*power);
    }
    return factors;
}

/// The product of those factors, completed by `g1`, and of the lowest digit's.
template <class F, class Factors, class Missing>
DODECA_KERNEL Fp12<F> product_of_factors(const Fp12<F>& f, const Factors& factors,
                                         const Missing& g1) {
    constexpr int lowest = F::Curve::u_root_digits.back();
    static_assert(lowest != 0);
    Fp12<F> power = lowest > 0 ? f : conjugate(f);
    for (std::size_t k = 0; k < factors.size(); ++k) power = power * completed(factors[k], g1[k]);
    return power;
}

/// f to the power `u_root_digits`. The squares stay compressed, and those that count are
/// decompressed together.
template <class F>
Fp12<F> power_by_compressed_squares(const Fp12<F>& f) {
    const auto factors = compressed_factors(f);
    return product_of_factors(f, factors, missing_coefficients(factors));
}

/// Compression pays for its inversion only over long runs of squares, and with one lane to invert.
template <class F, class Curve = typename F::Curve>
inline constexpr bool compression_pays =
    F::lanes == 1 && Curve::u_root_digits.size() > 20 * upper_weight<Curve>;

/// f^u. Where u = v³ that is three powers of v, which takes fewer products.
template <class F, bool Compress = compression_pays<F>>
DODECA_KERNEL Fp12<F> power_of_u(const Fp12<F>& base) {
    Fp12<F> f = base;
    for (int round = 0; round < F::Curve::u_root_degree; ++round) {
        if constexpr (Compress) {
            f = power_by_compressed_squares(f);
        } else {
            f = constant_power<Cyclotomic<F>, F::Curve::u_root_digits>(f);
        }
    }
    if constexpr (F::Curve::u_is_negative) f = conjugate(f);
    return f;
}

template <class F>
Fp12<F> Cyclotomic<F>::to_u(const Member& a) {
    return power_of_u(a);
}

}  // namespace dodeca
