/* What Python cannot reach of Ethereum's contracts and of dodeca_g1_multi_mul. */
#include <string.h>

#include "check.h"

typedef dodeca_status (*contract)(const dodeca_curve*, uint8_t*, size_t, const uint8_t*, size_t);

static void test_faults(const dodeca_curve* c, contract call, size_t size) {
    const dodeca_curve unset = {{0}};
    const uint8_t off_curve[192] = {1};
    uint8_t before[80];
    uint8_t out[80];
    for (size_t k = 0; k < sizeof out; ++k) out[k] = before[k] = 0xa5;
    CHECK(call(NULL, out, size, NULL, 0) == DODECA_ERROR_NULL);
    CHECK(call(c, NULL, size, NULL, 0) == DODECA_ERROR_NULL);
    CHECK(call(c, out, size, NULL, 192) == DODECA_ERROR_NULL);
    CHECK(call(&unset, out, size, NULL, 0) == DODECA_ERROR_BAD_OBJECT);
    CHECK(call(c, out, size - 1, NULL, 0) == DODECA_ERROR_SHORT_BUFFER);
    CHECK(call(c, out, size, off_curve, sizeof off_curve) == DODECA_ERROR_NOT_ON_CURVE);
    for (size_t k = 0; dodeca_curve_at(k); ++k) {
        if (strcmp(dodeca_curve_at(k), "alt_bn128") == 0) continue;
        dodeca_curve other;
        OK(dodeca_curve_init(&other, dodeca_curve_at(k), NULL));
        CHECK(call(&other, out, size, NULL, 0) == DODECA_ERROR_MIXED_CURVES);
    }
    CHECK(memcmp(out, before, sizeof out) == 0);

    OK(call(c, out, sizeof out, NULL, 0));
    CHECK(out[0] == 0 && out[size - 1] == (call == dodeca_eth_ecpairing));
    CHECK(memcmp(out + size, before, sizeof out - size) == 0);
}

static void test_in_place(const dodeca_curve* c) {
    uint8_t sum[128] = {[31] = 1, [63] = 2, [95] = 1, [127] = 2};
    uint8_t product[96] = {[31] = 1, [63] = 2, [95] = 2};
    OK(dodeca_eth_ecadd(c, sum, sizeof sum, sum, sizeof sum));
    OK(dodeca_eth_ecmul(c, product, sizeof product, product, sizeof product));
    CHECK(sum[0] != 0 && memcmp(sum, product, DODECA_ETH_POINT_BYTES) == 0);

    uint8_t pair[192] = {[31] = 1, [63] = 2};
    CHECK(dodeca_eth_ecpairing(c, pair, sizeof pair, pair, 191) == DODECA_ERROR_LENGTH);
    pair[31] = pair[63] = 0;
    OK(dodeca_eth_ecpairing(c, pair, sizeof pair, pair, sizeof pair));
    CHECK(pair[31] == 1);
}

static void test_multi_mul(const dodeca_curve* c) {
    enum { length = 100 };
    uint8_t scalars[2 * length];
    for (size_t k = 0; k < sizeof scalars; ++k) scalars[k] = 0xff;
    dodeca_g1 points[2] = {{0}};
    dodeca_g1 out;
    dodeca_g1 expected;
    OK(dodeca_g1_generator(c, &points[0]));
    OK(dodeca_g1_identity(c, &expected));
    CHECK(dodeca_g1_multi_mul(c, &out, points, 2, scalars, 1) == DODECA_ERROR_BAD_OBJECT);
    CHECK(dodeca_g1_multi_mul(c, &out, NULL, 1, scalars, 1) == DODECA_ERROR_NULL);
    CHECK(dodeca_g1_multi_mul(c, &out, points, 1, NULL, 1) == DODECA_ERROR_NULL);
    OK(dodeca_g1_multi_mul(c, &out, NULL, 0, NULL, 1));
    CHECK(memcmp(&out, &expected, sizeof out) == 0);
    OK(dodeca_g1_multi_mul(c, &out, points, 1, NULL, 0));
    CHECK(memcmp(&out, &expected, sizeof out) == 0);

    points[1] = points[0];
    OK(dodeca_g1_mul(c, &expected, &points[0], scalars, length));
    OK(dodeca_g1_add(c, &expected, &expected, &expected));
    OK(dodeca_g1_multi_mul(c, &points[0], points, 2, scalars, length));
    CHECK(memcmp(&points[0], &expected, sizeof out) == 0);
}

int main(void) {
    dodeca_curve curve;
    OK(dodeca_curve_init(&curve, "alt_bn128", NULL));
    test_faults(&curve, dodeca_eth_ecadd, DODECA_ETH_POINT_BYTES);
    test_faults(&curve, dodeca_eth_ecmul, DODECA_ETH_POINT_BYTES);
    test_faults(&curve, dodeca_eth_ecpairing, DODECA_ETH_WORD_BYTES);
    test_in_place(&curve);
    test_multi_mul(&curve);
    return 0;
}
