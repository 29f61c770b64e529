#include "protocols.h"

#include <string.h>

/* Copies of inputs stay off the stack, which stack_test.c searches. */
static _Thread_local dodeca_bls scheme;
static _Thread_local dodeca_scalar secret;

static dodeca_status choose(const dodeca_curve* curve, dodeca_bls_kind rule, dodeca_bls_keys keys) {
    static const uint8_t tag[] = "BLS_SIG_TEST";
    return dodeca_bls_init(curve, &scheme, rule, keys, DODECA_HASH_SHA256, tag, sizeof tag);
}

static dodeca_status choose_with_secret(const dodeca_curve* curve, dodeca_bls_kind rule,
                                        dodeca_bls_keys keys, const dodeca_scalar* a) {
    static const uint8_t one = 1;
    dodeca_status status = choose(curve, rule, keys);
    if (status == DODECA_OK) status = dodeca_scalar_reduce(curve, &secret, &one, 1);
    return status == DODECA_OK ? dodeca_scalar_add(curve, &secret, &secret, a) : status;
}

dodeca_status dodeca_public_key_in_g1(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                      const dodeca_scalar* a) {
    const dodeca_status status =
        choose_with_secret(curve, DODECA_BLS_BASIC, DODECA_BLS_KEYS_IN_G1, a);
    return status == DODECA_OK ? dodeca_bls_public_key(&scheme, out, capacity, &secret) : status;
}

dodeca_status dodeca_possession_in_g1(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                      const dodeca_scalar* a) {
    const dodeca_status status =
        choose_with_secret(curve, DODECA_BLS_POP, DODECA_BLS_KEYS_IN_G2, a);
    if (status != DODECA_OK) return status;
    return dodeca_bls_prove_possession(&scheme, out, capacity, &secret);
}

dodeca_status dodeca_sign_in_g1(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                const dodeca_scalar* a, const uint8_t* message, size_t length) {
    const dodeca_status status =
        choose_with_secret(curve, DODECA_BLS_BASIC, DODECA_BLS_KEYS_IN_G2, a);
    if (status != DODECA_OK) return status;
    return dodeca_bls_sign(&scheme, out, capacity, &secret, message, length);
}

dodeca_status dodeca_sign_in_g2(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                const dodeca_scalar* a, const uint8_t* message, size_t length) {
    const dodeca_status status =
        choose_with_secret(curve, DODECA_BLS_AUG, DODECA_BLS_KEYS_IN_G1, a);
    if (status != DODECA_OK) return status;
    return dodeca_bls_sign(&scheme, out, capacity, &secret, message, length);
}

dodeca_status dodeca_keygen(const dodeca_curve* curve, dodeca_scalar* out, const uint8_t* seed,
                            size_t seed_length, const uint8_t* info, size_t info_length) {
    const dodeca_status status = choose(curve, DODECA_BLS_POP, DODECA_BLS_KEYS_IN_G1);
    if (status != DODECA_OK) return status;
    return dodeca_bls_keygen(&scheme, out, seed, seed_length, info, info_length);
}

dodeca_status dodeca_aggregate_in_g2(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                     const dodeca_g2* a, const dodeca_g2* b) {
    const dodeca_bls_point both[] = {{NULL, a == NULL, a}, {NULL, b == NULL, b}};
    const dodeca_status status = choose(curve, DODECA_BLS_POP, DODECA_BLS_KEYS_IN_G1);
    if (status != DODECA_OK) return status;
    return dodeca_bls_aggregate(&scheme, out, capacity, both, 2, NULL);
}

