// rns-avx2 and rns-avx512.
#pragma once

#include "fp_rns/backend.hpp"
#include "simd_avx/isa.hpp"

namespace dodeca::backends {

using rns_avx2 = OnResidues<avx::Isa, 4, 16>;
using rns_avx512 = OnResidues<avx::Isa, 8, 32>;

}  // namespace dodeca::backends
