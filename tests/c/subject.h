/* A curve on one backend, with samples of everything that dodeca.h takes. */
#ifndef DODECA_TESTS_SUBJECT_H
#define DODECA_TESTS_SUBJECT_H

#include <stdbool.h>

#include "check.h"

/* What an argument or a result can be. */
typedef enum {
    nothing,
    g1, /* From here to `prepared`: structs that begin with a tag. */
    g2,
    gt,
    modulo_r,
    prepared,
    scalar,
    text,
    encoded_pairs, /* `many` of them */
    eth_points,    /* These two are call data: two points of G1, and `many` pairs. */
    eth_pairs,
    g1_bytes, /* From here to `eth_word`: encodings. */
    g2_bytes,
    gt_bytes,
    g1_compressed,
    g2_compressed,
    g1_foreign, /* These two are compressed in the subject's `foreign` format. */
    g2_foreign,
    g1_signed, /* These two are compressed as signatures are. They are only written. */
    g2_signed,
    g1_element, /* These two are of the field that the group lies over. */
    g2_element,
    below_r,
    eth_word,
    verdict,
    few_values,
    many_values,
    g1_table, /* `many` points */
    g2_table, /* `longest` points */
    kinds
} kind;

/* Lengths of lists: the least batch that uses eight lanes, one that fills them twice, and
 * the least that takes buckets or a table in G2. */
enum { few = 5, many = 19, longest = 64 };

static inline bool is_object(kind k) { return k >= g1 && k <= prepared; }
static inline bool is_encoding(kind k) { return k >= g1_bytes && k <= eth_word; }
static inline bool is_call_data(kind k) { return k == eth_points || k == eth_pairs; }

/* Each has an allocation of its own and of its exact size, so that a sanitizer sees an overrun. */
typedef struct {
    uint8_t* data;
    size_t size;
} buffer;

buffer new_buffer(size_t size); /* It holds a pattern that no result has. */
buffer copy_of(buffer b);
bool is_untouched(buffer b);
bool are_same(buffer a, buffer b);

typedef struct {
    dodeca_curve curve;
    dodeca_info info;
    dodeca_format foreign; /* Another library's, if the curve has room for it. */
    buffer samples[2][kinds];
} subject;

dodeca_curve curve_named(const char* name, const char* backend);

/* The samples follow from the seed, and are the same on all backends. With seed 0 they are the
 * most special ones: zero bytes, infinity and 1. */
subject new_subject(dodeca_curve curve, uint64_t seed);
void free_subject(subject* s);

/* The next of a sequence that looks random. */
uint64_t next_random(uint64_t* state);

#endif
