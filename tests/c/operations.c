#include "operations.h"

#include <string.h>

#include "protocols.h"

/* Fills in `many` pairs and returns the last `count`. Eight are prepared, eight are not, and the
 * rest are mixed. */
static const dodeca_pair_input* list(const arguments* x, kind last, dodeca_pair_input* pairs,
                                     int count) {
    for (int k = 0; k < many; ++k) {
        const buffer* samples = x->s->samples[k % 2];
        const bool is_last = k == many - 1;
        const kind usual = k < 8 || k == 17 ? prepared : g2;
        const kind second = is_last ? last : usual;
        const void* p = is_last ? x->in[0].data : samples[g1].data;
        const void* q = is_last ? x->in[1].data : samples[second].data;
        pairs[k] = (dodeca_pair_input){p, second == g2 ? q : NULL, second == g2 ? NULL : q};
    }
    return &pairs[many - count];
}

/* `count` points, of which the first input is the last. Copies of inputs stay off the stack, which
 * stack_test.c searches. */
static const void* terms(const arguments* x, kind group, int count) {
    static _Thread_local dodeca_g2 points[longest];
    const size_t size = x->s->samples[0][group].size;
    if (x->in[0].data == NULL) return NULL;
    for (int k = 0; k < count; ++k) {
        const buffer term = k < count - 1 ? x->s->samples[k % 2][group] : x->in[0];
        /* An input of the wrong kind may be the shorter. */
        memcpy((uint8_t*)points + k * size, term.data, term.size < size ? term.size : size);
    }
    return points;
}

/* Takes the first input as two pieces. If it is refused, so is the null that this returns. */
static const dodeca_message* in_pieces(const arguments* x, dodeca_hash hash) {
    static _Thread_local dodeca_message state;
    dodeca_message* message = &state;
    const buffer text = x->in[0];
    const size_t half = text.size / 2;
    OK(hash == DODECA_HASH_SHA256 ? dodeca_message_init(message)
                                  : dodeca_message_init_with(message, hash));
    if (dodeca_message_append(message, text.data, half) != DODECA_OK) return NULL;
    OK(dodeca_message_append(message, text.data + half, text.size - half));
    return message;
}

/* A digest needs no curve. The tests expect one to be checked, so this does that. */
static dodeca_status dodeca_keccak(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                   const uint8_t* bytes, size_t length) {
    static _Thread_local dodeca_message message;
    dodeca_info info;
    dodeca_status status = dodeca_curve_info(curve, &info);
    if (status == DODECA_OK) status = dodeca_digest_init(&message, DODECA_HASH_KECCAK256);
    if (status == DODECA_OK) status = dodeca_message_append(&message, bytes, length);
    return status == DODECA_OK ? dodeca_digest_finish(out, capacity, &message) : status;
}

/* The tests compare results, so this takes a random scalar from itself. */
static dodeca_status dodeca_random_zero(const dodeca_curve* curve, dodeca_scalar* out) {
    const dodeca_status status = dodeca_scalar_random(curve, out);
    return status == DODECA_OK ? dodeca_scalar_sub(curve, out, out, out) : status;
}

/* Groth16 from key to verdict, for `many` proofs. Its own promises are in groth16_test.c. With the
 * points P and Q of the first pair, alpha, C and IC are P, the key's other points and B are Q, and
 * A is 8P. So the input is 5. */
