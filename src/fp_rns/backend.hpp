// The backends on residues, and rns-portable among them.
#pragma once

#include "fp_rns/kernels.hpp"
#include "lanes/vector_lanes.hpp"

namespace dodeca::backends {

/// On vectors of `Width` doubles, of which the instruction set has so many `Registers`.
template <class Isa, int Width, int Registers>
struct OnResidues {
    static constexpr bool fused = Isa::fused;

    template <class Curve, class Lanes>
    using On = Fp4Over<rns::Fp2Kernels<Curve, typename Lanes::template Vec<Width>, Registers>>;

    template <class Curve>
    using Shipped = On<Curve, RegisterLanes<Isa>>;
};

/// With sixteen, a block and all of a row's operands would not fit in what V8 allocates on amd64.
using rns_portable = OnResidues<PlainIsa, 2, 13>;

}  // namespace dodeca::backends
