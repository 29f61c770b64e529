/* Signatures and precompiles, as operations: each takes a curve, and makes its own scheme. They
 * work on alt_bn128 and bls12_381. Their own promises are in bls_test.c and precompiles_test.c. */
#ifndef DODECA_TESTS_PROTOCOLS_H
#define DODECA_TESTS_PROTOCOLS_H

#include "subject.h"

/* The secret is one more than `a`, so that the sample 0 serves too. */
dodeca_status dodeca_public_key_in_g1(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                      const dodeca_scalar* a);
dodeca_status dodeca_possession_in_g1(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                      const dodeca_scalar* a);
dodeca_status dodeca_sign_in_g1(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                const dodeca_scalar* a, const uint8_t* message, size_t length);
dodeca_status dodeca_sign_in_g2(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                const dodeca_scalar* a, const uint8_t* message, size_t length);

dodeca_status dodeca_keygen(const dodeca_curve* curve, dodeca_scalar* out, const uint8_t* seed,
                            size_t seed_length, const uint8_t* info, size_t info_length);
dodeca_status dodeca_aggregate_in_g2(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                     const dodeca_g2* a, const dodeca_g2* b);

/* Every way to verify. Writes how many of `few` claims hold, of which one is wrong. */
dodeca_status dodeca_verify_all(const dodeca_curve* curve, int* out, const dodeca_scalar* a);

/* Every precompile of that curve. Writes a checksum of their outputs. */
dodeca_status dodeca_precompile_all(const dodeca_curve* curve, uint8_t* out, size_t capacity);

#endif
