// float-neon: two lanes with fused multiply-add, on AArch64.
#pragma once

#include "kernel/quadratic.hpp"
#include "simd_neon/fold.hpp"
#include "simd_neon/product.hpp"

namespace dodeca::neon {

/// The kernel set of Fp2 (see kernel/contract.hpp), with the products of product.hpp and the fold
/// of fold.hpp.
template <class C, class Lanes, class V = typename Lanes::template Vec<2>>
struct Fp2Kernels : poly::Fp2Kernels<C, Lanes> {
    template <Bound A, Bound B>
    DODECA_INLINE static WideDigits<V> mul(const Digits<V>& a, const Digits<V>& b) {
        if constexpr (Fp2Kernels::karatsuba_fits(Fp2Kernels::mul_peak(A, B))) {
            return neon::karatsuba<C>(a, b);
        } else {
            return neon::schoolbook<C>(a, b);
        }
    }
    template <Bound A>
    DODECA_INLINE static WideDigits<V> sqr(const Digits<V>& a) {
        return neon::square<C>(a);
    }
    template <Bound A, Bound B, class Part>
    DODECA_INLINE static WideDigits<V> mul_base(const Digits<V>& a, const Digits<Part>& b) {
        return neon::multiply_by_base<C>(a, b);
    }
    template <int Units>
    DODECA_INLINE static Digits<V> reduce(const WideDigits<V>& h) {
        return poly::reduce<FoldedByLanes<C>, poly::plan_for<C>(Units)>(h);
    }
    DODECA_INLINE static Digits<V> shorten(const Digits<V>& a) {
        return poly::shorten<FoldedByLanes<C>>(a);
    }
};

}  // namespace dodeca::neon

namespace dodeca::backends {

struct float_neon {
    static constexpr bool fused = true;

    template <class Curve, class Lanes>
    using On = Fp4Over<neon::Fp2Kernels<Curve, Lanes>>;

#if defined(__aarch64__)
    template <class Curve>
    using Shipped = On<Curve, RegisterLanes<neon::Isa>>;
#endif
};

}  // namespace dodeca::backends
