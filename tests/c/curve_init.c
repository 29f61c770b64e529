/* dodeca-curve-init CURVE [BACKEND]
 * Prints the backend that dodeca_curve_init chooses and the four words of its handle, or fails
 * with the library's message. */
#include <inttypes.h>

#include "check.h"

int main(int argc, char** argv) {
    CHECK(argc == 2 || argc == 3);
    dodeca_curve curve;
    const dodeca_status status = dodeca_curve_init(&curve, argv[1], argv[2]);
    if (status != DODECA_OK) {
        (void)fprintf(stderr, "%s\n", dodeca_status_message(status));
        return EXIT_FAILURE;
    }
    dodeca_info info;
    OK(dodeca_curve_info(&curve, &info));
    printf("%s", info.backend);
    for (int k = 0; k < 4; ++k) printf(" %" PRIu32, curve.opaque[k]);
    printf("\n");
    return EXIT_SUCCESS;
}
