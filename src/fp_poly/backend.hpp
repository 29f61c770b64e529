// float-portable: the twelve-double field in plain C++.
#pragma once

#include "fp_poly/digitwise.hpp"
#include "fp_poly/kernels.hpp"
#include "lanes/array_lanes.hpp"

namespace dodeca::backends {

/// Every float backend has these three members. The library instantiates `Shipped`, and the bounds
/// checker `On`, with lanes of CheckDouble whose multiply-add is `fused` or not.
struct float_portable {
    static constexpr bool fused = false;

    template <class Curve, class Lanes>
    using On = poly::KaratsubaFp4<poly::Fp2Kernels<Curve, Lanes>>;

    template <class Curve>
    using Shipped = On<Curve, ArrayLanes<double, fused>>;
};

}  // namespace dodeca::backends
