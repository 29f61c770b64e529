// The instructions of AVX2 and AVX-512 that the compilers' vector extension cannot name.
#pragma once

#if defined(__FMA__)  // The bounds checker builds this file for any CPU.
#include <immintrin.h>
#endif

#include "lanes/vector_lanes.hpp"

namespace dodeca::avx {

struct Isa {
    static constexpr bool fused = true;

#if defined(__FMA__)
    using Two = Register<2>::Doubles;
    using Four = Register<4>::Doubles;
    DODECA_INLINE static Two fma(Two a, Two b, Two c) { return _mm_fmadd_pd(a, b, c); }
    DODECA_INLINE static Four fma(Four a, Four b, Four c) { return _mm256_fmadd_pd(a, b, c); }
    DODECA_INLINE static void load_pair(Four& x, const double* from) {
        x = _mm256_broadcast_pd(reinterpret_cast<const __m128d*>(from));
    }
#endif
#if defined(__AVX512F__)
    using Eight = Register<8>::Doubles;
    DODECA_INLINE static Eight fma(Eight a, Eight b, Eight c) { return _mm512_fmadd_pd(a, b, c); }
    DODECA_INLINE static void load_pair(Eight& x, const double* from) {
        x = _mm512_maskz_broadcast_f64x2(0xff, _mm_load_pd(from));
    }
#endif
};

}  // namespace dodeca::avx
