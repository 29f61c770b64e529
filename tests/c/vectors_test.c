/* Checks known answers from standard input on every backend that runs here, and prints the
 * backends. It needs no Python, so it can run under an emulator. A line is one of
 *     <curve> pair <a> <b> <a*g1> <b*g2> <their pairing>
 *     <curve> g1|g2|gt <an encoding to refuse>
 * with all values in hexadecimal. */
#include <string.h>

#include "check.h"

typedef struct {
    uint8_t data[DODECA_MAX_GT_BYTES + 1];
    size_t length;
} bytes;

static bytes next_bytes(void) {
    const char* hex = strtok(NULL, " \n");
    bytes result = {{0}, hex ? strlen(hex) / 2 : 0};
    CHECK(result.length <= sizeof result.data);
    for (size_t k = 0; k < result.length; ++k) {
        const char digits[] = {hex[2 * k], hex[2 * k + 1], 0};
        result.data[k] = (uint8_t)strtoul(digits, NULL, 16);
    }
    return result;
}

static void check_pairing(const dodeca_curve* curve, const bytes* values) {
    dodeca_g1 p;
    dodeca_g2 q;
    dodeca_gt e;
    uint8_t out[DODECA_MAX_GT_BYTES];
    OK(dodeca_g1_generator(curve, &p));
    OK(dodeca_g1_mul(curve, &p, &p, values[0].data, values[0].length));
    OK(dodeca_g1_encode(curve, out, sizeof out, &p));
    CHECK(memcmp(out, values[2].data, values[2].length) == 0);
    OK(dodeca_g2_generator(curve, &q));
    OK(dodeca_g2_mul(curve, &q, &q, values[1].data, values[1].length));
    OK(dodeca_g2_encode(curve, out, sizeof out, &q));
    CHECK(memcmp(out, values[3].data, values[3].length) == 0);
    OK(dodeca_pair(curve, &e, &p, &q));
    OK(dodeca_gt_encode(curve, out, sizeof out, &e));
    CHECK(values[4].length > 0 && memcmp(out, values[4].data, values[4].length) == 0);
}

static void check_refusal(const dodeca_curve* curve, const char* group, const bytes* value) {
    union {
        dodeca_g1 g1;
        dodeca_g2 g2;
        dodeca_gt gt;
    } out;
    const dodeca_gt untouched = {1, {{2}}};
    out.gt = untouched;
    dodeca_status status = DODECA_OK;
    if (strcmp(group, "g1") == 0) {
        status = dodeca_g1_decode(curve, &out.g1, value->data, value->length);
    } else if (strcmp(group, "g2") == 0) {
        status = dodeca_g2_decode(curve, &out.g2, value->data, value->length);
    } else {
        status = dodeca_gt_decode(curve, &out.gt, value->data, value->length);
    }
    CHECK(status >= DODECA_ERROR_LENGTH);
    CHECK(memcmp(&out.gt, &untouched, sizeof untouched) == 0);
}

int main(void) {
    static char line[8192];
    while (fgets(line, sizeof line, stdin)) {
        const char* name = strtok(line, " ");
        const char* kind = strtok(NULL, " ");
        bytes values[5];
        for (int k = 0; k < 5; ++k) values[k] = next_bytes();
        for (size_t k = 0; dodeca_backend_at(name, k); ++k) {
            dodeca_curve curve;
            OK(dodeca_curve_init(&curve, name, dodeca_backend_at(name, k)));
            if (strcmp(kind, "pair") == 0) {
                check_pairing(&curve, values);
            } else {
                check_refusal(&curve, kind, values);
            }
            printf("%s %s\n", name, dodeca_backend_at(name, k));
        }
    }
    return EXIT_SUCCESS;
}
