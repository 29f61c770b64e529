// The kernel sets of Fp and Fp2 on twelve doubles (see kernel/contract.hpp), over a family of
// lanes.
#pragma once

#include <bit>
#include <cstddef>
#include <type_traits>

#include "base/mask.hpp"
#include "fp_poly/convert.hpp"
#include "fp_poly/product.hpp"
#include "fp_poly/reduce.hpp"
#include "kernel/contract.hpp"

namespace dodeca::poly {

/// The array of `fn(x[k], more[k]...)`.
template <class Fn, class V, std::size_t N, class... More>
DODECA_INLINE auto map_digits(Fn fn, const std::array<V, N>& x, const More&... more) {
    return each_digit<N>([&](int k) DODECA_FLATTEN { return fn(x[k], more[k]...); });
}

/// The kernels that treat all lanes alike.
template <class C, class V>
struct LanewiseKernels {
    using Curve = C;
    using Vec = V;
    using Digits = poly::Digits<V>;
    using WideDigits = poly::WideDigits<V>;
    static constexpr int budget = C::Ring::budget;
    static constexpr int short_limit = C::Ring::short_limit;
    static constexpr std::size_t lanes = 1;
    static constexpr bool adds_mixed = true;
    static constexpr Representation representation = Representation::digits;
    static constexpr Offers offers{};

    static constexpr int mul_peak(Bound a, Bound b) { return product_bound<C>(a, b).largest(); }
    static constexpr bool karatsuba_fits(int units) { return units <= C::Ring::karatsuba_budget; }
    /// For `multiply` in product.hpp.
    static constexpr bool takes_karatsuba(int units) { return V::fused || karatsuba_fits(units); }

    template <std::size_t N, std::size_t M>
    DODECA_INLINE static auto add(const std::array<V, N>& x, const std::array<V, M>& y) {
        return each_digit<N>([&](std::size_t k)
                                 DODECA_FLATTEN { return k < M ? x[k] + y[k] : x[k]; });
    }
    template <std::size_t N, std::size_t M>
    DODECA_INLINE static auto sub(const std::array<V, N>& x, const std::array<V, M>& y) {
        return each_digit<N>([&](std::size_t k)
                                 DODECA_FLATTEN { return k < M ? x[k] - y[k] : x[k]; });
    }
    template <int K, std::size_t N>
    DODECA_INLINE static auto scale(const std::array<V, N>& x) {
        return map_digits([](const V& digit) DODECA_FLATTEN { return scaled<K>(digit); }, x);
    }
    DODECA_INLINE static Digits select(Mask mask, const Digits& a, const Digits& b) {
        return each_digit<12>([&](int k) DODECA_FLATTEN { return blend(mask, a[k], b[k]); });
    }
    template <int Units>
    DODECA_INLINE static Digits reduce(const WideDigits& h) {
        return poly::reduce<C, plan_for<C>(Units)>(h);
    }
    DODECA_INLINE static Digits shorten(const Digits& a) { return poly::shorten<C>(a); }
};

/// One element in each lane of V.
template <class C, class Lanes, class V = typename Lanes::template Vec<1>>
struct FpKernels : LanewiseKernels<C, V> {
    static constexpr int degree = 1;
    static constexpr std::size_t lanes = V::width;
    using Integer = std::conditional_t<lanes == 1, typename C::Integer, LaneIntegers<C, V>>;

    static constexpr int sqr_peak(Bound a) { return FpKernels::mul_peak(a, a); }

    template <Bound A, Bound B>
    DODECA_INLINE static WideDigits<V> mul(const Digits<V>& a, const Digits<V>& b) {
        return multiply<C, Lanewise, FpKernels::takes_karatsuba(FpKernels::mul_peak(A, B))>(a, b);
    }
    template <Bound A>
    DODECA_INLINE static WideDigits<V> sqr(const Digits<V>& a) {
        return mul<A, A>(a, a);
    }

