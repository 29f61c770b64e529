/* The promises of dodeca.h that Python cannot reach, on every curve and backend that runs here. */
#define _GNU_SOURCE /* NOLINT: for feenableexcept. */
#include <fenv.h>
#include <pthread.h>
#include <string.h>

#include "check.h"

#define SAME(a, b) CHECK(memcmp(&(a), &(b), sizeof(a)) == 0)

typedef struct {
    dodeca_curve curve;
    dodeca_info info;
    dodeca_g1 p;
    dodeca_g2 q;
    dodeca_gt e;
} subject;

static subject open_subject(const char* name, const char* backend) {
    subject s;
    OK(dodeca_curve_init(&s.curve, name, backend));
    OK(dodeca_curve_info(&s.curve, &s.info));
    OK(dodeca_g1_generator(&s.curve, &s.p));
    OK(dodeca_g2_generator(&s.curve, &s.q));
    OK(dodeca_pair(&s.curve, &s.e, &s.p, &s.q));
    return s;
}

static void test_names(void) {
    const char* name = dodeca_curve_at(0);
    const dodeca_curve untouched = {{1, 2, 3, 4}};
    dodeca_curve curve = untouched;
    CHECK(dodeca_curve_init(&curve, "bn255", NULL) == DODECA_ERROR_UNKNOWN_CURVE);
    CHECK(dodeca_curve_init(&curve, "bn254", NULL) == DODECA_ERROR_AMBIGUOUS_CURVE);
    CHECK(dodeca_curve_init(&curve, name, "abacus") == DODECA_ERROR_UNKNOWN_BACKEND);
    CHECK(dodeca_curve_init(&curve, NULL, NULL) == DODECA_ERROR_NULL);
    CHECK(dodeca_curve_init(NULL, name, NULL) == DODECA_ERROR_NULL);
    SAME(curve, untouched);
    CHECK(dodeca_backend_at("bn255", 0) == NULL && dodeca_backend_at(NULL, 0) == NULL);
    CHECK(strcmp(open_subject(name, NULL).info.backend, dodeca_backend_at(name, 0)) == 0);
}

static void test_bad_calls(const subject* s) {
    const dodeca_curve* c = &s->curve;
    const dodeca_curve unset_curve = {{0}};
    const dodeca_g1 unset = {0};
    dodeca_g1 other_group;
    memcpy(&other_group, &s->q, sizeof other_group);
    dodeca_gt out = s->e;
    CHECK(dodeca_pair(NULL, &out, &s->p, &s->q) == DODECA_ERROR_NULL);
    CHECK(dodeca_pair(c, NULL, &s->p, &s->q) == DODECA_ERROR_NULL);
    CHECK(dodeca_pair(c, &out, &s->p, NULL) == DODECA_ERROR_NULL);
    CHECK(dodeca_gt_pow(c, &out, &s->e, NULL, 1) == DODECA_ERROR_NULL);
    CHECK(dodeca_gt_decode(c, &out, NULL, s->info.gt_bytes) == DODECA_ERROR_NULL);
    CHECK(dodeca_gt_decode(c, &out, NULL, 0) == DODECA_ERROR_LENGTH);
    CHECK(dodeca_pair(&unset_curve, &out, &s->p, &s->q) == DODECA_ERROR_BAD_OBJECT);
    CHECK(dodeca_pair(c, &out, &unset, &s->q) == DODECA_ERROR_BAD_OBJECT);
    CHECK(dodeca_pair(c, &out, &other_group, &s->q) == DODECA_ERROR_BAD_OBJECT);
    for (size_t k = 0; dodeca_curve_at(k); ++k) {
        if (strcmp(dodeca_curve_at(k), s->info.curve) == 0) continue;
        const subject other = open_subject(dodeca_curve_at(k), NULL);
        CHECK(dodeca_pair(c, &out, &s->p, &other.q) == DODECA_ERROR_MIXED_CURVES);
        CHECK(dodeca_gt_mul(c, &out, &other.e, &s->e) == DODECA_ERROR_MIXED_CURVES);
    }
    SAME(out, s->e);

    const uint8_t zeros[DODECA_MAX_GT_BYTES] = {0};
    uint8_t bytes[DODECA_MAX_GT_BYTES] = {0};
    CHECK(dodeca_gt_encode(c, bytes, s->info.gt_bytes - 1, &s->e) == DODECA_ERROR_SHORT_BUFFER);
    SAME(bytes, zeros);
}

