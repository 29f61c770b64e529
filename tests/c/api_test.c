/* The promises of dodeca.h that Python cannot reach, for every function. Prints each curve and
 * backend that it has tested. An argument names the one curve to test. */
#define _GNU_SOURCE /* NOLINT: for feenableexcept. */
#include <fenv.h>
#include <pthread.h>
#include <string.h>

#if defined(__x86_64__)
#include <pmmintrin.h>
#endif

#include "operations.h"

#if !defined(STACK_KIB) /* A sanitizer makes frames larger. */
#define STACK_KIB 256
#endif

enum { seed = 1, most_curves = 16 };

static void test_names(void) {
    const char* name = dodeca_curve_at(0);
    const dodeca_curve untouched = {{1, 2, 3, 4}};
    dodeca_curve curve = untouched;
    CHECK(dodeca_curve_init(&curve, "bn255", NULL) == DODECA_ERROR_UNKNOWN_CURVE);
    CHECK(dodeca_curve_init(&curve, "bn254", NULL) == DODECA_ERROR_AMBIGUOUS_CURVE);
    CHECK(dodeca_curve_init(&curve, name, "abacus") == DODECA_ERROR_UNKNOWN_BACKEND);
    CHECK(dodeca_curve_init(&curve, NULL, NULL) == DODECA_ERROR_NULL);
    CHECK(dodeca_backend_at("bn128", 0) == dodeca_backend_at("alt_bn128", 0));
    CHECK(dodeca_backend_at("bls12-381", 0) == dodeca_backend_at("bls12_381", 0));
    CHECK(dodeca_curve_init(NULL, name, NULL) == DODECA_ERROR_NULL);
    CHECK(memcmp(&curve, &untouched, sizeof curve) == 0);
    CHECK(dodeca_backend_at("bn255", 0) == NULL && dodeca_backend_at(NULL, 0) == NULL);

    dodeca_info info = {0};
    CHECK(dodeca_curve_info(&untouched, &info) == DODECA_ERROR_BAD_OBJECT);
    CHECK(dodeca_curve_info(NULL, &info) == DODECA_ERROR_NULL && info.curve == NULL);
    curve = curve_named(name, NULL);
    CHECK(dodeca_curve_info(&curve, NULL) == DODECA_ERROR_NULL);
    OK(dodeca_curve_info(&curve, &info));
    CHECK(strcmp(info.backend, dodeca_backend_at(name, 0)) == 0);
}

#define REFUSED(op, x, status) CHECK_FOR(op, (op)->run(&(x)) == (status) && is_untouched((x).out))

static void test_bad_curve_and_output(const operation* op, const subject* s) {
    const arguments good = arguments_for(op, s);
    const dodeca_curve zeroed = {{0}};
    arguments x = good;
    x.curve = NULL;
    REFUSED(op, x, DODECA_ERROR_NULL);
    x.curve = &zeroed;
    REFUSED(op, x, DODECA_ERROR_BAD_OBJECT);

    x = good;
    if (is_encoding(op->out)) {
        --x.out.size;
        REFUSED(op, x, DODECA_ERROR_SHORT_BUFFER);
        x.out.size = 0;
        REFUSED(op, x, DODECA_ERROR_SHORT_BUFFER);
        CHECK_FOR(op, is_untouched(good.out));
    }
    x.out = (buffer){NULL, good.out.size};
    CHECK_FOR(op, op->run(&x) == DODECA_ERROR_NULL);
    free(good.out.data);
}

/* `defaults` has a subject for each curve. */
static void test_bad_input(const operation* op, int n, const subject* s, const subject* defaults) {
    const kind expected = op->in[n];
    arguments x = arguments_for(op, s);
    const buffer good = x.in[n];
    x.in[n].data = NULL;
    REFUSED(op, x, DODECA_ERROR_NULL);

    if (is_encoding(expected)) {
        x.in[n].size = 0;
        REFUSED(op, x, DODECA_ERROR_LENGTH);
        x.in[n] = copy_of((buffer){good.data, good.size - 1});
        REFUSED(op, x, DODECA_ERROR_LENGTH);
        free(x.in[n].data);
        x.in[n] = copy_of(good);
        x.in[n].data[good.size - 1] ^= 1U;
        if (expected <= gt_bytes) { /* Another x may well have a y. */
            REFUSED(
                op, x,
                expected == gt_bytes ? DODECA_ERROR_NOT_IN_SUBGROUP : DODECA_ERROR_NOT_ON_CURVE);
        }
        free(x.in[n].data);
    } else if (is_object(expected)) {
        x.in[n] = copy_of(good);
        memset(x.in[n].data, 0, good.size);
        REFUSED(op, x, DODECA_ERROR_BAD_OBJECT);
        free(x.in[n].data);
        for (kind other = g1; is_object(other); ++other) {
            x.in[n] = s->samples[0][other];
            if (other != expected) REFUSED(op, x, DODECA_ERROR_BAD_OBJECT);
        }
        for (size_t c = 0; dodeca_curve_at(c); ++c) {
            if (strcmp(defaults[c].info.curve, s->info.curve) == 0) continue;
            x.in[n] = defaults[c].samples[0][expected];
            REFUSED(op, x, DODECA_ERROR_MIXED_CURVES);
        }
    }
    free(x.out.data);
}

