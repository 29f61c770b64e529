/* Runs every operation on a stack of its own, and then looks at that stack. For each curve, backend
 * and operation it prints how many bytes were used, and how many still hold something secret.
 *
 * A byte is secret if it differs between two runs that differ only in their inputs. So the search
 * finds whatever was derived from them, in any form. The last operation is a planted leak. */
#include <string.h>
#include <ucontext.h>

#include "operations.h"

enum { stack_size = 512 * 1024, paint = 0xa5 };

static _Alignas(64) uint8_t stack[stack_size];
static const operation* running;
static arguments given;

static void run(void) { CHECK_FOR(running, running->run(&given) == DODECA_OK); }

/* Each run starts from the same registers, and finds its inputs at the same addresses. */
static void run_on(subject* s, const subject* inputs) {
    static ucontext_t caller;
    static ucontext_t callee;
    if (callee.uc_link == NULL) {
        CHECK(getcontext(&callee) == 0);
        callee.uc_link = &caller;
        callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = stack_size};
    }
    for (int n = 0; n < 2; ++n) {
        for (kind k = g1; k < kinds; ++k) {
            memcpy(s->samples[n][k].data, inputs->samples[n][k].data, s->samples[n][k].size);
        }
    }
    memset(stack, paint, stack_size);
    makecontext(&callee, run, 0);
    CHECK(swapcontext(&caller, &callee) == 0);
}

static void report(const operation* op, const char* backend, subject* s, const subject inputs[2]) {
    static uint8_t first[stack_size];
    running = op;
    given = arguments_for(op, s);
    run_on(s, &inputs[0]);
    memcpy(first, stack, stack_size);
    run_on(s, &inputs[1]);
    free(given.out.data);

    size_t unused = 0;
    size_t secret = 0;
    while (stack[unused] == paint) ++unused;
    for (size_t k = unused; k < stack_size; ++k) secret += stack[k] != first[k];
    printf("%s %s %s %zu %zu\n", s->info.curve, backend, op->name, stack_size - unused, secret);
}

static dodeca_status leave_a_scalar(const arguments* x) {
    volatile uint8_t copy[16];
    for (size_t k = 0; k < sizeof copy; ++k) copy[k] = x->in[0].data[k];
    return DODECA_OK;
}

static void test_backend(const char* name, const char* backend, const subject inputs[2]) {
    static const operation planted = {
        .name = "planted", .run = leave_a_scalar, .out = verdict, .in = {scalar, nothing}};
    subject s = new_subject(curve_named(name, backend), 1);
    free_results(
        new_results(&s)); /* The dynamic linker saves registers on a function's first use. */
    const char* label = backend != NULL ? backend : "default";
    for (size_t k = 0; k < operation_count(&s); ++k) report(&operations[k], label, &s, inputs);
    report(&planted, label, &s, inputs);
    free_subject(&s);
}

int main(void) {
    for (size_t c = 0; dodeca_curve_at(c); ++c) {
        const char* name = dodeca_curve_at(c);
        const dodeca_curve curve = curve_named(name, NULL);
        subject inputs[2] = {new_subject(curve, 2), new_subject(curve, 3)};
        test_backend(name, NULL, inputs);
        for (size_t b = 0; dodeca_backend_at(name, b); ++b) {
            test_backend(name, dodeca_backend_at(name, b), inputs);
        }
        free_subject(&inputs[0]);
        free_subject(&inputs[1]);
    }
    return EXIT_SUCCESS;
}
