// float-avx2 and float-avx512: lanes with fused multiply-add.
#pragma once

#if defined(__FMA__)
#include <immintrin.h>
#endif

#include "fp_poly/batch.hpp"
#include "lanes/vector_lanes.hpp"
#include "simd_avx/kernels.hpp"

namespace dodeca::backends {

/// One pairing keeps its values in four lanes, and multiplies in `Width`. A batch has one pairing
/// in each of `Width` lanes.
template <int Width>
struct Avx {
    static constexpr bool fused = true;

    template <class Curve, class Lanes>
    struct On : poly::Fp4Kernels<Curve, Lanes, Width> {
        using Batch =
            poly::BatchFp4<poly::FpKernels<Curve, Lanes, typename Lanes::template Vec<Width>>>;
    };

#if defined(__FMA__)  // The bounds checker builds this file for any CPU.
    template <class Curve>
    using Shipped = On<Curve, RegisterLanes<Avx>>;

    using Two = Register<2>::Doubles;
    using Four = Register<4>::Doubles;
    DODECA_INLINE static Two fma(Two a, Two b, Two c) { return _mm_fmadd_pd(a, b, c); }
    DODECA_INLINE static Four fma(Four a, Four b, Four c) { return _mm256_fmadd_pd(a, b, c); }
#endif
#if defined(__AVX512F__)
    using Eight = Register<8>::Doubles;
    DODECA_INLINE static Eight fma(Eight a, Eight b, Eight c) { return _mm512_fmadd_pd(a, b, c); }
#endif
};

using float_avx2 = Avx<4>;
using float_avx512 = Avx<8>;

}  // namespace dodeca::backends