    DODECA_INLINE static Digits<V> from_integer(const Integer& x) {
        return poly::from_integers<C, V>(std::bit_cast<LaneIntegers<C, V>>(x));
    }
    DODECA_INLINE static Integer to_integer(const Digits<V>& a) {
        return std::bit_cast<Integer>(poly::to_integers<C>(a));
    }
    template <typename C::Integer X>
    DODECA_INLINE static Digits<V> constant() {
        constexpr auto digits = constant_digits<C>(X);
        return each_digit<12>([&](int k) DODECA_FLATTEN { return V::of(digits[k]); });
    }
};

/// i·x, in each pair of lanes (real, imaginary).
template <class C, class V>
DODECA_INLINE V times_i(const V& x) {
    return scaled<C::i_squared, 1>(shuffle_pairs<1, 0>(x));
}

/// Σₜ aₜ·(eₜ·b), where the aₜ are the lanes of a and the eₜ are 1, i, s and is.
/// The caller supplies s·b as a second operand.
template <class C, class V, int Terms>
struct ByCoefficients {
    static constexpr int terms = Terms;
    template <class U>
    DODECA_INLINE static V left(int t, const U& a) {
        return V::broadcast(a[t]);
    }
    DODECA_INLINE static constexpr int source(int t) { return t / 2; }
    DODECA_INLINE static V right(int t, const V& b) { return t % 2 == 0 ? b : times_i<C>(b); }
};

/// re(a)·b + im(a)·(i·b), in each pair of lanes.
template <class C, class V>
struct InPairs : ByCoefficients<C, V, 2> {
    DODECA_INLINE static V left(int t, const V& a) {
        return t == 0 ? shuffle_pairs<0, 0>(a) : shuffle_pairs<1, 1>(a);
    }
};

/// Fp2, digit-sliced: each pair of lanes of V holds the real and imaginary part of one element.
template <class C, class V>
struct PairedKernels : LanewiseKernels<C, V> {
    static constexpr int degree = 2;

    /// The peak of (re + im)(re + i²·im).
    static constexpr int sqr_peak(Bound a) {
        return (a.part[0] + a.part[1]) * (a.part[0] + absolute(C::i_squared) * a.part[1]);
    }

    template <std::size_t N>
    DODECA_INLINE static auto turn(const std::array<V, N>& x) {
        return map_digits(
            [](const V& digit) DODECA_FLATTEN {
                return mul_add(shuffle_pairs<1, 0>(digit), V::of(C::xi_im * C::i_squared, C::xi_im),
                               scaled<C::xi_re>(digit));
            },
            x);
    }
    template <std::size_t N>
    DODECA_INLINE static auto conjugate(const std::array<V, N>& a) {
        return map_digits([](const V& digit) DODECA_FLATTEN { return scaled<1, -1>(digit); }, a);
    }

    template <Bound A, Bound B>
    DODECA_INLINE static WideDigits<V> mul(const Digits<V>& a, const Digits<V>& b) {
        constexpr int units = PairedKernels::mul_peak(A, B);
        return multiply<C, InPairs<C, V>, PairedKernels::takes_karatsuba(units)>(a, b);
    }

    /// One digit product gives ((re + im)(re + i²·im), 2·re·im). The first lane then has
    /// (1 + i²)·re·im too much.
    template <Bound A>
    DODECA_INLINE static WideDigits<V> sqr(const Digits<V>& a) {
        static_assert(C::i_squared % 2 != 0);
        const Digits<V> left = map_digits(
            [](const V& x)
                DODECA_FLATTEN { return shuffle_pairs<0, 0>(x) + shuffle_pairs<1, 0>(x); },
            a);
        const Digits<V> right = map_digits(
            [](const V& x) DODECA_FLATTEN {
                return mul_add(shuffle_pairs<1, 0>(x), V::of(C::i_squared, 0), x);
            },
            a);
        constexpr bool karatsuba = PairedKernels::takes_karatsuba(sqr_peak(A));
        if constexpr (C::i_squared == -1) {
            return multiply<C, Lanewise, karatsuba>(left, right);
        } else {
            return map_digits(
                [](const V& h) DODECA_FLATTEN {
                    return mul_add(shuffle_pairs<1, 0>(h), V::of(-(1 + C::i_squared) / 2, 0), h);
                },
                multiply<C, Lanewise, karatsuba>(left, right));
        }
    }
};

template <class C, class Lanes, class V = typename Lanes::template Vec<2>>
struct Fp2Kernels : PairedKernels<C, V> {
    using Base = FpKernels<C, Lanes>;
    using Part = typename Base::Vec;

    DODECA_INLINE static Digits<Part> low(const Digits<V>& a) {
        return map_digits([](const V& x) DODECA_FLATTEN { return shuffle<0>(x); }, a);
    }
    DODECA_INLINE static Digits<Part> high(const Digits<V>& a) {
        return map_digits([](const V& x) DODECA_FLATTEN { return shuffle<1>(x); }, a);
    }
    DODECA_INLINE static Digits<V> join(const Digits<Part>& re, const Digits<Part>& im) {
        return each_digit<12>([&](int k) DODECA_FLATTEN {
            return V::broadcast(re[k][0]).template shuffle_with<0, 2>(V::broadcast(im[k][0]));
        });
    }

    template <Bound A, Bound B>
    DODECA_INLINE static WideDigits<V> mul_base(const Digits<V>& a, const Digits<Part>& b) {
        constexpr bool karatsuba = Base::takes_karatsuba(Base::mul_peak(A, B));
        return multiply<C, ByCoefficients<C, V, 1>, karatsuba>(b, a);
    }
};

}  // namespace dodeca::poly
