// The cyclotomic subgroup of Fp12, of order p⁴ − p² + 1. GT lies in it.
#pragma once

#include <array>
#include <cstddef>

#include "tower/compressed.hpp"
#include "tower/fp12.hpp"
#include "tower/powers.hpp"

namespace dodeca {

/// f², by Granger and Scott, "Faster squaring in the cyclotomic subgroup of sixth degree
/// extensions", §3.2: three squares in Fp4.
template <class F>
DODECA_KERNEL Fp12<F> cyclotomic_square(const Fp12<F>& f) {
    constexpr auto formula = [](const Fp12<F>& a) DODECA_FLATTEN -> Fp12<F> {
        // c0 follows from itself as c2 does from c1.
        return {squared_c2<F>(a.c0, a.c0), squared_c1<F>(a.c1, a.c2), squared_c2<F>(a.c1, a.c2)};
    };
    return operation<F>({"Fp12", "cyclotomic square"}, formula, f);
}

/// Whether f^(p⁴ − p² + 1) = 1, or f = 0.
template <class F>
Mask is_cyclotomic_or_zero(const Fp12<F>& f) {
    const Fp12<F> to_p2 = frobenius<2>(f);
    return equal(frobenius<2>(to_p2) * f, to_p2);
}

/// As a group for powers.hpp. The Frobenius map raises to the power p.
template <class F>
struct Cyclotomic {
    using Member = Fp12<F>;

    static Member identity() { return cubic_one<F>(); }
    static Member combine(const Member& a, const Member& b) { return a * b; }
    static Member twice(const Member& a) { return cyclotomic_square(a); }
    static Member invert(const Member& a) { return conjugate(a); }
    static Member endomorphism(const Member& a) { return frobenius<1>(a); }
    static constexpr auto split = F::Curve::frobenius_split;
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

/// f to the power `u_root_digits`, from the lowest digit up. The squares stay compressed, and those
/// that count are decompressed together.
template <class F>
Fp12<F> power_by_compressed_squares(const Fp12<F>& f) {
    constexpr auto& digits = F::Curve::u_root_digits;
    static_assert(largest_digit<digits> == 1);
    std::array<Compressed<F>, upper_weight<typename F::Curve>> kept;
    std::array<int, kept.size()> signs{};
    Compressed<F> running{f.c1, f.c2};
    for (std::size_t k = digits.size() - 1, count = 0; k-- > 0;) {
        running = square(running);
        if (digits[k] != 0) {
            signs[count] = digits[k] > 0 ? 1 : -1;
            kept[count++] = running;
        }
    }
    const auto signed_power = [](const Fp12<F>& x, int sign) {
        return sign > 0 ? x : conjugate(x);
    };
    const auto factors = decompress(kept);
    Fp12<F> power = signed_power(factors[0], signs[0]);
    for (std::size_t k = 1; k < factors.size(); ++k) {
        power = power * signed_power(factors[k], signs[k]);
    }
    return digits.back() == 0 ? power : power * signed_power(f, digits.back());
}

/// Compression pays for its inversion only over long runs of squares, and with one lane to invert.
template <class F, class Curve = typename F::Curve>
inline constexpr bool compression_pays =
    F::lanes == 1 && Curve::u_root_digits.size() > 20 * upper_weight<Curve>;

/// f^u. Where u = v³ that is three powers of v, which takes fewer products.
template <class F, bool Compress = compression_pays<F>>
DODECA_KERNEL Fp12<F> power_of_u(Fp12<F> f) {
    for (int round = 0; round < F::Curve::u_root_degree; ++round) {
        if constexpr (Compress) {
            f = power_by_compressed_squares(f);
        } else {
            f = constant_power<Cyclotomic<F>, F::Curve::u_root_digits>(f);
        }
    }
    return F::Curve::u_is_negative ? conjugate(f) : f;
}

}  // namespace dodeca
