// dodeca._core: the C API, call for call. The classes that users see are in dodeca/*.py.
//
// Each struct of dodeca.h travels as the `bytes` of its memory, and a list of them as a tuple. So
// no other thread can change or free an argument while a call runs without the GIL. Nothing is
// allocated but `bytes`, so a lack of memory is always a MemoryError.
#include "core/bls.hpp"
#include "core/curves.hpp"
#include "core/eth.hpp"
#include "core/groth16.hpp"
#include "core/groups.hpp"
#include "core/hashing.hpp"
#include "core/pairings.hpp"
#include "core/plumbing.hpp"

// The parts are headers, so that nanobind's templates are compiled only once.
NB_MODULE(_core, module) {  // NOLINT: the macro's own code.
    using namespace dodeca::python;

    module.attr("version") = DODECA_VERSION;
    module.attr("compiler") = DODECA_COMPILER;
    module.attr("lacks_nasm") = DODECA_LACKS_NASM;
    module.def("status_message", [](unsigned status) {
        return dodeca_status_message(static_cast<dodeca_status>(status));
    });

    bind_plumbing(module);
    bind_curves(module);
    bind_groups(module);
    bind_hashing(module);
    bind_pairings(module);
    bind_eth(module);
    bind_bls(module);
    bind_groth16(module);
}