static dodeca_status dodeca_groth16(const dodeca_curve* curve, int* out, const uint8_t* pairs,
                                    size_t count) {
    enum { in_g1 = 64, in_g2 = 128, start_of_ic = 16 + in_g1 + 3 * in_g2 + 4 };
    static _Thread_local uint8_t plain[start_of_ic + 2 * in_g1 + 4];
    static _Thread_local uint8_t proof[2 * in_g1 + in_g2];
    static _Thread_local dodeca_groth16_claim claims[many];
    static const uint8_t five[32] = {[31] = 5};
    static const uint8_t eight[32] = {[31] = 8};
    dodeca_groth16_fault fault;
    dodeca_groth16_info info;
    dodeca_status verdicts[many];
    uint8_t product[in_g1 + sizeof eight] = {[in_g1 + 31] = 8};
    if (out == NULL || pairs == NULL) return DODECA_ERROR_NULL;
    memcpy(product, pairs, in_g1);
    const dodeca_status status =
        dodeca_eth_ecmul_vartime(curve, proof, in_g1, product, sizeof product);
    if (status != DODECA_OK) return status;

    memcpy(plain, "alt_bn128", sizeof "alt_bn128");
    memcpy(plain + 16, pairs, in_g1);
    for (size_t k = 0; k < 3; ++k) memcpy(plain + 16 + in_g1 + k * in_g2, pairs + in_g1, in_g2);
    plain[start_of_ic - 1] = 2;
    for (size_t k = 0; k < 2; ++k) memcpy(plain + start_of_ic + k * in_g1, pairs, in_g1);
    const size_t size = dodeca_groth16_key_size(plain, sizeof plain, 0);
    const buffer memory = new_buffer(size);
    dodeca_groth16_key* key = (void*)memory.data;
    OK(dodeca_groth16_key_init_vartime(curve, key, size, plain, sizeof plain, DODECA_GROTH16_TRUST,
                                       &fault));
    OK(dodeca_groth16_key_info(key, &info));

    memcpy(proof + in_g1, pairs + in_g1, in_g2 + in_g1);
    for (size_t k = 0; k < count; ++k)
        claims[k] = (dodeca_groth16_claim){proof, sizeof proof, five, 1};
    claims[0].inputs = eight;
    const buffer scratch = new_buffer(dodeca_groth16_scratch(key, count));
    size_t written = 0;
    OK(dodeca_groth16_read_vartime(curve, scratch.data, scratch.size, &written,
                                   DODECA_GROTH16_PROOF, proof, sizeof proof, DODECA_FORMAT_DODECA,
                                   &fault));
    OK(dodeca_groth16_verify(key, &claims[1], scratch.data, scratch.size, &fault));
    CHECK(dodeca_groth16_verify_many(key, verdicts, claims, count, NULL, scratch.data,
                                     scratch.size) == DODECA_ERROR_WRONG_PROOF);
    *out = 0;
    for (size_t k = 0; k < count; ++k) *out += verdicts[k] == DODECA_OK;
    CHECK((size_t)*out == count - 1);
    free(scratch.data);
    free(memory.data);
    return DODECA_OK;
}

/* These four get exactly the scratch that they ask for, at an odd address, and refuse any less. */
#define WITH_SCRATCH(size, function, ...)                                                       \
    const size_t capacity = size;                                                               \
    const buffer scratch = new_buffer(capacity + 1);                                            \
    CHECK(capacity == 0 || function(__VA_ARGS__, scratch.data + 1, capacity - 1) != DODECA_OK); \
    const dodeca_status status = function(__VA_ARGS__, scratch.data + 1, capacity);             \
    free(scratch.data);                                                                         \
    return status

