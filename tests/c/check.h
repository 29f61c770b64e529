/* What the C tests share. */
#ifndef DODECA_TESTS_CHECK_H
#define DODECA_TESTS_CHECK_H

#include <stdio.h>
#include <stdlib.h>

#include "dodeca.h"

static inline void check_at(int holds, const char* file, int line, const char* text) {
    if (holds) return;
    (void)fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
    exit(EXIT_FAILURE);
}

#define CHECK(condition) check_at((condition), __FILE__, __LINE__, #condition)
#define OK(call) CHECK((call) == DODECA_OK)

#endif
