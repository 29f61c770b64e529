// The probes of one (curve, backend), as the checker models it.
#include "../../bounds-checker/watched.hpp"
#include "probe.hpp"
#include "this_entry.hpp"

namespace dodeca::check::probes {

// NOLINTNEXTLINE(misc-use-internal-linkage): the list of entries declares it.
void DODECA_ENTRY(Probes& all) { add_probes_of<ModelOf<ThisBackend, ThisCurve>>(all); }

}  // namespace dodeca::check::probes
