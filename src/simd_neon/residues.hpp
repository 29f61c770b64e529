// rns-neon.
#pragma once

#include "fp_rns/backend.hpp"
#include "simd_neon/lanes.hpp"

namespace dodeca::backends {

using rns_neon = OnResidues<neon::Isa, 2, 32>;

}  // namespace dodeca::backends
