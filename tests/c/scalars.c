/* For each line `<curve> <a> <b>`, prints a + b, a - b, -a, a*b, 1/a and whether a = b, modulo r,
 * and then the status of reading a strictly. Given `random`, it prints a random scalar instead.
 * All numbers are in hexadecimal. */
#include <string.h>

#include "check.h"

static dodeca_curve curve;

static void print(const dodeca_scalar* x) {
    uint8_t bytes[DODECA_MAX_FIELD_BYTES];
    dodeca_info info;
    OK(dodeca_curve_info(&curve, &info));
    OK(dodeca_scalar_encode(&curve, bytes, sizeof bytes, x));
    for (size_t k = 0; k < info.order_bytes; ++k) printf("%02x", bytes[k]);
    printf(" ");
}

/* Reduces the next word, and returns what decoding makes of it. */
static dodeca_status next_scalar(dodeca_scalar* out) {
    const char* hex = strtok(NULL, " \n");
    uint8_t bytes[256];
    CHECK(hex != NULL && strlen(hex) <= 2 * sizeof bytes);
    const size_t length = strlen(hex) / 2;
    for (size_t k = 0; k < length; ++k) {
        const char digits[] = {hex[2 * k], hex[2 * k + 1], 0};
        bytes[k] = (uint8_t)strtoul(digits, NULL, 16);
    }
    OK(dodeca_scalar_reduce(&curve, out, bytes, length));
    dodeca_scalar strict = {0};
    const dodeca_status status = dodeca_scalar_decode(&curve, &strict, bytes, length);
    CHECK(status == DODECA_OK ? memcmp(&strict, out, sizeof strict) == 0 : strict.tag == 0);
    return status;
}

int main(int argc, char** argv) {
    static char line[2048];
    while (fgets(line, sizeof line, stdin)) {
        OK(dodeca_curve_init(&curve, strtok(line, " \n"), NULL));
        dodeca_scalar a;
        dodeca_scalar b;
        if (argc > 1 && strcmp(argv[1], "random") == 0) {
            OK(dodeca_scalar_random(&curve, &a));
            print(&a);
            continue;
        }
        const dodeca_status status = next_scalar(&a);
        next_scalar(&b);
        dodeca_scalar results[5];
        int are_equal = -1;
        OK(dodeca_scalar_add(&curve, &results[0], &a, &b));
        OK(dodeca_scalar_sub(&curve, &results[1], &a, &b));
        OK(dodeca_scalar_neg(&curve, &results[2], &a));
        OK(dodeca_scalar_mul(&curve, &results[3], &a, &b));
        OK(dodeca_scalar_inv(&curve, &results[4], &a));
        OK(dodeca_scalar_equal(&curve, &are_equal, &a, &b));
        for (int k = 0; k < 5; ++k) print(&results[k]);
        printf("%x %x\n", (unsigned)are_equal, (unsigned)status);
    }
    return EXIT_SUCCESS;
}
