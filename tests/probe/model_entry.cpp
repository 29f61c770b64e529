// The probes of one (curve, backend), as the checker models it. They run the kernels that the proof
// runs, so one object has both, and serves the checker too.
#include "probe.hpp"
#include "source/entry.cpp"  // NOLINT(bugprone-suspicious-include)

namespace dodeca::check::probes {

// NOLINTNEXTLINE(misc-use-internal-linkage): the list of entries declares it.
void DODECA_ENTRY(Probes& all) { add_probes_of<Model>(all); }

}  // namespace dodeca::check::probes
