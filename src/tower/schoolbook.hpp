// The tower where products are cheap, as they are on residues: Karatsuba's sums would cost what
// they save. Fp6 and Fp12 are polynomials of n = 3 and n = 6 coefficients in Fp2, modulo xⁿ − ξ.
// Each formula is one layer (see field/layers.hpp).
#pragma once

#include <tuple>
#include <utility>

#include "field/layers.hpp"
#include "tower/fields.hpp"

namespace dodeca {

/// One slice of a polynomial. A coefficient is fetched when it is asked for, since all of them
/// would not fit in registers.
template <class R, class Coefficients = Cubic<R>>
struct PolynomialSlice {
    using Whole = Coefficients;
    using InFp2 = Fp2Under<R>;
    static constexpr int n = 3 * R::degree / 2;

    const Whole& whole;
    int s;

    DODECA_INLINE Element<typename InFp2::Slice> operator[](int k) const {
        const auto& c = whole[k % 3].digits;
        if constexpr (n == 3) {
            return {InFp2::slice(c, s)};
        } else {
            return {InFp2::slice(k < 3 ? c.low : c.high, s)};
        }
    }
};

template <class R>
DODECA_INLINE PolynomialSlice<R> slice_of(const Cubic<R>& f, int s) {
    return {f, s};
}

namespace schoolbook {

template <int K>
using Index = std::integral_constant<int, K>;

/// The polynomial like `a` whose coefficients are `coefficient(k)`, in the order of fields.hpp.
template <class A, class Coefficient>
DODECA_INLINE auto polynomial(const A& /*a*/, Coefficient c) {
    if constexpr (A::n == 3) {
        return together<typename A::Whole>(c(Index<0>{}), c(Index<1>{}), c(Index<2>{}));
    } else {
        return together<typename A::Whole>(c(Index<0>{}), c(Index<3>{}), c(Index<1>{}),
                                           c(Index<4>{}), c(Index<2>{}), c(Index<5>{}));
    }
}

/// (a[I] + a[I + 1]·x + …)·b by Horner's rule, as a tuple of coefficients. Each step advances all
/// of them, so no multiply-add waits for the one before.
template <int I, class A, int... K>
DODECA_INLINE auto horner(const A& a, const A& b, std::integer_sequence<int, K...> all_but_top) {
    if constexpr (I == A::n - 1) {
        return std::tuple{a[I] * b[0], a[I] * b[K + 1]...};
    } else {
        auto c = horner<I + 1>(a, b, all_but_top);
        keep_in_memory(b.whole);
        return std::tuple{turn(std::get<A::n - 1>(c)) + a[I] * b[0],
                          std::get<K>(c) + a[I] * b[K + 1]...};
    }
}

inline constexpr auto product = []<class A>(const A& a, const A& b) DODECA_FLATTEN {
    auto c = horner<0>(a, b, std::make_integer_sequence<int, A::n - 1>{});
    return polynomial(a, [&](auto k) DODECA_FLATTEN { return std::get<k>(c); });
};

/// Σ aᵢ·aⱼ over i + j = K and I ≤ i, j < n, added to `sum` if there is one.
template <int K, int I, class A, class... Sum>
DODECA_INLINE auto square_terms(const A& a, const Sum&... sum) {
    if constexpr (2 * I > K) {
        return (sum + ...);
    } else if constexpr (2 * I == K) {
        return (sum + ... + (a[I] * a[I]));
    } else {
        return square_terms<K, I + 1>(a, (sum + ... + (times<2>(a[I]) * a[K - I])));
    }
}

/// Coefficient k is Σ aᵢ·aⱼ over i + j = k, plus ξ times that over i + j = k + n.
inline constexpr auto square = []<class A>(const A& a) DODECA_FLATTEN {
    return polynomial(a, [&](auto k) DODECA_FLATTEN {
        if constexpr (k == A::n - 1) {
            return square_terms<k, 0>(a);
        } else {
            return square_terms<k, 0>(a, turn(square_terms<k + A::n, k + 1>(a)));
        }
    });
};

/// Each coefficient of f, or its conjugate, times that of g.
template <bool Conjugate>
inline constexpr auto termwise_product = [](const auto& f, const auto& g) DODECA_FLATTEN {
    return polynomial(
        f, [&](auto k) DODECA_FLATTEN { return (Conjugate ? conjugate(f[k]) : f[k]) * g[k]; });
};

/// Coefficient K of f·c·wᴶ in Fp12, where c may lie in Fp.
template <int K, int J, class A, class C>
DODECA_INLINE auto shifted_term(const A& f, const C& c) {
    if constexpr (K >= J) {
        return f[K - J] * c;
    } else if constexpr (C::Kernels::degree == 2) {
        return f[K - J + 6] * turn(c);
    } else {
        return turn(f[K - J + 6]) * c;
    }
}

/// f·(a·wᴵ + b·wᴶ + c·wᴸ).
template <int I, int J, int L>
inline constexpr auto sparse_product =
    [](const auto& f, const auto& a, const auto& b, const auto& c) DODECA_FLATTEN {
        return polynomial(f, [&](auto k) DODECA_FLATTEN {
            return shifted_term<k, I>(f, a) + shifted_term<k, J>(f, b) + shifted_term<k, L>(f, c);
        });
    };

/// Coefficient K of a cyclotomic square (see cyclotomic.hpp). Each is three times a part of a
/// square in Fp4, (a + b·s)² = a² + ξ·b² + 2ab·s, and twice the coefficient that it replaces.
template <int K, class A, class Two>
DODECA_INLINE auto cyclotomic_coefficient(const A& f, const Two& two) {
    constexpr int first = (K % 2 == 0 ? K : K + 3) / 2 % 3;
    const auto a = f[first];
    const auto b = f[first + 3];
    if constexpr (K % 2 == 0) {
        return times<3>(turn(dodeca::square(b)) + a * a) - f[K] * two;
    } else if constexpr (K == 1) {
        return times<6>(turn(a * b)) + f[K] * two;
    } else {
        return times<6>(a * b) + f[K] * two;
    }
}

inline constexpr auto cyclotomic_square = [](const auto& f, const auto& one) DODECA_FLATTEN {
    return polynomial(
        f, [&](auto k) DODECA_FLATTEN { return cyclotomic_coefficient<k>(f, times<2>(one)); });
};

}  // namespace schoolbook
}  // namespace dodeca