#define SCRATCH_FUNCTIONS(g)                                                                      \
    static dodeca_status dodeca_##g##_table(const dodeca_curve* c, dodeca_##g* out,               \
                                            const dodeca_##g* a, size_t count,                    \
                                            const uint8_t* scalars, size_t length) {              \
        WITH_SCRATCH(dodeca_##g##_multiples_scratch(c, count), dodeca_##g##_multiples, c, out, a, \
                     count, scalars, length);                                                     \
    }                                                                                             \
    static dodeca_status dodeca_##g##_vartime(const dodeca_curve* c, dodeca_##g* out,             \
                                              const dodeca_##g* points, size_t count,             \
                                              const uint8_t* scalars, size_t length) {            \
        WITH_SCRATCH(dodeca_##g##_multi_mul_vartime_scratch(c, count, 1),                         \
                     dodeca_##g##_multi_mul_vartime, c, out, points, count, scalars, length, 1);  \
    }

SCRATCH_FUNCTIONS(g1)
SCRATCH_FUNCTIONS(g2)

/* The ways to pass an argument. */
#define OUT (void*)x->out.data
#define OUT_BYTES x->out.data, x->out.size
#define IN(k) (const void*)x->in[k].data
#define BYTES(k) x->in[k].data, x->in[k].size
#define PART(k, parts) x->in[k].data, x->in[k].size / (parts)
#define FOREIGN x->s->foreign
#define MESSAGE(hash) in_pieces(x, DODECA_HASH_##hash)
#define POINTS(g, count) terms(x, g, count), count
#define TERMS(g, count) POINTS(g, count), PART(1, count)
#define LIST(last, count) list(x, last, (dodeca_pair_input[many]){{0}}, count), count

/* The name, the kinds of the result and of two inputs, the function, and its arguments. */
#define POINT_OPERATIONS(X, g)                                                              \
    X(g##_generator, g, nothing, nothing, g##_generator, OUT)                               \
    X(g##_identity, g, nothing, nothing, g##_identity, OUT)                                 \
    X(g##_add, g, g, g, g##_add, OUT, IN(0), IN(1))                                         \
    X(g##_sub, g, g, g, g##_sub, OUT, IN(0), IN(1))                                         \
    X(g##_neg, g, g, nothing, g##_neg, OUT, IN(0))                                          \
    X(g##_mul, g, g, scalar, g##_mul, OUT, IN(0), BYTES(1))                                 \
    X(g##_equal, verdict, g, g, g##_equal, OUT, IN(0), IN(1))                               \
    X(g##_encode, g##_bytes, g, nothing, g##_encode, OUT_BYTES, IN(0))                      \
    X(g##_compress, g##_compressed, g, nothing, g##_compress, OUT_BYTES, IN(0))             \
    X(g##_decode, g, g##_bytes, nothing, g##_decode, OUT, BYTES(0))                         \
    X(g##_decode_compressed, g, g##_compressed, nothing, g##_decode, OUT, BYTES(0))         \
    X(g##_encode_as, g##_bytes, g, nothing, g##_encode_as, OUT_BYTES, IN(0), FOREIGN)       \
    X(g##_compress_as, g##_foreign, g, nothing, g##_compress_as, OUT_BYTES, IN(0), FOREIGN) \
    X(g##_decode_as, g, g##_foreign, nothing, g##_decode_as, OUT, BYTES(0), FOREIGN)        \
    X(g##_sum, g, g, nothing, g##_sum, OUT, POINTS(g, 3))                                   \
    X(g##_multi_mul, g, g, text, g##_multi_mul, OUT, TERMS(g, 3))                           \
    X(g##_multi_mul_vartime, g, g, text, g##_vartime, OUT, TERMS(g, 3))                     \
    X(g##_multiples_one, g, g, scalar, g##_table, OUT, IN(0), 1, BYTES(1))                  \
    X(message_to_##g, g, text, text, message_to_##g, OUT, MESSAGE(SHA256), BYTES(1))        \
    X(keccak_to_##g, g, text, text, message_to_##g, OUT, MESSAGE(KECCAK256), BYTES(1))      \
    X(map_to_##g, g, g##_element, nothing, map_to_##g, OUT, BYTES(0))                       \
    X(hash_to_##g, g, text, text, hash_to_##g, OUT, BYTES(0), BYTES(1))

#define SHORT_OPERATIONS(X)                                                                       \
    POINT_OPERATIONS(X, g1)                                                                       \
    POINT_OPERATIONS(X, g2)                                                                       \
    X(g1_multi_mul_one, g1, g1, scalar, g1_multi_mul, OUT, IN(0), 1, BYTES(1))                    \
    X(scalar_decode, modulo_r, below_r, nothing, scalar_decode, OUT, BYTES(0))                    \
    X(scalar_reduce, modulo_r, scalar, nothing, scalar_reduce, OUT, BYTES(0))                     \
    X(scalar_random, modulo_r, nothing, nothing, random_zero, OUT)                                \
    X(scalar_encode, below_r, modulo_r, nothing, scalar_encode, OUT_BYTES, IN(0))                 \
    X(scalar_add, modulo_r, modulo_r, modulo_r, scalar_add, OUT, IN(0), IN(1))                    \
    X(scalar_sub, modulo_r, modulo_r, modulo_r, scalar_sub, OUT, IN(0), IN(1))                    \
    X(scalar_neg, modulo_r, modulo_r, nothing, scalar_neg, OUT, IN(0))                            \
    X(scalar_mul, modulo_r, modulo_r, modulo_r, scalar_mul, OUT, IN(0), IN(1))                    \
    X(scalar_inv, modulo_r, modulo_r, nothing, scalar_inv, OUT, IN(0))                            \
    X(scalar_equal, verdict, modulo_r, modulo_r, scalar_equal, OUT, IN(0), IN(1))                 \
    X(field_modulus, g1_element, nothing, nothing, field_modulus, OUT_BYTES)                      \
    X(g1_multiples, g1_table, g1, text, g1_table, OUT, IN(0), many, PART(1, many))                \
    X(keccak, eth_word, text, nothing, keccak, OUT_BYTES, BYTES(0))                               \
    X(gt_generator, gt, nothing, nothing, gt_generator, OUT)                                      \
    X(gt_identity, gt, nothing, nothing, gt_identity, OUT)                                        \
    X(gt_mul, gt, gt, gt, gt_mul, OUT, IN(0), IN(1))                                              \
    X(gt_div, gt, gt, gt, gt_div, OUT, IN(0), IN(1))                                              \
    X(gt_inv, gt, gt, nothing, gt_inv, OUT, IN(0))                                                \
    X(gt_pow, gt, gt, scalar, gt_pow, OUT, IN(0), BYTES(1))                                       \
    X(gt_equal, verdict, gt, gt, gt_equal, OUT, IN(0), IN(1))                                     \
    X(gt_encode, gt_bytes, gt, nothing, gt_encode, OUT_BYTES, IN(0))                              \
    X(gt_decode, gt, gt_bytes, nothing, gt_decode, OUT, BYTES(0))                                 \
    X(gt_to_mcl, gt, gt, nothing, gt_to_mcl, OUT, IN(0))                                          \
    X(g2_prepare, prepared, g2, nothing, g2_prepare, OUT, IN(0))                                  \
    X(pair, gt, g1, g2, pair, OUT, IN(0), IN(1))                                                  \
    X(pair_prepared, gt, g1, prepared, pair_prepared, OUT, IN(0), IN(1))                          \
    X(pair_batch, few_values, g1, g2, pair_batch, OUT, LIST(g2, few), 1)                          \
    X(pair_product, gt, g1, prepared, pair_product, OUT, LIST(prepared, 3))                       \
    X(pairing_check, verdict, g1, g2, pairing_check, OUT, LIST(g2, 3))                            \
    X(pair_product_encoded, gt, encoded_pairs, nothing, pair_product_encoded, OUT, PART(0, many), \
      NULL, 0)                                                                                    \
    X(pairing_check_encoded, verdict, encoded_pairs, nothing, pairing_check_encoded, OUT,         \
      PART(0, many), NULL, 0)

#define LONG_OPERATIONS(X)                                                                     \
    X(pair_batch_long, many_values, g1, prepared, pair_batch, OUT, LIST(prepared, many), 3)    \
    X(g1_multi_mul_long, g1, g1, text, g1_multi_mul, OUT, TERMS(g1, many))                     \
    X(g1_multi_mul_vartime_long, g1, g1, text, g1_vartime, OUT, TERMS(g1, longest))            \
    X(g2_multi_mul_vartime_long, g2, g2, text, g2_vartime, OUT, TERMS(g2, longest))            \
    X(g2_multiples_long, g2_table, g2, text, g2_table, OUT, IN(0), longest, PART(1, longest))  \
    X(pairing_check_encoded_long, verdict, encoded_pairs, nothing, pairing_check_encoded, OUT, \
      BYTES(0), NULL, 0)                                                                       \
    X(pair_product_long, gt, g1, g2, pair_product, OUT, LIST(g2, many))

#define SHORT_PROTOCOLS(X)                                                                    \
    X(bls_keygen, modulo_r, text, text, keygen, OUT, BYTES(0), BYTES(1))                      \
    X(bls_public_key, g1_signed, modulo_r, nothing, public_key_in_g1, OUT_BYTES, IN(0))       \
    X(bls_prove_possession, g1_signed, modulo_r, nothing, possession_in_g1, OUT_BYTES, IN(0)) \
    X(bls_sign_in_g1, g1_signed, modulo_r, text, sign_in_g1, OUT_BYTES, IN(0), BYTES(1))      \
    X(bls_sign_in_g2, g2_signed, modulo_r, text, sign_in_g2, OUT_BYTES, IN(0), BYTES(1))      \
    X(bls_aggregate, g2_signed, g2, g2, aggregate_in_g2, OUT_BYTES, IN(0), IN(1))

#define LONG_PROTOCOLS(X)                                                     \
    X(bls_verify_vartime, verdict, modulo_r, nothing, verify_all, OUT, IN(0)) \
    X(precompiles_vartime, eth_word, nothing, nothing, precompile_all, OUT_BYTES)

#define SHORT_ETH_OPERATIONS(X)                                                                 \
    X(eth_ecadd, g1_bytes, eth_points, nothing, eth_ecadd, OUT_BYTES, BYTES(0))                 \
    X(eth_ecmul, g1_bytes, eth_points, nothing, eth_ecmul, OUT_BYTES, BYTES(0))                 \
    X(eth_ecadd_vartime, g1_bytes, eth_points, nothing, eth_ecadd_vartime, OUT_BYTES, BYTES(0)) \
    X(eth_ecmul_vartime, g1_bytes, eth_points, nothing, eth_ecmul_vartime, OUT_BYTES, BYTES(0)) \
    X(eth_ecpairing, eth_word, eth_pairs, nothing, eth_ecpairing, OUT_BYTES, PART(0, many))

#define LONG_ETH_OPERATIONS(X)                                                 \
    X(groth16_vartime, verdict, eth_pairs, nothing, groth16, OUT, IN(0), many) \
    X(eth_ecpairing_long, eth_word, eth_pairs, nothing, eth_ecpairing, OUT_BYTES, BYTES(0))

#define ADAPTER(name, out, a, b, function, ...)           \
    static dodeca_status run_##name(const arguments* x) { \
        return dodeca_##function(x->curve, __VA_ARGS__);  \
    }
#define SHORT_ROW(name, out, a, b, ...) {#name, run_##name, out, {a, b}, false},
#define LONG_ROW(name, out, a, b, ...) {#name, run_##name, out, {a, b}, true},

#define ON_ANY_CURVE(SHORT, LONG) SHORT_OPERATIONS(SHORT) LONG_OPERATIONS(LONG)
#define ON_BLS12_381(SHORT, LONG) \
    ON_ANY_CURVE(SHORT, LONG) SHORT_PROTOCOLS(SHORT) LONG_PROTOCOLS(LONG)
#define ON_ALT_BN128(SHORT, LONG) \
    ON_BLS12_381(SHORT, LONG) SHORT_ETH_OPERATIONS(SHORT) LONG_ETH_OPERATIONS(LONG)
#define BYTE(...) 0,
#define COUNT(ON) sizeof((char[]){ON(BYTE, BYTE)})

ON_ALT_BN128(ADAPTER, ADAPTER)

const operation operations[] = {ON_ALT_BN128(SHORT_ROW, LONG_ROW)};

enum { rows = sizeof operations / sizeof *operations };

size_t operation_count(const subject* s) {
    if (strcmp(s->info.curve, "alt_bn128") == 0) return rows;
    return strcmp(s->info.curve, "bls12_381") == 0 ? COUNT(ON_BLS12_381) : COUNT(ON_ANY_CURVE);
}

bool is_vartime(const operation* op) { return strstr(op->name, "vartime") != NULL; }

arguments arguments_for(const operation* op, const subject* s) {
    return (arguments){&s->curve,
                       new_buffer(s->samples[0][op->out].size),
                       {s->samples[0][op->in[0]], s->samples[1][op->in[1]]},
                       s};
}

buffer result_of(const operation* op, const subject* s) {
    const arguments x = arguments_for(op, s);
    CHECK_FOR(op, op->run(&x) == DODECA_OK);
    return x.out;
}

buffer* new_results(const subject* s) {
    buffer* results = calloc(rows, sizeof *results);
    CHECK(results != NULL);
    for (size_t k = 0; k < operation_count(s); ++k) results[k] = result_of(&operations[k], s);
    return results;
}

void free_results(buffer* results) {
    for (size_t k = 0; k < rows; ++k) free(results[k].data);
    free(results);
}
