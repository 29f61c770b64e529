/* What the API promises on ARM alone. Prints each curve and backend that runs here. */
#include <stdint.h>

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
static const char* const foreign[] = {"float-avx2", "float-sse2", "mont-adx", "mont-neon32"};
#else
static uint64_t get_state(void) {
    uint32_t x;
    __asm__ volatile("vmrs %0, fpscr" : "=r"(x) : : "memory");
    return x;
}
static void set_state(uint64_t x) {
    __asm__ volatile("vmsr fpscr, %0" : : "r"((uint32_t)x) : "memory");
}
static const char* const foreign[] = {"float-avx2", "float-sse2", "float-neon", "mont-arm64"};
#endif

/* Two of these have no function in fenv.h. */
enum { toward_zero = 3 << 22, flush_to_zero = 1 << 24, default_nan = 1 << 25 };

static void test_control_register(const dodeca_curve* curve) {
    const uint64_t strange = toward_zero | flush_to_zero | default_nan;
    dodeca_g1 p;
    dodeca_g2 q;
    dodeca_gt expected;
    dodeca_gt e;
    OK(dodeca_g1_generator(curve, &p));
    OK(dodeca_g2_generator(curve, &q));
    OK(dodeca_pair(curve, &expected, &p, &q));

    set_state(strange);
    OK(dodeca_pair(curve, &e, &p, &q));
    CHECK(get_state() == strange);
    set_state(0);

    int equal = 0;
    OK(dodeca_gt_equal(curve, &equal, &e, &expected));
    CHECK(equal == 1);
}

int main(void) {
    for (size_t c = 0; dodeca_curve_at(c); ++c) {
        const char* name = dodeca_curve_at(c);
        dodeca_curve curve;
        for (size_t k = 0; k < sizeof foreign / sizeof *foreign; ++k) {
            CHECK(dodeca_curve_init(&curve, name, foreign[k]) == DODECA_ERROR_BACKEND_UNAVAILABLE);
        }
        for (size_t b = 0; dodeca_backend_at(name, b); ++b) {
            OK(dodeca_curve_init(&curve, name, dodeca_backend_at(name, b)));
            test_control_register(&curve);
            printf("%s %s\n", name, dodeca_backend_at(name, b));
        }
    }
    return EXIT_SUCCESS;
}
