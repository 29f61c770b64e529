/* Runs each routine that routines.h lists. Prints whether it keeps the registers of its caller, and
 * whether from each of its instructions the unwinder finds the caller with those registers. */
#define _GNU_SOURCE /* NOLINT: for REG_RIP. */
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <ucontext.h>
#include <unwind.h>

enum { kept = 6 };
static const int dwarf_numbers[kept] = {3, 6, 12, 13, 14, 15};
static const uint64_t marks[kept] = {0xb0b0, 0xb1b1, 0xc2c2, 0xd3d3, 0xe4e4, 0xf5f5};

void call_marked(void (*routine)(void), void* const arguments[4], uint64_t registers[kept]);
extern const char after_the_call[];

static volatile sig_atomic_t is_inside, steps, unwound;

static _Unwind_Reason_Code visit(struct _Unwind_Context* frame, void* unused) {
    (void)unused;
    if (_Unwind_GetIP(frame) != (uintptr_t)after_the_call) return _URC_NO_REASON;
    bool are_found = true;
    for (int k = 0; k < kept; ++k) are_found &= _Unwind_GetGR(frame, dwarf_numbers[k]) == marks[k];
    unwound += are_found;
    return _URC_END_OF_STACK;
}

static void on_step(int signal, siginfo_t* info, void* context) {
    (void)signal, (void)info;
    if (((ucontext_t*)context)->uc_mcontext.gregs[REG_RIP] == (greg_t)after_the_call) is_inside = 0;
    if (!is_inside) return;
    ++steps;
    _Unwind_Backtrace(visit, NULL);
}

static void test(const char* name, void (*routine)(void)) {
    static _Alignas(64) uint64_t operands[4][512];
    uint64_t registers[kept];
    memcpy(registers, marks, sizeof marks);
    is_inside = 1, steps = unwound = 0;
    call_marked(routine, (void*[]){operands[0], operands[1], operands[2], operands[3]}, registers);
    const bool are_kept = memcmp(registers, marks, sizeof marks) == 0;
    printf("%s %s %s\n", name, are_kept ? "keeps" : "clobbers",
           steps > 0 && unwound == steps ? "unwinds" : "strands");
}

int main(void) {
    const struct sigaction action = {.sa_sigaction = on_step, .sa_flags = SA_SIGINFO};
    sigaction(SIGTRAP, &action, NULL);
#define ROUTINE(name) \
    void name(void);  \
    test(#name, name);
#include "routines.h"
    return 0;
}