/* The output lies on the inputs from `first` to `last`, even if it has another type. It must be
 * `expected`, and the bytes beyond it must stay. */
static void test_overlap(const operation* op, const subject* s, int first, int last,
                         buffer expected) {
    arguments x = arguments_for(op, s);
    const buffer input = x.in[first];
    const buffer both = new_buffer(input.size > x.out.size ? input.size : x.out.size);
    memcpy(both.data, input.data, input.size);
    const buffer after = copy_of(both);
    memcpy(after.data, expected.data, expected.size);

    free(x.out.data);
    x.out = both;
    x.in[first].data = x.in[last].data = both.data;
    CHECK_FOR(op, op->run(&x) == DODECA_OK && are_same(both, after));
    free(both.data);
    free(after.data);
}

static void test_aliasing(const operation* op, const subject* s, buffer expected) {
    if (op->is_long || op->out == few_values) return; /* No input of a batch is in GT. */
    for (int n = 0; n < 2 && op->in[n] != nothing; ++n) test_overlap(op, s, n, n, expected);
    if (op->in[0] == nothing || op->in[0] != op->in[1]) return;

    arguments twice = arguments_for(op, s);
    twice.in[1] = copy_of(twice.in[0]);
    CHECK_FOR(op, op->run(&twice) == DODECA_OK);
    test_overlap(op, s, 0, 1, twice.out);
    free(twice.in[1].data);
    free(twice.out.data);
}

static void test_preparing_in_place(const subject* s) {
    const buffer copy = copy_of(s->samples[0][prepared]);
    dodeca_g2_prepared* q = (void*)copy.data;
    memcpy(&q->point, s->samples[1][g2].data, sizeof q->point);
    OK(dodeca_g2_prepare(&s->curve, q, &q->point));
    CHECK(are_same(copy, s->samples[1][prepared]));
    free(copy.data);
}

/* Scalars of any length are taken modulo r: r*256^k + 1 is 1, and the empty scalar is 0. */
static void test_long_scalars(const subject* s) {
    const dodeca_g1* p = (const void*)s->samples[0][g1].data;
    uint8_t k[3 * DODECA_MAX_FIELD_BYTES] = {0};
    dodeca_g1 out;
    dodeca_g1 infinity;
    memcpy(k, s->info.order, s->info.order_bytes);
    k[sizeof k - 1] = 1;
    OK(dodeca_g1_mul(&s->curve, &out, p, k, sizeof k));
    CHECK(memcmp(&out, p, sizeof out) == 0);
    OK(dodeca_g1_identity(&s->curve, &infinity));
    OK(dodeca_g1_mul(&s->curve, &out, p, NULL, 0));
    CHECK(memcmp(&out, &infinity, sizeof out) == 0);
    OK(dodeca_g1_mul(&s->curve, &out, p, k, s->info.order_bytes));
    CHECK(memcmp(&out, &infinity, sizeof out) == 0);
}

static void test_odd_lists(const subject* s) {
    const dodeca_curve* c = &s->curve;
    const buffer* x = s->samples[0];
    const dodeca_pair_input both = {(void*)x[g1].data, (void*)x[g2].data, (void*)x[prepared].data};
    const dodeca_pair_input good = {both.p, both.q, NULL};
    const buffer out = new_buffer(sizeof(dodeca_gt));
    void* result = out.data;
    for (int is_null = 0; is_null < 2; ++is_null) {
        const dodeca_pair_input* pairs = is_null ? NULL : &both;
        const dodeca_status status = is_null ? DODECA_ERROR_NULL : DODECA_ERROR_BAD_OBJECT;
        CHECK(dodeca_pair_batch(c, result, pairs, 1, 1) == status);
        CHECK(dodeca_pair_product(c, result, pairs, 1) == status);
        CHECK(dodeca_pairing_check(c, result, pairs, 1) == status);
    }
    CHECK(dodeca_pair_batch(c, result, &good, 1, 0) == DODECA_ERROR_THREADS);
    CHECK(dodeca_pair_batch(c, result, &good, 1, -1) == DODECA_ERROR_THREADS);
    OK(dodeca_pair_batch(c, result, NULL, 0, 1));
    OK(dodeca_pair_batch(c, NULL, NULL, 0, 8));
    CHECK(is_untouched(out));

    dodeca_gt one;
    int holds = 0;
    OK(dodeca_gt_identity(c, &one));
    OK(dodeca_pair_product(c, result, NULL, 0));
    OK(dodeca_pairing_check(c, &holds, NULL, 0));
    CHECK(memcmp(result, &one, sizeof one) == 0 && holds == 1);
    free(out.data);
}

