/* Every function of dodeca.h that computes, behind one signature, so that a test covers them all.
 * tests/c/test_c_api.py checks that none is missing. */
#ifndef DODECA_TESTS_OPERATIONS_H
#define DODECA_TESTS_OPERATIONS_H

#include "subject.h"

typedef struct {
    const dodeca_curve* curve;
    buffer out, in[2];
    const subject* s; /* A list ends with the pair `in`, and takes its others from here. */
} arguments;

typedef struct {
    const char* name;
    dodeca_status (*run)(const arguments* x);
    kind out, in[2];
    bool is_long; /* It takes a list of `many`. */
} operation;

extern const operation operations[];

/* So many of them apply: signatures need one of two curves, and the last few alt_bn128. */
size_t operation_count(const subject* s);

/* It is for public data. */
bool is_vartime(const operation* op);

/* Valid arguments: the subject's own samples, and a new buffer `out`, which the caller frees. */
arguments arguments_for(const operation* op, const subject* s);

/* Runs an operation on those, and returns that buffer. */
buffer result_of(const operation* op, const subject* s);

/* The results of all operations, in their order. */
buffer* new_results(const subject* s);
void free_results(buffer* results);

/* Like CHECK, but names the operation. */
#define CHECK_FOR(op, condition) check_at((condition), __FILE__, __LINE__, (op)->name)

#endif
