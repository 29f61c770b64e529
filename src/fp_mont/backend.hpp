// mont-portable: integers in Montgomery form, in plain C++.
#pragma once

#include "fp_mont/kernels.hpp"
#include "kernel/quadratic.hpp"

namespace dodeca::backends {

struct mont_portable {
    template <class Curve>
    using Words = mont::PortableWords<Curve>;

    template <class Curve>
    using Shipped = Fp4Over<Fp2Over<mont::FpKernels<Curve, Words<Curve>>>>;
};

}  // namespace dodeca::backends
