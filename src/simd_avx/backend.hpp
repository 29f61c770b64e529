// float-avx2 and float-avx512: lanes with fused multiply-add.
#pragma once

#include "fp_poly/batch.hpp"
#include "simd_avx/isa.hpp"
#include "simd_avx/kernels.hpp"

namespace dodeca::backends {

/// One pairing keeps its values in four lanes, and multiplies in `Width`. A batch has one pairing
/// in each of `Width` lanes.
template <int Width>
struct Avx : avx::Isa {
    template <class Curve, class Lanes>
    struct On : poly::LoopedFp4<poly::Fp4Kernels<Curve, Lanes, Width>> {
        static constexpr Offers offers{.fused_sums = true, .batch = true, .one_pass = true};
        using Batch =
            poly::BatchFp4<poly::FpKernels<Curve, Lanes, typename Lanes::template Vec<Width>>>;
    };

    template <class Curve>
    using Shipped = On<Curve, RegisterLanes<avx::Isa>>;
};

using float_avx2 = Avx<4>;
using float_avx512 = Avx<8>;

}  // namespace dodeca::backends
