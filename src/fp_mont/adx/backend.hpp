// mont-adx: integers in Montgomery form, with MULX, ADCX and ADOX.
#pragma once

#include "fp_mont/assembled.hpp"

namespace dodeca::mont {

/// The functions of one curve. generate.py writes the specialisations.
template <class Parameters>
struct AdxCode;

template <class Curve>
using AdxWords = AssembledWords<Curve, AdxCode<typename Curve::Parameters>>;

}  // namespace dodeca::mont

namespace dodeca::backends {

struct mont_adx {
    template <class Curve>
    using Words = mont::AdxWords<Curve>;

    template <class Curve>
    using Shipped = Fp4Over<mont::AssembledFp2<Curve, mont::AdxCode<typename Curve::Parameters>>>;
};

}  // namespace dodeca::backends
