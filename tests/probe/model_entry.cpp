// The probes of one (curve, backend), as the checker models it.
#include "../../bounds-checker/watched.hpp"
#include "probe.hpp"
#include "this_entry.hpp"

namespace dodeca::check::probes {

std::vector<Probe> DODECA_ENTRY() { return probes_of<ModelOf<ThisBackend, ThisCurve>>(); }

}  // namespace dodeca::check::probes
