/* dodeca-dit-test
 *
 * Watches ARM's DIT bit through every operation, on a CPU that has it. The linker's --wrap lets it
 * look in the middle of a decoder, and at the end of the work on each thread. */
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/auxv.h>

#include "../c/operations.h"

static bool get_dit(void) {
    uint64_t state;
    __asm__ volatile("mrs %0, s3_3_c4_c2_5" : "=r"(state));
    return state != 0;
}

static void set_dit(bool on) {
    __asm__ volatile("msr s3_3_c4_c2_5, %0" : : "r"((uint64_t)on << 24) : "memory");
}

static atomic_int seen[2]; /* How often the bit was clear, and set. */
static atomic_int threads;

/* NOLINTBEGIN(*-reserved-identifier, *-internal-linkage): the linker chooses the names. */
uint64_t __wrap_dodeca_declassify(uint64_t bits) {
    ++seen[get_dit()];
    return bits;
}

/* dodeca::api::wipe_stack */
void __wrap__ZN6dodeca3api10wipe_stackEm(size_t bytes) {
    (void)bytes;
    ++seen[get_dit()];
}

/* QEMU 7.2 has the bit, and leaves it out of its word on the CPU. This adds it as Linux does. */
unsigned long __real_getauxval(unsigned long);
unsigned long __wrap_getauxval(unsigned long type) {
    const unsigned long value = __real_getauxval(type);
    if (type != AT_HWCAP || (value & HWCAP_CPUID) == 0) return value;
    uint64_t features;
    __asm__ volatile("mrs %0, id_aa64pfr0_el1" : "=r"(features));
    return (features >> 48 & 0xf) != 0 ? value | HWCAP_DIT : value;
}

/* On Linux a new thread inherits the bit, which the library must not rely on. */
int __real_pthread_create(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*);
int __wrap_pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                          void* (*start)(void*), void* argument) {
    const bool was_set = get_dit();
    set_dit(false);
    const int error = __real_pthread_create(thread, attributes, start, argument);
    set_dit(was_set);
    ++threads;
    return error;
}
/* NOLINTEND(*-reserved-identifier, *-internal-linkage) */

/* One signs before it verifies, and the other reaches ecpairing, which takes constant time. */
static bool has_both_kinds(const operation* op) {
    return (bool)(strcmp(op->name, "bls_verify_vartime") == 0 ||
                  strcmp(op->name, "precompiles_vartime") == 0);
}

static void test_operation(const operation* op, const subject* s, bool callers) {
    seen[false] = seen[true] = 0;
    set_dit(callers);
    free(result_of(op, s).data);
    CHECK_FOR(op, get_dit() == callers);
    if (has_both_kinds(op)) {
        CHECK_FOR(op, seen[true] > 0);
    } else if (is_vartime(op)) {
        CHECK_FOR(op, callers || seen[true] == 0);
    } else if (op->in[0] != nothing) {
        CHECK_FOR(op, seen[true] > 0 && seen[false] == 0);
    }
}

static void test_a_refusal(const subject* s) {
    const uint8_t bytes[DODECA_MAX_G1_BYTES] = {1};
    dodeca_g1 p;
    set_dit(false);
    CHECK(dodeca_g1_decode(&s->curve, &p, bytes, s->info.g1_bytes) != DODECA_OK);
    CHECK(!get_dit());
}

int main(void) {
    if ((getauxval(AT_HWCAP) & HWCAP_DIT) == 0) {
        puts("this CPU has no DIT");
        return EXIT_SUCCESS;
    }
    /* The guard is the same for all backends, and this one is in every build. */
    const char* name = dodeca_backend_at("alt_bn128", 0) ? "alt_bn128" : dodeca_curve_at(0);
    subject s = new_subject(curve_named(name, "mont-portable"), 1);
    for (size_t k = 0; k < operation_count(&s); ++k) {
        test_operation(&operations[k], &s, false);
        if (!operations[k].is_long) test_operation(&operations[k], &s, true);
    }
    test_a_refusal(&s);
    CHECK(threads > 0);
    printf("%zu operations keep to DIT\n", operation_count(&s));
    free_subject(&s);
    return EXIT_SUCCESS;
}
