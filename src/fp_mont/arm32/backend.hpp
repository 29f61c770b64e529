// mont-arm32: integers in Montgomery form, in ARMv7 assembly.
#pragma once

#include "fp_mont/assembled.hpp"

namespace dodeca::mont {

/// The functions of one curve. generate.py writes the specialisations.
template <class Parameters>
struct Arm32Code;

}  // namespace dodeca::mont

namespace dodeca::backends {

struct mont_arm32 {
    template <class Curve>
    using Code = mont::Arm32Code<typename Curve::Parameters>;

    template <class Curve>
    using Words = mont::AssembledWords<Curve, Code<Curve>>;

    template <class Curve>
    using Shipped = Fp4Over<mont::AssembledFp2<Curve, Code<Curve>>>;
};

}  // namespace dodeca::backends
