// Each entry's `run`, which calls each of its kernels once.
#pragma once

#include "modelled_entries.hpp"

#define DODECA_DECLARE(entry, curve, backend) \
    namespace dodeca::kernels::entry {        \
    void run();                               \
    }
DODECA_ENTRIES(DODECA_DECLARE)
#undef DODECA_DECLARE