dodeca_status dodeca_verify_all(const dodeca_curve* curve, int* out, const dodeca_scalar* a) {
    static _Thread_local uint8_t bytes[3][DODECA_BLS_MAX_BYTES];
    static _Thread_local dodeca_bls_claim claims[few];
    static _Thread_local dodeca_g1 decoded;
    static const uint8_t message = 'm';
    const dodeca_status status =
        choose_with_secret(curve, DODECA_BLS_POP, DODECA_BLS_KEYS_IN_G1, a);
    if (status != DODECA_OK || out == NULL) return status != DODECA_OK ? status : DODECA_ERROR_NULL;

    dodeca_bls_info info;
    OK(dodeca_bls_scheme_info(&scheme, &info));
    const dodeca_bls_point key = {bytes[0], info.key_bytes, NULL};
    const dodeca_bls_point signature = {bytes[1], info.signature_bytes, NULL};
    const dodeca_bls_point proof = {bytes[2], info.signature_bytes, NULL};
    OK(dodeca_bls_public_key(&scheme, bytes[0], key.length, &secret));
    OK(dodeca_bls_sign(&scheme, bytes[1], signature.length, &secret, &message, 1));
    OK(dodeca_bls_prove_possession(&scheme, bytes[2], proof.length, &secret));
    OK(dodeca_bls_decode_key(&scheme, &decoded, NULL, key.bytes, key.length));
    for (size_t k = 0; k < few; ++k)
        claims[k] = (dodeca_bls_claim){{{NULL, 0, &decoded}, &message, 1}, signature};
    claims[few - 1].signature = proof;

    const buffer scratch = new_buffer(dodeca_bls_scratch(&scheme, few));
    dodeca_status verdicts[few];
    OK(dodeca_bls_verify(&scheme, &claims[0], NULL));
    OK(dodeca_bls_verify_possession(&scheme, &key, &proof, NULL));
    OK(dodeca_bls_fast_aggregate_verify(&scheme, &key, 1, &message, 1, &signature, NULL));
    OK(dodeca_bls_aggregate_verify(&scheme, &claims[0].what, 1, &signature, scratch.data,
                                   scratch.size, NULL));
    CHECK(dodeca_bls_verify_many(&scheme, verdicts, claims, few, NULL, scratch.data,
                                 scratch.size) == DODECA_ERROR_WRONG_SIGNATURE);
    *out = 0;
    for (size_t k = 0; k < few; ++k) *out += verdicts[k] == DODECA_OK;
    CHECK(*out == few - 1);
    free(scratch.data);
    return DODECA_OK;
}

typedef struct {
    dodeca_eth eth;
    uint8_t checksum[DODECA_ETH_WORD_BYTES];
    uint8_t input[longest * 288], output[DODECA_ETH_MAX_OUTPUT_BYTES];
    uint8_t p[128 + 32], q[256 + 32]; /* A point, and then a scalar. */
} machine;

/* The input is `count` times a and b. */
static void call(machine* m, unsigned address, size_t count, buffer a, buffer b) {
    size_t length = 0;
    for (size_t k = 0; k < 2 * count; ++k) {
        const buffer piece = k % 2 == 0 ? a : b;
        memcpy(m->input + length, piece.data, piece.size);
        length += piece.size;
    }
    const buffer scratch = new_buffer(dodeca_eth_precompile_scratch(&m->eth, address, length));
    size_t written = 0;
    OK(dodeca_eth_precompile_vartime(&m->eth, m->output, sizeof m->output, &written, address,
                                     m->input, length, scratch.data, scratch.size, NULL));
    for (size_t k = 0; k < written; ++k) m->checksum[k % sizeof m->checksum] += m->output[k];
    free(scratch.data);
}

static void call_on_bls12_381(machine* m) {
    static uint8_t zeros[64];
    static const uint8_t infinity[DODECA_KZG_POINT_BYTES] = {0xc0};
    const buffer none = {zeros, 0};
    const buffer p = {m->p, 128};
    const buffer q = {m->q, 256};
    memset(m->p, 0x5a, sizeof m->p);
    memset(m->q, 0xc3, sizeof m->q);
    call(m, 0x10, 1, (buffer){zeros, sizeof zeros}, none);
    memcpy(p.data, m->output, p.size);
    call(m, 0x11, 1, (buffer){m->p, 64}, (buffer){m->p + 64, 64});
    memcpy(q.data, m->output, q.size);
    call(m, 0x0b, 1, p, p);
    call(m, 0x0d, 1, q, q);
    for (size_t count = 4; count <= longest; count *= 16) {
        call(m, 0x0c, count, (buffer){m->p, sizeof m->p}, none);
        call(m, 0x0e, count, (buffer){m->q, sizeof m->q}, none);
    }
    call(m, 0x0f, few, p, q);
    OK(dodeca_eth_verify_kzg_proof(&m->eth, infinity, zeros, zeros, infinity));
}

dodeca_status dodeca_precompile_all(const dodeca_curve* curve, uint8_t* out, size_t capacity) {
    dodeca_info info;
    const dodeca_status status = dodeca_curve_info(curve, &info);
    if (status != DODECA_OK || out == NULL) return status != DODECA_OK ? status : DODECA_ERROR_NULL;
    if (capacity < DODECA_ETH_WORD_BYTES) return DODECA_ERROR_SHORT_BUFFER;
    machine* m = calloc(1, sizeof *m);
    CHECK(m != NULL);
    OK(dodeca_eth_init(&m->eth, info.backend));
    if (strcmp(info.curve, "bls12_381") == 0) {
        call_on_bls12_381(m);
    } else {
        m->p[31] = 1;
        m->p[63] = 2;
        call(m, 6, 1, (buffer){m->p, 64}, (buffer){m->p, 64});
        call(m, 7, 1, (buffer){m->p, 64}, (buffer){m->p, 64});
        call(m, 8, 1, (buffer){m->p, 64}, (buffer){m->q, 128});
    }
    memcpy(out, m->checksum, sizeof m->checksum);
    free(m);
    return DODECA_OK;
}