static void test_empty_texts(const subject* s) {
    const uint8_t tag = 't';
    const buffer out = new_buffer(sizeof(dodeca_g2));
    void* result = out.data;
    CHECK(dodeca_hash_to_g1(&s->curve, result, &tag, 1, &tag, 0) == DODECA_ERROR_EMPTY_TAG);
    CHECK(dodeca_hash_to_g2(&s->curve, result, &tag, 1, NULL, 0) == DODECA_ERROR_EMPTY_TAG);
    CHECK(is_untouched(out));

    dodeca_g1 expected;
    OK(dodeca_hash_to_g1(&s->curve, &expected, &tag, 0, &tag, 1));
    OK(dodeca_hash_to_g1(&s->curve, result, NULL, 0, &tag, 1));
    CHECK(memcmp(result, &expected, sizeof expected) == 0);
    free(out.data);
}

static void test_unknown_choices(const subject* s) {
    const buffer out = new_buffer(sizeof(dodeca_message));
    void* result = out.data;
    const buffer* x = s->samples[0];
    // NOLINTBEGIN(clang-analyzer-optin.core.EnumCastOutOfRange): that is what is tested.
    CHECK(dodeca_message_init_with(result, (dodeca_hash)2) == DODECA_ERROR_UNKNOWN_HASH);
    CHECK(dodeca_digest_init(result, (dodeca_hash)-1) == DODECA_ERROR_UNKNOWN_HASH);
    CHECK(dodeca_g1_encode_as(&s->curve, result, out.size, (void*)x[g1].data, (dodeca_format)6) ==
          DODECA_ERROR_UNKNOWN_FORMAT);
    // NOLINTEND(clang-analyzer-optin.core.EnumCastOutOfRange)
    CHECK(dodeca_g1_multi_mul_vartime(&s->curve, result, NULL, 0, NULL, 0, 0, NULL, 0) ==
          DODECA_ERROR_THREADS);
    CHECK(dodeca_g2_multi_mul_vartime_scratch(&s->curve, SIZE_MAX / 2, 1) == SIZE_MAX);
    CHECK(dodeca_g2_multiples_scratch(&s->curve, SIZE_MAX / 2) == SIZE_MAX);

    dodeca_message message;
    OK(dodeca_message_init(&message));
    CHECK(dodeca_digest_finish(result, out.size, &message) == DODECA_ERROR_BAD_OBJECT);
    OK(dodeca_digest_init(&message, DODECA_HASH_SHA256));
    CHECK(dodeca_message_to_g1(&s->curve, result, &message, x[text].data, 1) ==
          DODECA_ERROR_BAD_OBJECT);
    CHECK(is_untouched(out));
    free(out.data);
}

/* Zcash's flags take three bits above p. */
static void test_room_for_flags(const subject* s) {
    uint8_t p[DODECA_MAX_FIELD_BYTES];
    OK(dodeca_field_modulus(&s->curve, p, sizeof p));
    const bool has_room = p[0] < 0x20;
    const dodeca_status expected = has_room ? DODECA_OK : DODECA_ERROR_NO_ROOM_FOR_FLAGS;
    const buffer point = s->samples[0][g2];
    const buffer bytes = new_buffer(s->info.g2_bytes);
    const buffer again = new_buffer(point.size);
    CHECK(dodeca_g2_encode_as(&s->curve, bytes.data, bytes.size, (void*)point.data,
                              DODECA_FORMAT_ZCASH) == expected);
    CHECK(dodeca_g2_decode_as(&s->curve, (void*)again.data, bytes.data, bytes.size,
                              DODECA_FORMAT_ZCASH) == expected);
    CHECK(has_room ? are_same(again, point) : is_untouched(bytes) && is_untouched(again));
    free(bytes.data);
    free(again.data);
}

