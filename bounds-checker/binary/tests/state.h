/* One trial of one case, as the interpreter's test and tests/binary/harness.c exchange it. */
#pragma once

#include <stdint.h> /* NOLINT(*-deprecated-headers) */

enum { state_words = 128 }; /* NOLINT(performance-enum-size) */

/* The harness's assembly knows these offsets. */
struct state {
    uint64_t general[32];
    uint64_t vectors[32][8];
    uint64_t masks[8];
    uint64_t flags;
    uint64_t code;    /* where the case starts; 0 afterwards if this CPU lacks the instruction */
    uint64_t scratch; /* the address of `memory` */
    uint64_t memory[state_words];
};
