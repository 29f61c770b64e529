// The probes of one (curve, backend), as it ships.
#include "probe.hpp"
#include "this_entry.hpp"

namespace dodeca::check::probes {

// NOLINTNEXTLINE(misc-use-internal-linkage): the list of entries declares it.
void DODECA_ENTRY(Probes& all) { add_probes_of<ThisBackend::Shipped<ThisCurve>>(all); }

}  // namespace dodeca::check::probes
