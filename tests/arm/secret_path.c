/* dodeca-secret-path CURVE BACKEND [leak] < SECRET
 *
 * Computes on the 32 bytes of its input, while the emulator logs the path that it takes. With a
 * third argument it also branches on a result, which the log must show. */
#include "../c/check.h"

int main(int argc, char** argv) {
    uint8_t secret[32];
    dodeca_curve c;
    dodeca_g1 p;
    dodeca_g2 q;
    dodeca_gt e;
    CHECK(argc >= 3 && fread(secret, sizeof secret, 1, stdin) == 1);
    OK(dodeca_curve_init(&c, argv[1], argv[2]));
    OK(dodeca_hash_to_g1(&c, &p, secret, sizeof secret, secret, sizeof secret));
    OK(dodeca_g1_mul(&c, &p, &p, secret, sizeof secret));
    OK(dodeca_g2_generator(&c, &q));
    OK(dodeca_g2_mul(&c, &q, &q, secret, sizeof secret));
    OK(dodeca_pair(&c, &e, &p, &q));
    OK(dodeca_gt_pow(&c, &e, &e, secret, sizeof secret));
    if (argc > 3 && p.limbs[0][0] == 0) (void)fflush(stdout);
    return EXIT_SUCCESS;
}
