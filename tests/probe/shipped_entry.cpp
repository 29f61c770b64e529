// The probes of one (curve, backend), as it ships.
#include "probe.hpp"
#include "this_entry.hpp"

namespace dodeca::check::probes {

std::vector<Probe> DODECA_ENTRY() { return probes_of<ThisBackend::Shipped<ThisCurve>>(); }

}  // namespace dodeca::check::probes
