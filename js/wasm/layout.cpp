// The sizes and places that js/src takes for granted, where a pointer has four bytes.
#include "dodeca.h"

// SIZE in abi.ts
static_assert(sizeof(dodeca_curve) == 16);
static_assert(sizeof(dodeca_info) == 112);
static_assert(sizeof(dodeca_g1) == 168);
static_assert(sizeof(dodeca_g2) == 328);
static_assert(sizeof(dodeca_gt) == 968);
static_assert(sizeof(dodeca_g2_prepared) == 56656);
static_assert(sizeof(dodeca_message) == 384);
static_assert(sizeof(dodeca_eth) == 113352);
static_assert(sizeof(dodeca_bls) == 576);
static_assert(sizeof(dodeca_bls_info) == 12);
static_assert(sizeof(dodeca_groth16_info) == 24);
static_assert(sizeof(dodeca_groth16_fault) == 296);

// OFFSET in abi.ts
static_assert(offsetof(dodeca_info, g1_bytes) == 8);
static_assert(offsetof(dodeca_info, order) == 32);
static_assert(offsetof(dodeca_bls_info, signature_bytes) == 4);
static_assert(offsetof(dodeca_groth16_info, inputs) == 16);
static_assert(offsetof(dodeca_groth16_fault, part) == 4);
static_assert(offsetof(dodeca_groth16_fault, message) == 40);

// These are written as lists of words.
static_assert(sizeof(dodeca_pair_input) == 12);
static_assert(sizeof(dodeca_bls_point) == 12);
static_assert(sizeof(dodeca_bls_signed) == 20);
static_assert(sizeof(dodeca_bls_claim) == 32);
static_assert(sizeof(dodeca_groth16_claim) == 16);
static_assert(sizeof(dodeca_status) == 4);
