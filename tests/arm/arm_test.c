/* dodeca-arm-test [CURVE]
 *
 * Goes once through the arithmetic of each backend that runs here, on a 256 KiB stack and with a
 * changed control register. Prints the curve, the backend, and the hashes of "abc" to G1 and G2
 * under the tag "arm". */
#include <pthread.h>
#include <stdint.h>
#include <string.h>

#include "../c/check.h"

/* The control bits and the flags: FPCR and FPSR on AArch64, and FPSCR on ARMv7. */
#if defined(__aarch64__)
static uint64_t get_state(void) {
    uint64_t control;
    uint64_t flags;
    __asm__ volatile("mrs %0, fpcr\n\tmrs %1, fpsr" : "=r"(control), "=r"(flags) : : "memory");
    return flags << 32 | control;
}
static void set_state(uint64_t x) {
    __asm__ volatile("msr fpcr, %0\n\tmsr fpsr, %1"
                     :
                     : "r"(x & UINT32_MAX), "r"(x >> 32)
                     : "memory");
}
static const char* const foreign[] = {"rns-avx2", "float-avx2",  "float-sse2",
                                      "mont-adx", "mont-neon32", "mont-arm32"};
#else
static uint64_t get_state(void) {
    uint32_t x;
    __asm__ volatile("vmrs %0, fpscr" : "=r"(x) : : "memory");
    return x;
}
static void set_state(uint64_t x) {
    __asm__ volatile("vmsr fpscr, %0" : : "r"((uint32_t)x) : "memory");
}
static const char* const foreign[] = {"float-avx2", "float-sse2", "rns-neon", "float-neon",
                                      "mont-arm64"};
#endif

/* Two of these have no function in fenv.h. */
enum { toward_zero = 3 << 22, flush_to_zero = 1 << 24, default_nan = 1 << 25 };

#define SAME(a, b) CHECK(memcmp(&(a), &(b), sizeof(a)) == 0)

static void print_hex(const uint8_t* bytes, size_t length) {
    putchar(' ');
    for (size_t k = 0; k < length; ++k) printf("%02x", bytes[k]);
}

static void hash(const dodeca_curve* c, dodeca_g1* p, dodeca_g2* q) {
    const uint8_t* message = (const uint8_t*)"abc";
    const uint8_t* tag = (const uint8_t*)"arm";
    uint8_t bytes[DODECA_MAX_G2_BYTES];
    dodeca_info info;
    OK(dodeca_curve_info(c, &info));
    printf("%s %s", info.curve, info.backend);
    OK(dodeca_hash_to_g1(c, p, message, 3, tag, 3));
    OK(dodeca_g1_encode(c, bytes, sizeof bytes, p));
    print_hex(bytes, info.g1_bytes);
    OK(dodeca_hash_to_g2(c, q, message, 3, tag, 3));
    OK(dodeca_g2_encode(c, bytes, sizeof bytes, q));
    print_hex(bytes, info.g2_bytes);
    putchar('\n');
}

static void test_encodings(const dodeca_curve* c, dodeca_g1 p, dodeca_g2 q, dodeca_gt e) {
    uint8_t bytes[DODECA_MAX_GT_BYTES];
    dodeca_info info;
    dodeca_g1 p_again;
    dodeca_g2 q_again;
    dodeca_gt e_again;
    OK(dodeca_curve_info(c, &info));
    OK(dodeca_g1_compress(c, bytes, sizeof bytes, &p));
    OK(dodeca_g1_decode(c, &p_again, bytes, info.g1_compressed_bytes));
    SAME(p, p_again);
    OK(dodeca_g2_compress(c, bytes, sizeof bytes, &q));
    OK(dodeca_g2_decode(c, &q_again, bytes, info.g2_compressed_bytes));
    SAME(q, q_again);
    OK(dodeca_gt_encode(c, bytes, sizeof bytes, &e));
    OK(dodeca_gt_decode(c, &e_again, bytes, info.gt_bytes));
    SAME(e, e_again);
}

/* Each group splits k in its own way, and e(kP, Q) = e(P, kQ) = e^k. */
static void test_bilinearity(const dodeca_curve* c, dodeca_g1 p, dodeca_g2 q, dodeca_gt e) {
    static dodeca_g2_prepared prepared;
    uint8_t k[DODECA_MAX_FIELD_BYTES + 1];
    dodeca_g1 kp;
    dodeca_g2 kq;
    dodeca_gt power;
    for (size_t n = 0; n < sizeof k; ++n) k[n] = 0xff;
    OK(dodeca_g1_mul(c, &kp, &p, k, sizeof k));
    OK(dodeca_g2_mul(c, &kq, &q, k, sizeof k));
    OK(dodeca_gt_pow(c, &power, &e, k, sizeof k));
    CHECK(memcmp(&power, &e, sizeof e) != 0);
    OK(dodeca_g2_prepare(c, &prepared, &kq));

    const dodeca_pair_input pairs[] = {{&kp, &q, NULL}, {&p, NULL, &prepared}};
    dodeca_gt values[2];
    OK(dodeca_pair_batch(c, values, pairs, 2, 2));
    SAME(values[0], power);
    SAME(values[1], power);

    int holds = 0;
    OK(dodeca_g1_neg(c, &kp, &kp));
    OK(dodeca_pairing_check(c, &holds, pairs, 2));
    CHECK(holds == 1);
}

static void* test_backend(void* curve) {
    const uint64_t strange = toward_zero | flush_to_zero | default_nan;
    dodeca_g1 p;
    dodeca_g2 q;
    dodeca_gt e;
    hash(curve, &p, &q);
    OK(dodeca_pair(curve, &e, &p, &q));

    set_state(strange);
    test_encodings(curve, p, q, e);
    test_bilinearity(curve, p, q, e);
    CHECK(get_state() == strange);
    return NULL;
}

static void test_on_a_small_stack(dodeca_curve* curve) {
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK(pthread_attr_init(&attributes) == 0);
    CHECK(pthread_attr_setstacksize(&attributes, (size_t)256 * 1024) == 0);
    CHECK(pthread_attr_setguardsize(&attributes, (size_t)1024 * 1024) == 0);
    CHECK(pthread_create(&thread, &attributes, test_backend, curve) == 0);
    CHECK(pthread_join(thread, NULL) == 0 && pthread_attr_destroy(&attributes) == 0);
}

static void test_curve(const char* name) {
    dodeca_curve curve;
    for (size_t k = 0; k < sizeof foreign / sizeof *foreign; ++k) {
        CHECK(dodeca_curve_init(&curve, name, foreign[k]) == DODECA_ERROR_BACKEND_UNAVAILABLE);
    }
    for (size_t b = 0; dodeca_backend_at(name, b); ++b) {
        OK(dodeca_curve_init(&curve, name, dodeca_backend_at(name, b)));
        test_on_a_small_stack(&curve);
    }
}

int main(int argc, char** argv) {
    if (argc > 1) {
        test_curve(argv[1]);
    } else {
        for (size_t c = 0; dodeca_curve_at(c); ++c) test_curve(dodeca_curve_at(c));
    }
    return EXIT_SUCCESS;
}
