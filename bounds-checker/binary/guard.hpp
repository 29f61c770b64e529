// The proof that each function of dodeca.h sets the floating-point modes before it enters a table.
#pragma once

#include "binary/tables.hpp"

namespace dodeca::binary {

/// Takes a machine of its own, since it replaces the functions of the tables.
void prove_guards(Machine& machine, const Entry& entry);

}  // namespace dodeca::binary
