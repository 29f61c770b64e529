/* What a program that was compiled against the first release relies on. A changed declaration does
 * not compile beside its old one, and a missing function does not link. */
#include "dodeca.h"

#define WORD sizeof(void*)
#define PIN(expression, value) _Static_assert((expression) == (value), #expression)

PIN(sizeof(dodeca_curve), 16);
PIN(sizeof(dodeca_info), 8 * WORD + 80);
PIN(sizeof(dodeca_g1), 168);
PIN(sizeof(dodeca_g2), 328);
PIN(sizeof(dodeca_gt), 968);
PIN(sizeof(dodeca_g2_prepared), 56656);
PIN(sizeof(dodeca_pair_input), 3 * WORD);
PIN(offsetof(dodeca_info, backend), 1 * WORD);
PIN(offsetof(dodeca_info, g1_bytes), 2 * WORD);
PIN(offsetof(dodeca_info, g2_bytes), 3 * WORD);
PIN(offsetof(dodeca_info, gt_bytes), 4 * WORD);
PIN(offsetof(dodeca_info, g1_compressed_bytes), 5 * WORD);
PIN(offsetof(dodeca_info, g2_compressed_bytes), 6 * WORD);
PIN(offsetof(dodeca_info, order_bytes), 7 * WORD);
PIN(offsetof(dodeca_info, order), 8 * WORD);
PIN(offsetof(dodeca_pair_input, q), 1 * WORD);
PIN(offsetof(dodeca_pair_input, prepared), 2 * WORD);
PIN(DODECA_OK, 0);
PIN(DODECA_ERROR_NULL, 1);
PIN(DODECA_ERROR_BAD_OBJECT, 2);
PIN(DODECA_ERROR_MIXED_CURVES, 3);
PIN(DODECA_ERROR_SHORT_BUFFER, 4);
PIN(DODECA_ERROR_UNKNOWN_CURVE, 5);
PIN(DODECA_ERROR_AMBIGUOUS_CURVE, 6);
PIN(DODECA_ERROR_UNKNOWN_BACKEND, 7);
PIN(DODECA_ERROR_BACKEND_UNAVAILABLE, 8);
PIN(DODECA_ERROR_EMPTY_TAG, 9);
PIN(DODECA_ERROR_THREADS, 10);
PIN(DODECA_ERROR_LENGTH, 32);
PIN(DODECA_ERROR_RANGE, 33);
PIN(DODECA_ERROR_NOT_ON_CURVE, 34);
PIN(DODECA_ERROR_NOT_IN_SUBGROUP, 35);
PIN(DODECA_ERROR_PREFIX, 36);
PIN(DODECA_MAX_FIELD_BYTES, 80);
PIN(DODECA_MAX_G1_BYTES, 160);
PIN(DODECA_MAX_G2_BYTES, 320);
PIN(DODECA_MAX_GT_BYTES, 960);
PIN(DODECA_LIMBS, 10);
PIN(DODECA_PREPARED_WORDS, 7040);
PIN(DODECA_MAX_THREADS, 256);
PIN(DODECA_ETH_WORD_BYTES, 32);
PIN(DODECA_ETH_POINT_BYTES, 64);

