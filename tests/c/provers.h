/* Real provers' files of Groth16, and what must hold for any bytes in the place of one. */
#ifndef DODECA_TESTS_PROVERS_H
#define DODECA_TESTS_PROVERS_H

#include "subject.h"

/* A key, a valid proof and its inputs, in the order of dodeca_groth16_part. */
typedef struct {
    const char* curve;
    size_t commitments;
    const char* names[3];
} triple;

extern const triple triples[];
extern const size_t triple_count;

bool is_built(const char* curve);

/* A file of tests/vectors/provers. */
buffer load(const char* name);

/* The plain form, or nothing if the bytes are refused. */
buffer plain_form(const dodeca_curve* curve, dodeca_groth16_part part, buffer bytes,
                  dodeca_groth16_fault* fault);

/* In exactly the memory that it asks for, or null if it is refused. The caller frees it. */
dodeca_groth16_key* new_key(const dodeca_curve* curve, buffer bytes, unsigned options,
                            dodeca_groth16_fault* fault);

dodeca_groth16_claim claim_of(buffer proof, buffer inputs);

/* These two get exactly the scratch that they ask for, at an odd address. */
dodeca_status verify(const dodeca_groth16_key* key, dodeca_groth16_claim claim,
                     dodeca_groth16_fault* fault);
dodeca_status verify_many(const dodeca_groth16_key* key, dodeca_status* verdicts,
                          const dodeca_groth16_claim* claims, size_t count, const uint8_t* seed);

/* With these bytes for one part of a triple, the proof holds only if they mean the same, and all
 * the functions agree. Returns the verdict. */
dodeca_status check_in_place_of(size_t number, dodeca_groth16_part part, buffer bytes);

#endif
