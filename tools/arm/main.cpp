// Calls each kernel of each entry once, while the emulator logs its instructions for estimate.py.
#include "modelled_entries.hpp"

#define DODECA_DECLARE(entry, curve, backend) \
    namespace dodeca::kernels::entry {        \
    void run();                               \
    }
DODECA_ENTRIES(DODECA_DECLARE)

int main() {
#define DODECA_RUN(entry, curve, backend) dodeca::kernels::entry::run();
    DODECA_ENTRIES(DODECA_RUN)
}
