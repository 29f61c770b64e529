// The table of one (curve, backend). The build compiles this file once for each.
#include "dispatch/make_table.hpp"
#include "this_entry.hpp"

namespace dodeca::api::tables {

extern constinit const Table DODECA_ENTRY =
    TableOf<ThisBackend::Shipped<ThisCurve>, ThisDeclaration>::make();

}  // namespace dodeca::api::tables