/* Scratch for a list serves any shorter one, and a table of multiples leaves nothing in it. */
static void test_scratch(const subject* s) {
    for (size_t count = 1, before = 0; count < 5000; ++count) {
        const size_t size = dodeca_g1_multi_mul_vartime_scratch(&s->curve, count, 3);
        CHECK(size >= before);
        before = size;
    }
    const buffer* x = s->samples[0];
    const buffer scratch = new_buffer(dodeca_g1_multiples_scratch(&s->curve, many));
    dodeca_g1 out[many];
    OK(dodeca_g1_multiples(&s->curve, out, (void*)x[g1].data, many, x[text].data, 9, scratch.data,
                           scratch.size));
    CHECK(scratch.data[0] == 0 && memcmp(scratch.data, scratch.data + 1, scratch.size - 1) == 0);
    free(scratch.data);
}

static void* run_all(void* s) { return new_results(s); }

/* A frame cannot jump over so large a guard. */
static buffer* results_on_a_small_stack(subject* s) {
    pthread_attr_t attributes;
    pthread_t thread;
    void* results = NULL;
    CHECK(pthread_attr_init(&attributes) == 0);
    CHECK(pthread_attr_setstacksize(&attributes, (size_t)STACK_KIB * 1024) == 0);
    CHECK(pthread_attr_setguardsize(&attributes, (size_t)1024 * 1024) == 0);
    CHECK(pthread_create(&thread, &attributes, run_all, s) == 0);
    CHECK(pthread_join(thread, &results) == 0 && pthread_attr_destroy(&attributes) == 0);
    return results;
}

typedef struct {
    int rounding, raised, traps;
    bool flushes;
} environment;

static const environment environments[] = {
    {FE_UPWARD, 0, FE_ALL_EXCEPT, true},
    {FE_DOWNWARD, FE_ALL_EXCEPT, 0, false},
    {FE_TOWARDZERO, FE_DIVBYZERO, FE_INEXACT, false},
    {FE_TONEAREST, 0, 0, true},
};

static void enter(const environment* e) {
    CHECK(fesetround(e->rounding) == 0);
    CHECK(feclearexcept(FE_ALL_EXCEPT) == 0 && feraiseexcept(e->raised) == 0);
    (void)feenableexcept(e->traps); /* Not every CPU can trap. */
#if defined(__x86_64__)             /* tests/arm/arm_test.c does this for ARM. */
    if (e->flushes) _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
#endif
}

static void test_environment(const operation* op, const subject* s, const environment* e,
                             buffer expected) {
    fenv_t states[2];
    memset(states, 0, sizeof states);
    enter(e);
    CHECK(fegetenv(&states[0]) == 0);
    const buffer result = result_of(op, s);
    CHECK(fegetenv(&states[1]) == 0 && fesetenv(FE_DFL_ENV) == 0);
    CHECK_FOR(op, are_same(result, expected));
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): both were zeroed. */
    CHECK_FOR(op, memcmp(&states[0], &states[1], sizeof *states) == 0);
    free(result.data);
}

static void test_operation(const operation* op, const subject* s, const subject* defaults,
                           buffer expected) {
    test_bad_curve_and_output(op, s);
    for (int n = 0; n < 2 && op->in[n] != nothing; ++n) test_bad_input(op, n, s, defaults);
    test_aliasing(op, s, expected);
    const size_t count = op->is_long ? 1 : sizeof environments / sizeof *environments;
    for (size_t k = 0; k < count; ++k) test_environment(op, s, &environments[k], expected);
}

static void test_backend(dodeca_curve curve, const subject* defaults, const buffer* expected) {
    subject s = new_subject(curve, seed);
    printf("%s %s\n", s.info.curve, s.info.backend);
    buffer* results = results_on_a_small_stack(&s);
    for (size_t k = 0; k < operation_count(&s); ++k) {
        CHECK_FOR(&operations[k], are_same(results[k], expected[k]));
        test_operation(&operations[k], &s, defaults, expected[k]);
    }
    test_preparing_in_place(&s);
    test_long_scalars(&s);
    test_odd_lists(&s);
    test_empty_texts(&s);
    test_unknown_choices(&s);
    test_room_for_flags(&s);
    test_scratch(&s);
    free_results(results);
    free_subject(&s);
}

int main(int argc, char** argv) {
    static subject defaults[most_curves];
    for (size_t c = 0; dodeca_curve_at(c); ++c) {
        CHECK(c < most_curves);
        defaults[c] = new_subject(curve_named(dodeca_curve_at(c), NULL), seed);
    }
    test_names();
    for (size_t c = 0; dodeca_curve_at(c); ++c) {
        const char* name = dodeca_curve_at(c);
        if (argc > 1 && strcmp(name, argv[1]) != 0) continue;
        buffer* expected = results_on_a_small_stack(&defaults[c]);
        for (size_t b = 0; dodeca_backend_at(name, b); ++b) {
            test_backend(curve_named(name, dodeca_backend_at(name, b)), defaults, expected);
        }
        free_results(expected);
    }
    return EXIT_SUCCESS;
}
