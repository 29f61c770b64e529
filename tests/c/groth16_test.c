/* Groth16's verifier, on real provers' files. Prints each curve and backend that it has tested.
 * It is linked with --wrap=getentropy. */
#include <string.h>

#include "provers.h"

enum { key_part = DODECA_GROTH16_KEY, proof_part, inputs_part };
enum { word = DODECA_GROTH16_INPUT_BYTES };

static bool system_is_dry;
static dodeca_groth16_fault fault;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
int __real_getentropy(void* out, size_t size);
int __wrap_getentropy(void* out, size_t size) {
    return system_is_dry ? -1 : __real_getentropy(out, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static bool says(const char* words) { return strstr(fault.message, words) != NULL; }
static bool is(const char* text, const char* expected) {
    return text != NULL && strcmp(text, expected) == 0;
}

typedef struct {
    dodeca_curve curve;
    dodeca_info info;
    buffer files[3], plain[3];
    dodeca_groth16_key* key;
    dodeca_groth16_claim claim;
} example;

static example new_example(const triple* t, const char* backend) {
    example x = {.curve = curve_named(t->curve, backend)};
    OK(dodeca_curve_info(&x.curve, &x.info));
    for (int part = 0; part < 3; ++part) {
        x.files[part] = load(t->names[part]);
        x.plain[part] = plain_form(&x.curve, part, x.files[part], &fault);
        check_at(fault.status == DODECA_OK, __FILE__, __LINE__, t->names[part]);
    }
    x.key = new_key(backend != NULL ? &x.curve : NULL, x.files[key_part], 0, &fault);
    CHECK(x.key != NULL && is(fault.curve, t->curve));
    x.claim = claim_of(x.files[proof_part], x.plain[inputs_part]);
    return x;
}

static void free_example(example* x) {
    for (int part = 0; part < 3; ++part) {
        free(x->files[part].data);
        free(x->plain[part].data);
    }
    free(x->key);
}

static void add_order(const example* x, uint8_t* input) {
    unsigned carry = 0;
    for (size_t k = word; k-- > 0; carry >>= 8U) input[k] = carry += input[k] + x->info.order[k];
}

static void test_verdicts(const triple* t, const char* backend) {
    example x = new_example(t, backend);
    dodeca_groth16_info info;
    OK(dodeca_groth16_key_info(x.key, &info));
    CHECK(info.inputs == x.claim.input_count && info.commitments == t->commitments);
    CHECK(memcmp(&info.curve, &x.curve, sizeof x.curve) == 0);

    const buffer changed = copy_of(x.plain[inputs_part]);
    const buffer plus_r = copy_of(x.plain[inputs_part]);
    const buffer bad_b = copy_of(x.plain[proof_part]);
    changed.data[changed.size - 1] ^= 1U;
    add_order(&x, plus_r.data);
    bad_b.data[x.info.g1_bytes + x.info.g2_bytes - 1] ^= 1U;
    const dodeca_groth16_claim claims[] = {
        claim_of(x.files[proof_part], changed),
        x.claim,
        claim_of(x.files[proof_part], plus_r),
        claim_of(bad_b, x.plain[inputs_part]),
        claim_of(x.plain[proof_part], x.plain[inputs_part]),
        {x.claim.proof, x.claim.proof_length, NULL, 0},
        {NULL, 1, NULL, 0},
        claim_of(x.files[key_part], x.plain[inputs_part]),
    };
    const dodeca_status expected[] = {DODECA_ERROR_WRONG_PROOF,
                                      DODECA_OK,
                                      DODECA_ERROR_SCALAR_RANGE,
                                      DODECA_ERROR_NOT_ON_CURVE,
                                      DODECA_OK,
                                      DODECA_ERROR_INPUT_COUNT,
                                      DODECA_ERROR_NULL,
                                      DODECA_ERROR_OTHER_PART};
    enum { count = sizeof claims / sizeof *claims };
    dodeca_status verdicts[count];
    CHECK(verify_many(x.key, verdicts, claims, count, NULL) == DODECA_ERROR_WRONG_PROOF);
    for (size_t k = 0; k < count; ++k) {
        CHECK(verdicts[k] == expected[k] && verify(x.key, claims[k], &fault) == expected[k]);
    }
    free(changed.data);
    free(plus_r.data);
    free(bad_b.data);
    free_example(&x);
}

static void test_long_batch(const example* x) {
    enum { count = 260 };
    const buffer changed = copy_of(x->plain[inputs_part]);
    changed.data[word - 1] ^= 2U;
    dodeca_groth16_claim claims[count];
    dodeca_status verdicts[count];
    for (size_t k = 0; k < count; ++k) claims[k] = x->claim;
    OK(verify_many(x->key, verdicts, claims, count, NULL));
    claims[0].inputs = claims[124].inputs = claims[count - 1].inputs = changed.data;
    CHECK(verify_many(x->key, verdicts, claims, count, NULL) == DODECA_ERROR_WRONG_PROOF);
    for (size_t k = 0; k < count; ++k) {
        CHECK(verdicts[k] ==
              (claims[k].inputs == changed.data ? DODECA_ERROR_WRONG_PROOF : DODECA_OK));
    }
    CHECK(dodeca_groth16_scratch(x->key, 128) == dodeca_groth16_scratch(x->key, SIZE_MAX));
    OK(verify_many(x->key, NULL, NULL, 0, NULL));
    free(changed.data);
}

/* With C + G in one proof and C - G in another, equal weights would pass both. */
static void test_faults_that_cancel(const example* x) {
    const size_t size = x->info.g1_bytes;
    const buffer proofs[2] = {copy_of(x->plain[proof_part]), copy_of(x->plain[proof_part])};
    dodeca_groth16_claim claims[2];
    for (int k = 0; k < 2; ++k) {
        dodeca_g1 c;
        dodeca_g1 g;
        OK(dodeca_g1_generator(&x->curve, &g));
        OK(dodeca_g1_decode(&x->curve, &c, proofs[k].data + 3 * size, size));
        OK((k == 0 ? dodeca_g1_add : dodeca_g1_sub)(&x->curve, &c, &c, &g));
        OK(dodeca_g1_encode(&x->curve, proofs[k].data + 3 * size, size, &c));
        claims[k] = claim_of(proofs[k], x->plain[inputs_part]);
    }
    const uint8_t zeros[DODECA_GROTH16_SEED_BYTES] = {0};
    dodeca_status verdicts[2];
    CHECK(verify_many(x->key, verdicts, claims, 2, zeros) == DODECA_ERROR_WRONG_PROOF);
    CHECK(verdicts[0] == DODECA_ERROR_WRONG_PROOF && verdicts[1] == DODECA_ERROR_WRONG_PROOF);
    free(proofs[0].data);
    free(proofs[1].data);
}

static void test_without_randomness(const example* x) {
    const uint8_t seed[DODECA_GROTH16_SEED_BYTES] = {1};
    dodeca_status verdict = DODECA_OK;
    dodeca_scalar scalar = {0};
    system_is_dry = true;
    CHECK(verify_many(x->key, &verdict, &x->claim, 1, NULL) == DODECA_ERROR_NO_RANDOMNESS);
    CHECK(verdict == DODECA_ERROR_NO_RANDOMNESS);
    CHECK(dodeca_scalar_random(&x->curve, &scalar) == DODECA_ERROR_NO_RANDOMNESS &&
          scalar.tag == 0);
    OK(verify_many(x->key, &verdict, &x->claim, 1, seed));
    OK(verdict);
    system_is_dry = false;
}

static void test_memory(const example* x) {
    const buffer file = x->files[key_part];
    const size_t size = dodeca_groth16_key_size(file.data, file.size, 0);
    const size_t least = dodeca_groth16_key_size(file.data, file.size, DODECA_GROTH16_NO_TABLES);
    CHECK(least < size && size - least <= DODECA_GROTH16_MAX_TABLE_BYTES);

    const buffer moved = copy_of((buffer){(uint8_t*)x->key, size});
    dodeca_groth16_key* key = (void*)moved.data;
    OK(verify(key, x->claim, &fault));
    const size_t too_little[] = {size - 1, least - 1, 8};
    for (size_t k = 0; k < 3; ++k) {
        memcpy(key, x->key, size);
        CHECK(dodeca_groth16_key_init_vartime(NULL, key, too_little[k], file.data, file.size, 0,
                                              NULL) == DODECA_ERROR_SHORT_BUFFER);
        CHECK(verify(key, x->claim, &fault) == DODECA_ERROR_BAD_OBJECT);
        CHECK(memcmp(moved.data + too_little[k], (uint8_t*)x->key + too_little[k],
                     size - too_little[k]) == 0);
    }
    CHECK(dodeca_groth16_key_init_vartime(NULL, (void*)(moved.data + 4), size - 4, file.data,
                                          file.size, 0, NULL) == DODECA_ERROR_BAD_OBJECT);
    CHECK(new_key(NULL, file, 4, &fault) == NULL && fault.status == DODECA_ERROR_UNKNOWN_OPTION);

    dodeca_status verdict = DODECA_OK;
    const size_t scratch = dodeca_groth16_scratch(x->key, 1);
    CHECK(dodeca_groth16_verify(x->key, &x->claim, key, scratch - 1, NULL) ==
          DODECA_ERROR_SHORT_BUFFER);
    CHECK(dodeca_groth16_verify(x->key, &x->claim, NULL, scratch, NULL) == DODECA_ERROR_NULL);
    CHECK(dodeca_groth16_verify(x->key, NULL, key, scratch, NULL) == DODECA_ERROR_NULL);
    CHECK(verify_many(NULL, &verdict, &x->claim, 1, NULL) == DODECA_ERROR_NULL);
    CHECK(verdict == DODECA_ERROR_NULL);

    size_t written = 0;
    CHECK(dodeca_groth16_read_vartime(NULL, NULL, 0, &written, DODECA_GROTH16_KEY, file.data,
                                      file.size, DODECA_FORMAT_DODECA,
                                      &fault) == DODECA_ERROR_SHORT_BUFFER);
    CHECK(written == 0 && fault.expected == x->plain[key_part].size);
    free(moved.data);
}

static void test_forgeable_keys(const example* x) {
    static const char* const names[] = {"beta and gamma", "beta and delta", "gamma and delta"};
    const size_t size = x->info.g2_bytes;
    for (size_t k = 0; k < 6; ++k) {
        const buffer plain = copy_of(x->plain[key_part]);
        uint8_t* beta = plain.data + 16 + x->info.g1_bytes;
        dodeca_g2 q;
        OK(dodeca_g2_decode(&x->curve, &q, beta + (k % 3 == 2) * size, size));
        if (k >= 3) OK(dodeca_g2_neg(&x->curve, &q, &q));
        OK(dodeca_g2_encode(&x->curve, beta + (k % 3 == 0 ? 1 : 2) * size, size, &q));
        CHECK(new_key(NULL, plain, 0, &fault) == NULL &&
              fault.status == DODECA_ERROR_FORGEABLE_KEY);
        CHECK(says(names[k % 3]) && says(k < 3 ? "equal" : "opposite"));
        free(new_key(NULL, plain, DODECA_GROTH16_TRUST, &fault));
        OK(fault.status);
        memset(beta + k % 3 * size, 0, size);
        CHECK(new_key(NULL, plain, DODECA_GROTH16_TRUST, &fault) == NULL);
        CHECK(fault.status == DODECA_ERROR_INFINITY);
        free(plain.data);
    }
}

static void test_reports(void) {
    example x = new_example(&triples[1], NULL);
    const size_t last_of_k = 64 + 64 + 128 + 128 + 64 + 128 + 4 + 2 * 64;
    x.files[key_part].data[last_of_k + 63] ^= 1U;
    CHECK(new_key(NULL, x.files[key_part], 0, &fault) == NULL);
    CHECK(fault.status == DODECA_ERROR_NOT_ON_CURVE && fault.part == DODECA_GROTH16_KEY);
    CHECK(is(fault.format, "gnark") && is(fault.field, "G1.K") && fault.index == 2);
    CHECK(is(fault.message,
             "in the gnark format: G1.K[2]: G1 on alt_bn128: the point is not on the curve"));

    x.claim.input_count = 1;
    CHECK(verify(x.key, x.claim, &fault) == DODECA_ERROR_INPUT_COUNT);
    CHECK(fault.part == DODECA_GROTH16_INPUTS && fault.expected == 2 && fault.found == 1);
    const buffer committed = load("gnark-2-public/proof.bin");
    CHECK(verify(x.key, claim_of(committed, x.plain[inputs_part]), &fault) ==
          DODECA_ERROR_COMMITMENT_COUNT);
    CHECK(fault.part == DODECA_GROTH16_PROOF && fault.expected == 0 && fault.found == 2);

    const buffer other = load("gnark-bls12-381/proof.bin");
    CHECK(verify(x.key, claim_of(other, x.plain[inputs_part]), &fault) == DODECA_ERROR_OTHER_CURVE);
    if (is_built("bls12_381"))
        CHECK(is(fault.curve, "bls12_381") && says("alt_bn128") && says("bls12_381"));
    if (is_built("bn256")) {
        const dodeca_curve curve = curve_named("bn256", NULL);
        CHECK(new_key(&curve, x.plain[key_part], 0, &fault) == NULL);
        CHECK(fault.status == DODECA_ERROR_UNSUPPORTED_CURVE);
    }
    free(committed.data);
    free(other.data);
    free_example(&x);
}

/* Flips a bit, or overwrites, inserts or removes a few bytes, or cuts the file short. */
static buffer mutated(buffer file, uint64_t* state) {
    static const uint8_t fillers[] = {0, 1, 0x40, 0x80, 0xff};
    static const size_t lengths[] = {0, 1, 4, 8, 32, 48, 64, 9999};
    const size_t start = next_random(state) % 2 ? next_random(state) % file.size
                                                : next_random(state) % file.size / 4 * 4;
    if (next_random(state) % 2) {
        const buffer copy = copy_of(file);
        copy.data[start] ^= 1U << next_random(state) % 8;
        return copy;
    }
    const size_t added = lengths[next_random(state) % 7];
    const size_t removed = next_random(state) % 2 ? added : lengths[next_random(state) % 8];
    const size_t kept = start + removed < file.size ? file.size - start - removed : 0;
    const buffer out = new_buffer(start + added + kept);
    if (out.size == 0) return out;
    memcpy(out.data, file.data, start);
    memset(out.data + start, fillers[next_random(state) % sizeof fillers], added);
    memcpy(out.data + start + added, file.data + file.size - kept, kept);
    return out;
}

static void test_changed_files(void) {
    uint64_t state = 27;
    size_t valid = 0;
    size_t wrong = 0;
    size_t malformed = 0;
    for (size_t k = 0; k < triple_count; ++k) {
        for (int part = 0; is_built(triples[k].curve) && part < 3; ++part) {
            const buffer file = load(triples[k].names[part]);
            OK(check_in_place_of(k, part, file));
            for (int trial = 0; trial < 24; ++trial) {
                const buffer bytes = mutated(file, &state);
                const dodeca_status verdict = check_in_place_of(k, part, bytes);
                valid += verdict == DODECA_OK;
                wrong += verdict == DODECA_ERROR_WRONG_PROOF;
                malformed += verdict != DODECA_OK && verdict != DODECA_ERROR_WRONG_PROOF;
                free(bytes.data);
            }
            free(file.data);
        }
    }
    CHECK(valid > 10 && wrong > 10 && malformed > 10);
}

int main(void) {
    for (size_t k = 0; k < triple_count; ++k) {
        const char* curve = triples[k].curve;
        if (!is_built(curve)) continue;
        test_verdicts(&triples[k], NULL);
        if (triples[k].commitments != 2 || !strstr(triples[k].names[key_part], "public/vk.raw"))
            continue;

        example x = new_example(&triples[k], NULL);
        test_long_batch(&x);
        test_faults_that_cancel(&x);
        test_without_randomness(&x);
        test_memory(&x);
        test_forgeable_keys(&x);
        free_example(&x);
        for (size_t b = 0; dodeca_backend_at(curve, b); ++b) {
            test_verdicts(&triples[k], dodeca_backend_at(curve, b));
            printf("%s %s\n", curve, dodeca_backend_at(curve, b));
        }
    }
    if (is_built("alt_bn128")) test_reports();
    test_changed_files();
    return EXIT_SUCCESS;
}