/* Scalars of any length are taken modulo r: r*256^k + 1 is 1, and the empty scalar is 0. */
static void test_long_scalars(const subject* s) {
    uint8_t scalar[3 * DODECA_MAX_FIELD_BYTES] = {0};
    dodeca_g1 out;
    dodeca_g1 infinity;
    memcpy(scalar, s->info.order, s->info.order_bytes);
    scalar[sizeof scalar - 1] = 1;
    OK(dodeca_g1_mul(&s->curve, &out, &s->p, scalar, sizeof scalar));
    SAME(out, s->p);
    OK(dodeca_g1_identity(&s->curve, &infinity));
    OK(dodeca_g1_mul(&s->curve, &out, &s->p, NULL, 0));
    SAME(out, infinity);
    OK(dodeca_g1_mul(&s->curve, &out, &s->p, scalar, s->info.order_bytes));
    SAME(out, infinity);
}

/* Goes through every function that computes, with outputs that are inputs too, and comes back to
 * where it began. */
static void* round_trip(void* argument) {
    const subject* s = argument;
    const dodeca_curve* c = &s->curve;
    const uint8_t two = 2;
    uint8_t bytes[DODECA_MAX_GT_BYTES];
    dodeca_g1 p = s->p;
    dodeca_g2 q = s->q;
    dodeca_gt e;
    dodeca_gt expected = s->e;

    OK(dodeca_g1_add(c, &p, &p, &p));
    OK(dodeca_g1_mul(c, &p, &p, &two, 1));
    OK(dodeca_g1_sub(c, &p, &s->p, &p));
    OK(dodeca_g1_neg(c, &p, &p));
    OK(dodeca_g1_encode(c, bytes, sizeof bytes, &p));
    OK(dodeca_g1_decode(c, &p, bytes, s->info.g1_bytes)); /* 3P */

    OK(dodeca_g2_add(c, &q, &q, &q));
    OK(dodeca_g2_mul(c, &q, &q, &two, 1));
    OK(dodeca_g2_sub(c, &q, &s->q, &q));
    OK(dodeca_g2_neg(c, &q, &q));
    OK(dodeca_g2_encode(c, bytes, sizeof bytes, &q));
    OK(dodeca_g2_decode(c, &q, bytes, s->info.g2_bytes)); /* 3Q */

    OK(dodeca_gt_mul(c, &expected, &expected, &expected));
    OK(dodeca_gt_pow(c, &expected, &expected, &two, 1));
    OK(dodeca_gt_pow(c, &expected, &expected, &two, 1));
    OK(dodeca_gt_inv(c, &expected, &expected));
    OK(dodeca_gt_div(c, &expected, &s->e, &expected));
    OK(dodeca_gt_encode(c, bytes, sizeof bytes, &expected));
    OK(dodeca_gt_decode(c, &expected, bytes, s->info.gt_bytes)); /* e^9 */

    int equal = 0;
    OK(dodeca_pair(c, &e, &p, &q));
    OK(dodeca_gt_equal(c, &equal, &e, &expected));
    CHECK(equal == 1);
    OK(dodeca_gt_equal(c, &equal, &e, &s->e));
    CHECK(equal == 0);
    return NULL;
}

static void test_small_stack(subject* s) {
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK(pthread_attr_init(&attributes) == 0);
    CHECK(pthread_attr_setstacksize(&attributes, (size_t)256 * 1024) == 0);
    CHECK(pthread_attr_setguardsize(&attributes, (size_t)1024 * 1024) == 0);
    CHECK(pthread_create(&thread, &attributes, round_trip, s) == 0);
    CHECK(pthread_join(thread, NULL) == 0);
}

static void test_float_environment(subject* s) {
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    for (int k = 0; k < 4; ++k) {
        CHECK(fesetround(modes[k]) == 0);
        CHECK(feclearexcept(FE_ALL_EXCEPT) == 0 && feraiseexcept(FE_DIVBYZERO) == 0);
        (void)feenableexcept(FE_INEXACT); /* Not every CPU can trap. */
        fenv_t before;
        fenv_t after;
        memset(&before, 0, sizeof before);
        memset(&after, 0, sizeof after);
        CHECK(fegetenv(&before) == 0);
        round_trip(s);
        CHECK(fegetenv(&after) == 0 && fesetenv(FE_DFL_ENV) == 0);
        SAME(before, after); /* NOLINT(bugprone-suspicious-memory-comparison): both were zeroed. */
    }
}

int main(void) {
    test_names();
    for (size_t c = 0; dodeca_curve_at(c); ++c) {
        const char* name = dodeca_curve_at(c);
        for (size_t b = 0; dodeca_backend_at(name, b); ++b) {
            subject s = open_subject(name, dodeca_backend_at(name, b));
            printf("%s %s\n", s.info.curve, s.info.backend);
            test_bad_calls(&s);
            test_long_scalars(&s);
            test_small_stack(&s);
            test_float_environment(&s);
        }
    }
    return EXIT_SUCCESS;
}
