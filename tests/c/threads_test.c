/* Eight threads share objects, on several curves at once. Prints each curve and backend that it
 * has tested. Two threads or more run each at the same time; given `all`, all eight run it.
 * It is linked with --wrap=pthread_create. */
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "operations.h"

enum { threads = 8, most_entries = 128, seed = 3 };

static atomic_int attempts;
static bool no_thread_starts;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
int __real_pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*run)(void*),
                          void* argument);
int __wrap_pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*run)(void*),
                          void* argument) {
    /* Any stronger order would hide races from ThreadSanitizer. */
    atomic_fetch_add_explicit(&attempts, 1, memory_order_relaxed);
    return no_thread_starts ? EAGAIN : __real_pthread_create(thread, attributes, run, argument);
}
/* NOLINTEND(bugprone-reserved-identifier) */

typedef struct {
    subject s;
    buffer* expected;
} entry;

static entry entries[most_entries];
static size_t entry_count;
static size_t steps; /* of each thread */

/* Starting a thread is the library's only way to allocate. Of all operations, only the batch on
 * three threads may try it, twice. It does without them if it must. */
static buffer* results_of_one_thread(const subject* s) {
    no_thread_starts = true;
    attempts = 0;
    buffer* results = new_results(s);
    CHECK(attempts == 2);
    no_thread_starts = false;
    return results;
}

/* Two threads begin at each of four places, and go at least as far as the next. */
static void* work(void* first) {
    for (size_t step = 0; step < steps; ++step) {
        const entry* e = &entries[((const entry*)first - entries + step) % entry_count];
        buffer* results = new_results(&e->s);
        for (size_t k = 0; k < operation_count(&e->s); ++k) {
            CHECK_FOR(&operations[k], are_same(results[k], e->expected[k]));
        }
        free_results(results);
    }
    return NULL;
}

static void check_samples_are_unchanged(const subject* s) {
    subject fresh = new_subject(s->curve, seed);
    for (int n = 0; n < 2; ++n) {
        for (kind k = nothing; k < kinds; ++k)
            CHECK(are_same(s->samples[n][k], fresh.samples[n][k]));
    }
    free_subject(&fresh);
}

int main(int argc, char** argv) {
    CHECK(argc == 1 || strcmp(argv[1], "all") == 0);
    for (size_t c = 0; dodeca_curve_at(c); ++c) {
        const char* name = dodeca_curve_at(c);
        for (size_t b = 0; dodeca_backend_at(name, b); ++b) {
            CHECK(entry_count < most_entries);
            entry* e = &entries[entry_count++];
            e->s = new_subject(curve_named(name, dodeca_backend_at(name, b)), seed);
            e->expected = results_of_one_thread(&e->s);
        }
    }
    steps = argc == 1 ? (entry_count + 3) / 4 : entry_count;
    pthread_t workers[threads];
    for (size_t k = 0; k < threads; ++k) {
        CHECK(pthread_create(&workers[k], NULL, work, &entries[k / 2 * entry_count / 4]) == 0);
    }
    for (size_t k = 0; k < threads; ++k) CHECK(pthread_join(workers[k], NULL) == 0);
    for (size_t k = 0; k < entry_count; ++k) {
        check_samples_are_unchanged(&entries[k].s);
        printf("%s %s\n", entries[k].s.info.curve, entries[k].s.info.backend);
    }
    return EXIT_SUCCESS;
}
