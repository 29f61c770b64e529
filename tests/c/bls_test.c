/* What Python cannot reach of BLS signatures. It is linked with --wrap=getentropy. */
#include <string.h>

#include "subject.h"

enum { signers = 3, untouched = 77 };

static bool has_entropy = true;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses the names. */
int __real_getentropy(void* out, size_t length);
int __wrap_getentropy(void* out, size_t length) { /* NOLINT(*-internal-linkage) */
    return has_entropy ? __real_getentropy(out, length) : -1;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static const uint8_t tag[] = "tag";
static const uint8_t letters[] = "abcdefghijklmnopqrstuvwxyz0123456789";

/* Signer k has signed letter k. */
typedef struct {
    dodeca_curve curve;
    dodeca_bls scheme;
    dodeca_bls_info info;
    dodeca_scalar secrets[signers];
    uint8_t bytes[signers][2][DODECA_BLS_MAX_BYTES], sum[DODECA_BLS_MAX_BYTES];
    dodeca_bls_claim claims[signers];
    dodeca_bls_signed list[signers];
    dodeca_bls_point keys[signers], signatures[signers], aggregate;
} world;

static void make_world(world* w, const char* curve, dodeca_bls_kind rule, dodeca_bls_keys keys) {
    w->curve = curve_named(curve, NULL);
    OK(dodeca_bls_init(&w->curve, &w->scheme, rule, keys, DODECA_HASH_KECCAK256, tag, sizeof tag));
    OK(dodeca_bls_scheme_info(&w->scheme, &w->info));
    const size_t size = w->info.signature_bytes;
    for (size_t k = 0; k < signers; ++k) {
        OK(dodeca_bls_keygen(&w->scheme, &w->secrets[k], letters + k, 32, NULL, 0));
        OK(dodeca_bls_public_key(&w->scheme, w->bytes[k][0], w->info.key_bytes, &w->secrets[k]));
        OK(dodeca_bls_sign(&w->scheme, w->bytes[k][1], size, &w->secrets[k], letters + k, 1));
        w->keys[k] = (dodeca_bls_point){w->bytes[k][0], w->info.key_bytes, NULL};
        w->signatures[k] = (dodeca_bls_point){w->bytes[k][1], size, NULL};
        w->list[k] = (dodeca_bls_signed){w->keys[k], letters + k, 1};
        w->claims[k] = (dodeca_bls_claim){w->list[k], w->signatures[k]};
    }
    OK(dodeca_bls_aggregate(&w->scheme, w->sum, size, w->signatures, signers, NULL));
    w->aggregate = (dodeca_bls_point){w->sum, size, NULL};
}

static void test_init(const char* name) {
    const dodeca_curve c = curve_named(name, NULL);
    const bool is_bls12 = strcmp(name, "bls12_381") == 0;
    const buffer out = new_buffer(sizeof(dodeca_bls));
    dodeca_bls* s = (void*)out.data;
    const dodeca_bls_kind pop = DODECA_BLS_POP;
    const dodeca_bls_keys keys = DODECA_BLS_KEYS_IN_G1;
    const dodeca_hash sha = DODECA_HASH_SHA256;
    if (!is_bls12 && strcmp(name, "alt_bn128") != 0) {
        CHECK(dodeca_bls_init(&c, s, pop, keys, sha, tag, 1) == DODECA_ERROR_UNSUPPORTED_CURVE);
        free(out.data);
        return;
    }
    // NOLINTBEGIN(clang-analyzer-optin.core.EnumCastOutOfRange): that is what is tested.
    for (int wrong = -4; wrong <= 4; wrong += 4) {
        CHECK(dodeca_bls_init(&c, s, wrong, keys, sha, tag, 1) == DODECA_ERROR_UNKNOWN_SCHEME);
        CHECK(dodeca_bls_init(&c, s, pop, wrong, sha, tag, 1) == DODECA_ERROR_UNKNOWN_SCHEME);
    }
    CHECK(dodeca_bls_init(&c, s, pop, keys, 2, tag, 1) == DODECA_ERROR_UNKNOWN_HASH);
    // NOLINTEND(clang-analyzer-optin.core.EnumCastOutOfRange)
    CHECK(dodeca_bls_init(&c, NULL, pop, keys, sha, tag, 1) == DODECA_ERROR_NULL);
    CHECK(dodeca_bls_init(&c, s, pop, keys, sha, NULL, 1) == DODECA_ERROR_NULL);
    CHECK(dodeca_bls_init(&c, s, pop, keys, sha, tag, 0) == DODECA_ERROR_EMPTY_TAG);
    CHECK(dodeca_bls_init(&c, s, pop, keys, DODECA_HASH_KECCAK256, NULL, 0) ==
          DODECA_ERROR_EMPTY_TAG);
    CHECK(is_untouched(out));

    dodeca_bls_info info;
    CHECK(dodeca_bls_scheme_info(s, &info) == DODECA_ERROR_BAD_OBJECT);
    CHECK(dodeca_bls_scheme_info(NULL, &info) == DODECA_ERROR_NULL);
    CHECK(dodeca_bls_scratch(s, 1) == 0 && dodeca_bls_scratch(NULL, 1) == 0);
    CHECK(dodeca_bls_init(&c, s, pop, keys, sha, NULL, 0) ==
          (is_bls12 ? DODECA_OK : DODECA_ERROR_EMPTY_TAG));
    free(out.data);
}

static void test_secrets(const world* w, bool has_possession) {
    const dodeca_bls* s = &w->scheme;
    const buffer out = new_buffer(DODECA_BLS_MAX_BYTES);
    dodeca_scalar secret = {0};
    CHECK(dodeca_bls_sign(s, out.data, out.size, &secret, NULL, 0) == DODECA_ERROR_BAD_OBJECT);
    CHECK(dodeca_bls_sign(s, out.data, out.size, NULL, NULL, 0) == DODECA_ERROR_NULL);
    OK(dodeca_scalar_reduce(&w->curve, &secret, NULL, 0));
    CHECK(dodeca_bls_sign(s, out.data, out.size, &secret, NULL, 0) == DODECA_ERROR_ZERO_SECRET);
    CHECK(dodeca_bls_public_key(s, out.data, out.size, &secret) == DODECA_ERROR_ZERO_SECRET);
    CHECK(dodeca_bls_prove_possession(s, out.data, out.size, &secret) ==
          (has_possession ? DODECA_ERROR_ZERO_SECRET : DODECA_ERROR_OTHER_SCHEME));
    CHECK(dodeca_bls_keygen(s, (void*)out.data, letters, 31, NULL, 0) == DODECA_ERROR_SHORT_SEED);
    CHECK(dodeca_bls_keygen(s, (void*)out.data, NULL, 0, NULL, 0) == DODECA_ERROR_SHORT_SEED);
    CHECK(is_untouched(out));
    free(out.data);
}

static void test_objects(const world* w, dodeca_bls_keys keys) {
    const dodeca_bls* s = &w->scheme;
    const bool in_g1 = keys == DODECA_BLS_KEYS_IN_G1;
    dodeca_g1 p;
    dodeca_g2 q;
    OK(dodeca_g1_identity(&w->curve, &p));
    OK(dodeca_g2_identity(&w->curve, &q));
    const void* key = in_g1 ? (const void*)&p : &q;
    dodeca_bls_claim claim = w->claims[0];
    size_t culprit = untouched;
    claim.what.key = (dodeca_bls_point){NULL, 0, key};
    CHECK(dodeca_bls_verify(s, &claim, &culprit) == DODECA_ERROR_INFINITY && culprit == 0);
    CHECK(dodeca_bls_decode_key(s, in_g1 ? NULL : &p, in_g1 ? &q : NULL, w->keys[0].bytes,
                                w->keys[0].length) == DODECA_ERROR_NULL);
    OK(dodeca_bls_decode_key(s, &p, &q, w->keys[0].bytes, w->keys[0].length));
    culprit = untouched;
    OK(dodeca_bls_verify(s, &claim, &culprit));
    claim.signature = w->signatures[1];
    CHECK(dodeca_bls_verify(s, &claim, &culprit) == DODECA_ERROR_WRONG_SIGNATURE);
    claim.what.message = NULL;
    CHECK(dodeca_bls_verify(s, &claim, &culprit) == DODECA_ERROR_NULL && culprit == untouched);

    claim = w->claims[0];
    claim.signature = (dodeca_bls_point){NULL, 0, key};
    CHECK(dodeca_bls_verify(s, &claim, &culprit) == DODECA_ERROR_BAD_OBJECT && culprit == 1);
    claim.what.key.object = key;
    CHECK(dodeca_bls_verify(s, &claim, &culprit) == DODECA_ERROR_BAD_OBJECT && culprit == 0);
    claim.what.key = (dodeca_bls_point){NULL, 1, NULL};
    CHECK(dodeca_bls_verify(s, &claim, NULL) == DODECA_ERROR_NULL);
}

/* The scratch is exactly what was asked for, at an odd address. */
static void test_lists(world* w, dodeca_bls_kind rule) {
    const dodeca_bls* s = &w->scheme;
    const size_t size = dodeca_bls_scratch(s, signers);
    const buffer memory = new_buffer(size + 1);
    uint8_t* scratch = memory.data + 1;
    size_t culprit = untouched;
    CHECK(dodeca_bls_scratch(s, SIZE_MAX / 2) == SIZE_MAX);
    for (size_t count = 1; count < 300; ++count)
        CHECK(dodeca_bls_scratch(s, count - 1) <= dodeca_bls_scratch(s, count));

#define AGGREGATE_VERIFY(count, capacity) \
    dodeca_bls_aggregate_verify(s, w->list, count, &w->aggregate, scratch, capacity, &culprit)
    OK(AGGREGATE_VERIFY(signers, size));
    CHECK(AGGREGATE_VERIFY(signers, size - 1) == DODECA_ERROR_SHORT_BUFFER);
    CHECK(AGGREGATE_VERIFY(2, size) == DODECA_ERROR_WRONG_SIGNATURE);
    CHECK(AGGREGATE_VERIFY(0, size) == DODECA_ERROR_EMPTY_LIST);
    w->list[0] = (dodeca_bls_signed){w->keys[0], NULL, 0};
    w->list[2].message_length = 0;
    CHECK(
        AGGREGATE_VERIFY(signers, size) ==
        (rule == DODECA_BLS_BASIC ? DODECA_ERROR_REPEATED_MESSAGE : DODECA_ERROR_WRONG_SIGNATURE));
    CHECK(culprit == untouched);
    --w->aggregate.length;
    CHECK(AGGREGATE_VERIFY(signers, size) == DODECA_ERROR_LENGTH && culprit == signers);
    --w->list[1].key.length;
    CHECK(AGGREGATE_VERIFY(signers, size) == DODECA_ERROR_LENGTH && culprit == 1);

    const dodeca_status status =
        dodeca_bls_fast_aggregate_verify(s, w->keys, 2, letters, 1, &w->aggregate, &culprit);
    CHECK(rule == DODECA_BLS_POP ? status == DODECA_ERROR_LENGTH && culprit == 2
                                 : status == DODECA_ERROR_OTHER_SCHEME);
    CHECK(dodeca_bls_aggregate(s, w->sum, sizeof w->sum, NULL, 0, NULL) == DODECA_ERROR_EMPTY_LIST);

    dodeca_status verdicts[signers];
#define VERIFY_MANY(count, seed, capacity) \
    dodeca_bls_verify_many(s, verdicts, w->claims, count, seed, scratch, capacity)
    OK(VERIFY_MANY(signers, NULL, size));
    CHECK(VERIFY_MANY(0, NULL, size) == DODECA_ERROR_EMPTY_LIST);
    CHECK(VERIFY_MANY(signers, NULL, size - 1) == DODECA_ERROR_SHORT_BUFFER);
    CHECK(verdicts[0] == DODECA_ERROR_SHORT_BUFFER && verdicts[2] == DODECA_ERROR_SHORT_BUFFER);
    has_entropy = false;
    OK(VERIFY_MANY(signers, letters, size));
    CHECK(VERIFY_MANY(signers, NULL, size) == DODECA_ERROR_NO_RANDOMNESS);
    CHECK(verdicts[0] == DODECA_ERROR_NO_RANDOMNESS && verdicts[2] == DODECA_ERROR_NO_RANDOMNESS);
    has_entropy = true;
    w->claims[0].what.message = NULL;
    w->claims[2].what.message = letters;
    CHECK(VERIFY_MANY(signers, NULL, size) == DODECA_ERROR_WRONG_SIGNATURE);
    CHECK(verdicts[0] == DODECA_ERROR_NULL && verdicts[1] == DODECA_OK &&
          verdicts[2] == DODECA_ERROR_WRONG_SIGNATURE);
    free(memory.data);
}

int main(void) {
    static world w;
    for (size_t c = 0; dodeca_curve_at(c); ++c) {
        const char* name = dodeca_curve_at(c);
        test_init(name);
        if (strcmp(name, "alt_bn128") != 0 && strcmp(name, "bls12_381") != 0) continue;
        for (int rule = DODECA_BLS_BASIC; rule <= DODECA_BLS_POP; ++rule) {
            for (int keys = DODECA_BLS_KEYS_IN_G1; keys <= DODECA_BLS_KEYS_IN_G2; ++keys) {
                make_world(&w, name, rule, keys);
                test_secrets(&w, rule == DODECA_BLS_POP);
                test_objects(&w, keys);
                test_lists(&w, rule);
            }
        }
        puts(name);
    }
    return EXIT_SUCCESS;
}