#define FUNCTION(type, name, ...) \
    type name(__VA_ARGS__);       \
    type (*const needs_##name)(__VA_ARGS__) = name

FUNCTION(const char*, dodeca_status_message, dodeca_status);
FUNCTION(const char*, dodeca_curve_at, size_t);
FUNCTION(const char*, dodeca_backend_at, const char*, size_t);
FUNCTION(dodeca_status, dodeca_curve_init, dodeca_curve*, const char*, const char*);
FUNCTION(dodeca_status, dodeca_curve_info, const dodeca_curve*, dodeca_info*);
FUNCTION(dodeca_status, dodeca_g1_generator, const dodeca_curve*, dodeca_g1*);
FUNCTION(dodeca_status, dodeca_g1_identity, const dodeca_curve*, dodeca_g1*);
FUNCTION(dodeca_status, dodeca_g1_add, const dodeca_curve*, dodeca_g1*, const dodeca_g1*,
         const dodeca_g1*);
FUNCTION(dodeca_status, dodeca_g1_sub, const dodeca_curve*, dodeca_g1*, const dodeca_g1*,
         const dodeca_g1*);
FUNCTION(dodeca_status, dodeca_g1_neg, const dodeca_curve*, dodeca_g1*, const dodeca_g1*);
FUNCTION(dodeca_status, dodeca_g1_mul, const dodeca_curve*, dodeca_g1*, const dodeca_g1*,
         const uint8_t*, size_t);
FUNCTION(dodeca_status, dodeca_g1_equal, const dodeca_curve*, int*, const dodeca_g1*,
         const dodeca_g1*);
FUNCTION(dodeca_status, dodeca_g1_encode, const dodeca_curve*, uint8_t*, size_t, const dodeca_g1*);
FUNCTION(dodeca_status, dodeca_g1_compress, const dodeca_curve*, uint8_t*, size_t,
         const dodeca_g1*);
FUNCTION(dodeca_status, dodeca_g1_decode, const dodeca_curve*, dodeca_g1*, const uint8_t*, size_t);
FUNCTION(dodeca_status, dodeca_g2_generator, const dodeca_curve*, dodeca_g2*);
FUNCTION(dodeca_status, dodeca_g2_identity, const dodeca_curve*, dodeca_g2*);
FUNCTION(dodeca_status, dodeca_g2_add, const dodeca_curve*, dodeca_g2*, const dodeca_g2*,
         const dodeca_g2*);
FUNCTION(dodeca_status, dodeca_g2_sub, const dodeca_curve*, dodeca_g2*, const dodeca_g2*,
         const dodeca_g2*);
FUNCTION(dodeca_status, dodeca_g2_neg, const dodeca_curve*, dodeca_g2*, const dodeca_g2*);
FUNCTION(dodeca_status, dodeca_g2_mul, const dodeca_curve*, dodeca_g2*, const dodeca_g2*,
         const uint8_t*, size_t);
FUNCTION(dodeca_status, dodeca_g2_equal, const dodeca_curve*, int*, const dodeca_g2*,
         const dodeca_g2*);
FUNCTION(dodeca_status, dodeca_g2_encode, const dodeca_curve*, uint8_t*, size_t, const dodeca_g2*);
FUNCTION(dodeca_status, dodeca_g2_compress, const dodeca_curve*, uint8_t*, size_t,
         const dodeca_g2*);
FUNCTION(dodeca_status, dodeca_g2_decode, const dodeca_curve*, dodeca_g2*, const uint8_t*, size_t);
FUNCTION(dodeca_status, dodeca_gt_identity, const dodeca_curve*, dodeca_gt*);
FUNCTION(dodeca_status, dodeca_gt_mul, const dodeca_curve*, dodeca_gt*, const dodeca_gt*,
         const dodeca_gt*);
FUNCTION(dodeca_status, dodeca_gt_div, const dodeca_curve*, dodeca_gt*, const dodeca_gt*,
         const dodeca_gt*);
FUNCTION(dodeca_status, dodeca_gt_inv, const dodeca_curve*, dodeca_gt*, const dodeca_gt*);
FUNCTION(dodeca_status, dodeca_gt_pow, const dodeca_curve*, dodeca_gt*, const dodeca_gt*,
         const uint8_t*, size_t);
FUNCTION(dodeca_status, dodeca_gt_equal, const dodeca_curve*, int*, const dodeca_gt*,
         const dodeca_gt*);
FUNCTION(dodeca_status, dodeca_gt_encode, const dodeca_curve*, uint8_t*, size_t, const dodeca_gt*);
FUNCTION(dodeca_status, dodeca_gt_decode, const dodeca_curve*, dodeca_gt*, const uint8_t*, size_t);
FUNCTION(dodeca_status, dodeca_g1_multi_mul, const dodeca_curve*, dodeca_g1*, const dodeca_g1*,
         size_t, const uint8_t*, size_t);
FUNCTION(dodeca_status, dodeca_gt_to_mcl, const dodeca_curve*, dodeca_gt*, const dodeca_gt*);
FUNCTION(dodeca_status, dodeca_hash_to_g1, const dodeca_curve*, dodeca_g1*, const uint8_t*, size_t,
         const uint8_t*, size_t);
FUNCTION(dodeca_status, dodeca_hash_to_g2, const dodeca_curve*, dodeca_g2*, const uint8_t*, size_t,
         const uint8_t*, size_t);
FUNCTION(dodeca_status, dodeca_pair, const dodeca_curve*, dodeca_gt*, const dodeca_g1*,
         const dodeca_g2*);
FUNCTION(dodeca_status, dodeca_g2_prepare, const dodeca_curve*, dodeca_g2_prepared*,
         const dodeca_g2*);
FUNCTION(dodeca_status, dodeca_pair_prepared, const dodeca_curve*, dodeca_gt*, const dodeca_g1*,
         const dodeca_g2_prepared*);
FUNCTION(dodeca_status, dodeca_pair_batch, const dodeca_curve*, dodeca_gt*,
         const dodeca_pair_input*, size_t, int);
FUNCTION(dodeca_status, dodeca_pair_product, const dodeca_curve*, dodeca_gt*,
         const dodeca_pair_input*, size_t);
FUNCTION(dodeca_status, dodeca_pairing_check, const dodeca_curve*, int*, const dodeca_pair_input*,
         size_t);
FUNCTION(dodeca_status, dodeca_eth_ecadd, const dodeca_curve*, uint8_t*, size_t, const uint8_t*,
         size_t);
FUNCTION(dodeca_status, dodeca_eth_ecmul, const dodeca_curve*, uint8_t*, size_t, const uint8_t*,
         size_t);
FUNCTION(dodeca_status, dodeca_eth_ecpairing, const dodeca_curve*, uint8_t*, size_t, const uint8_t*,
         size_t);

int main(void) { return 0; }
