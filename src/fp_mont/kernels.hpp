// The kernel set of Fp in Montgomery form (see kernel/contract.hpp), over any implementation of the
// functions of words.hpp.
#pragma once

#include "fp_mont/words.hpp"
#include "kernel/contract.hpp"

namespace dodeca::mont {

/// K·x for an element x, by doubling and adding in the kernel set R.
template <class R, int K, class T>
DODECA_INLINE T scale_by_adding(const T& x) {
    if constexpr (K < 0) {
        return R::sub(T{}, scale_by_adding<R, -K>(x));
    } else if constexpr (K == 1) {
        return x;
    } else if constexpr (K == 2) {
        return R::add(x, x);
    } else if constexpr (K % 2 == 1) {
        return R::add(scale_by_adding<R, K - 1>(x), x);
    } else {
        return scale_by_adding<R, 2>(scale_by_adding<R, K / 2>(x));
    }
}

/// K·x for a wide x, where `Words::scale` takes any positive factor.
template <class Words, int K, class T>
DODECA_INLINE T scale_wide(const T& x) {
    if constexpr (K <= 2) {
        return scale_by_adding<Words, K>(x);
    } else {
        return Words::scale(x, K);
    }
}

template <class C, class Words>
struct FpKernels {
    using Curve = C;
    using Integer = typename C::Integer;
    using Digits = typename Words::Narrow;
    using WideDigits = typename Words::Wide;
    static constexpr int degree = 1;
    static constexpr std::size_t lanes = 1;
    static constexpr bool adds_mixed = false;
    static constexpr Representation representation = Representation::integers;
    static constexpr Offers offers{.loose_products = Words::has_loose_products};

    // An element is always below p, whatever its magnitude, so a unit is p². The planner takes
    // units away where terms cancel, which they do here only modulo p. That can understate a value
    // by a small factor, for which the budget leaves eight bits.
    static constexpr int budget = 1 << (room_bits - 8);
    static constexpr int short_limit = budget;
    static constexpr int mul_peak(Bound a, Bound b) { return product_bound<C>(a, b).largest(); }
    static constexpr int sqr_peak(Bound a) { return mul_peak(a, a); }

    template <class T>
    DODECA_INLINE static T add(const T& x, const T& y) {
        return Words::add(x, y);
    }
    template <class T>
    DODECA_INLINE static T sub(const T& x, const T& y) {
        return Words::sub(x, y);
    }
    template <int K>
    DODECA_INLINE static Digits scale(const Digits& x) {
        return scale_by_adding<Words, K>(x);
    }
    template <int K>
    DODECA_INLINE static WideDigits scale(const WideDigits& x) {
        return scale_wide<Words, K>(x);
    }
    DODECA_INLINE static Digits select(Mask mask, const Digits& a, const Digits& b) {
        return dodeca::select(mask, a, b);
    }

    template <Bound A, Bound B>
    DODECA_INLINE static WideDigits mul(const Digits& a, const Digits& b) {
        return Words::mul(a, b);
    }
    template <Bound A>
    DODECA_INLINE static WideDigits sqr(const Digits& a) {
        return Words::mul(a, a);
    }
    template <int Units>
    DODECA_INLINE static Digits reduce(const WideDigits& h) {
        return Words::reduce(h);
    }
    DODECA_INLINE static Digits shorten(const Digits& a) { return a; }

    DODECA_INLINE static void multiply_loosely(Digits& a, const Digits& b) {
        Words::multiply_loosely(a, b);
    }
    DODECA_INLINE static void square_loosely(Digits& a) { Words::square_loosely(a); }

    DODECA_PROVED_KERNEL static Digits from_integer(const Integer& x) {
        return Words::reduce(Words::mul(x, C::montgomery_r_squared));
    }
    DODECA_PROVED_KERNEL static Integer to_integer(const Digits& a) {
        return Words::reduce(resized<std::tuple_size_v<WideDigits>>(a));
    }
    template <Integer X>
    DODECA_INLINE static Digits constant() {
        using Portable = PortableWords<C>;
        constexpr Digits digits = Portable::reduce(Portable::mul(X, C::montgomery_r_squared));
        return digits;
    }
};

}  // namespace dodeca::mont
