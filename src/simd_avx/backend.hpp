// float-avx2: four lanes with fused multiply-add.
#pragma once

#if defined(__FMA__)
#include <immintrin.h>
#endif

#include "lanes/vector_lanes.hpp"
#include "simd_avx/kernels.hpp"

namespace dodeca::backends {

struct float_avx2 {
    static constexpr bool fused = true;

    template <class Curve, class Lanes>
    using On = poly::Fp4Kernels<Curve, Lanes>;

#if defined(__FMA__)  // The bounds checker builds this file for any CPU.
    template <class Curve>
    using Shipped = On<Curve, RegisterLanes<float_avx2>>;

    using Two = Register<2>::Doubles;
    using Four = Register<4>::Doubles;
    DODECA_INLINE static Two fma(Two a, Two b, Two c) { return _mm_fmadd_pd(a, b, c); }
    DODECA_INLINE static Four fma(Four a, Four b, Four c) { return _mm256_fmadd_pd(a, b, c); }
#endif
};

}  // namespace dodeca::backends
