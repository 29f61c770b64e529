/* Checks that e(6 P, Q) = e(P, Q)^6 on Ethereum's curve, and prints the start of that value.
 *
 *   cc bilinear.c $(pkg-config --cflags --libs dodeca)
 */
#include <dodeca.h>
#include <stdio.h>
#include <stdlib.h>

static void require(dodeca_status status) {
    if (status == DODECA_OK) return;
    (void)fprintf(stderr, "dodeca: %s\n", dodeca_status_message(status));
    exit(EXIT_FAILURE);
}

int main(void) {
    const uint8_t six[] = {6};
    dodeca_curve curve;
    dodeca_g1 p;
    dodeca_g2 q;
    require(dodeca_curve_init(&curve, "alt_bn128", NULL));
    require(dodeca_g1_generator(&curve, &p));
    require(dodeca_g2_generator(&curve, &q));

    dodeca_gt left;
    dodeca_gt right;
    require(dodeca_pair(&curve, &right, &p, &q));
    require(dodeca_gt_pow(&curve, &right, &right, six, sizeof six));
    require(dodeca_g1_mul(&curve, &p, &p, six, sizeof six));
    require(dodeca_pair(&curve, &left, &p, &q));

    int equal = 0;
    uint8_t bytes[DODECA_MAX_GT_BYTES];
    require(dodeca_gt_equal(&curve, &equal, &left, &right));
    require(dodeca_gt_encode(&curve, bytes, sizeof bytes, &left));
    printf("%s: ", equal ? "bilinear" : "not bilinear");
    for (int k = 0; k < 16; ++k) printf("%02x", bytes[k]);
    printf("\n");
    return equal ? EXIT_SUCCESS : EXIT_FAILURE;
}
