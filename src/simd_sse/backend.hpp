// float-sse2: the paper's kernels, in qhasm.
#pragma once

#include "fp_poly/digitwise.hpp"
#include "lanes/vector_lanes.hpp"
#include "simd_sse/kernels.hpp"

namespace dodeca::backends {

struct float_sse2 {
    static constexpr bool fused = false;

    template <class Curve>
    using Unit = poly::Sse2Unit<typename Curve::Ring>;

    template <class Curve, class Lanes,
              class Code = typename Unit<Curve>::template Translated<Lanes>>
    using On = poly::KaratsubaFp4<poly::Sse2Kernels<Curve, Lanes, Code>,
                                  poly::OneDigit<poly::Fp2Kernels<Curve, Lanes>>>;

#if defined(DODECA_HAS_NASM)
    template <class Curve>
    using Shipped = On<Curve, RegisterLanes<float_sse2>, typename Unit<Curve>::Assembled>;
#else
    template <class Curve>
    using Shipped = On<Curve, RegisterLanes<float_sse2>>;
#endif
};

}  // namespace dodeca::backends
