/* valgrind dodeca-leak-test clean|branch|address WORD WORD WORD WORD
 *
 * Runs every operation on inputs that Memcheck takes for undefined, so that it reports any branch
 * or address that depends on them. `branch` and `address` plant such a leak instead.
 *
 * The words are a handle from dodeca-curve-init, run outside Valgrind: inside, CPUID denies ADX
 * although its instructions work. The program is linked with --wrap=dodeca_declassify. */
#include <string.h>
#include <valgrind/memcheck.h>

#include "operations.h"

static int verdicts;

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker chooses the name. */
uint64_t __wrap_dodeca_declassify(uint64_t bits) {
    VALGRIND_MAKE_MEM_DEFINED(&bits, sizeof bits);
    CHECK(bits == 0 || bits == UINT64_MAX);
    ++verdicts;
    return bits;
}

/* All is secret but the tags. */
static void hide_samples(const subject* s) {
    for (int n = 0; n < 2; ++n) {
        for (kind k = g1; k < verdict; ++k) {
            const buffer b = s->samples[n][k];
            const size_t tag = is_object(k) ? sizeof(uint64_t) : 0;
            VALGRIND_MAKE_MEM_UNDEFINED(b.data + tag, b.size - tag);
        }
    }
}

static bool has_secrets(buffer b) {
    const buffer undefined = new_buffer(b.size);
    CHECK(VALGRIND_GET_VBITS(b.data, undefined.data, b.size) == 1);
    uint8_t any = 0;
    for (size_t k = 0; k < b.size; ++k) any |= undefined.data[k];
    free(undefined.data);
    return any != 0;
}

static void test_operation(const operation* op, const subject* s) {
    verdicts = 0;
    const buffer result = result_of(op, s);
    /* Memcheck has followed the secrets to the end, and only a decoder has revealed anything,
     * or a signer that its secret is not 0. */
    CHECK_FOR(op, has_secrets(result) == (op->in[0] != nothing));
    const kind first = op->in[0];
    const bool has_secret_key = strncmp(op->name, "bls_", 4) == 0 && first != g2;
    CHECK_FOR(op, (verdicts > 0) == (has_secret_key || is_encoding(first) || is_call_data(first) ||
                                     first == encoded_pairs));
    free(result.data);
}

/* Four pairs, plain and then prepared: a proof of Groth16 takes as many. */
static void test_four_pairs(const subject* s) {
    for (int is_prepared = 0; is_prepared < 2; ++is_prepared) {
        dodeca_pair_input pairs[4];
        for (int k = 0; k < 4; ++k) {
            const buffer* samples = s->samples[k % 2];
            pairs[k] = (dodeca_pair_input){(void*)samples[g1].data,
                                           is_prepared ? NULL : (void*)samples[g2].data,
                                           is_prepared ? (void*)samples[prepared].data : NULL};
        }
        const buffer result = new_buffer(sizeof(dodeca_gt));
        OK(dodeca_pair_product(&s->curve, (void*)result.data, pairs, 4));
        CHECK(has_secrets(result));
        free(result.data);
    }
}

/* The leak is of a pairing's value, so the secret has to pass through the backend first. */
static void plant(const char* leak, const subject* s) {
    static volatile uint8_t table[256];
    dodeca_gt e;
    OK(dodeca_pair(&s->curve, &e, (void*)s->samples[0][g1].data, (void*)s->samples[0][g2].data));
    const uint8_t secret = (uint8_t)e.limbs[0][0];
    if (strcmp(leak, "address") == 0) {
        table[0] = table[secret];
    } else if (secret & 1U) {
        table[0] = 1;
    }
}

int main(int argc, char** argv) {
    CHECK(argc == 6 && RUNNING_ON_VALGRIND);
    dodeca_curve curve;
    for (int k = 0; k < 4; ++k) curve.opaque[k] = (uint32_t)strtoul(argv[2 + k], NULL, 10);
    subject s = new_subject(curve, 4);
    hide_samples(&s);
    if (strcmp(argv[1], "clean") == 0) {
        /* Long lists are slow here. They run only where they reach further tables, those for
         * batches, which the last word of the handle names. */
        const bool has_batches = curve.opaque[3] != UINT32_MAX;
        for (size_t k = 0; k < operation_count(&s); ++k) {
            if (is_vartime(&operations[k])) continue;
            if (has_batches || !operations[k].is_long) test_operation(&operations[k], &s);
        }
        test_four_pairs(&s);
    } else {
        plant(argv[1], &s);
    }
    printf("%s %s\n", s.info.curve, s.info.backend);
    free_subject(&s);
    return EXIT_SUCCESS;
}
