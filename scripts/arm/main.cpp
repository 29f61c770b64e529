// Calls each kernel of each entry once, while the emulator logs its instructions for estimate.py.
#include "kernels.hpp"

int main() {
#define DODECA_RUN(entry, curve, backend) dodeca::kernels::entry::run();
    DODECA_ENTRIES(DODECA_RUN)
}
