// rns-avx2 and rns-avx512.
#pragma once

#include "fp_rns/backend.hpp"
#include "simd_avx/isa.hpp"

#if defined(__FMA__)  // The bounds checker builds this file for any CPU.
namespace dodeca::avx {

/// As in fp_rns/reduce.hpp. A vector of the matrix serves several sums, and GCC would load it anew
/// for each, which takes more loads than a CPU can start.
template <int N>
DODECA_INLINE RegisterVec<Isa, N> plus_term(const RegisterVec<Isa, N>& factors,
                                            RegisterVec<Isa, N> entries,
                                            const RegisterVec<Isa, N>& sum) {
    asm("" : "+v"(entries.raw));
    return mul_add(factors, entries, sum);
}

}  // namespace dodeca::avx
#endif

namespace dodeca::backends {

using rns_avx2 = OnResidues<avx::Isa, 4, 16>;
using rns_avx512 = OnResidues<avx::Isa, 8, 32>;

}  // namespace dodeca::backends
