/* Runs every operation on a stack of its own, and then looks at that stack and at the registers.
 * For each curve, backend and operation it prints
 *   how many bytes of the stack were used, and how many still hold something secret;
 *   how many bytes of the registers do, and whether the upper halves of vectors are in use;
 *   how far the wipe reaches below the frames, less the size of a signal's frame.
 * Given `few`, it takes a few operations on one backend. Given `interrupted`, it also sends a
 * signal after every instruction.
 *
 * A byte is secret if it differs between two runs that differ only in their inputs. So the search
 * finds whatever was derived from them, in any form. The last operation is a planted leak.
 * It is linked with --wrap for dodeca::api::wipe_stack. */
#include <signal.h>
#include <string.h>
#include <ucontext.h>
#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include "operations.h"

enum { stack_size = 320 * 1024, signal_stack_size = 64 * 1024, paint = 0xa5 };

typedef struct {
    _Alignas(64) uint8_t stack[stack_size];
    uint8_t registers[signal_stack_size]; /* The stack of SIGUSR1, which saves them all. */
} traces;

static traces now;
static const operation* running;
static arguments given;
static bool takes_few, is_interrupted, is_measuring, upper_halves_are_in_use;
static long least_room;

#if defined(__x86_64__)
static bool tells_upper_halves;

static void ask_the_cpu(void) {
    unsigned a = 0;
    unsigned unused = 0;
    tells_upper_halves = __get_cpuid_count(0xd, 1, &a, &unused, &unused, &unused) && (a & 4) != 0;
}

static bool uses_upper_halves(void) {
    enum { of_ymm = 1 << 2, of_zmm = 1 << 6 };
    unsigned states = 0;
    if (tells_upper_halves) __asm__ volatile("xgetbv" : "=a"(states) : "c"(1) : "edx");
    return (states & (of_ymm | of_zmm)) != 0;
}

__attribute__((noinline)) static void flip_the_trap_flag(void) {
    __asm__ volatile("pushfq\n\txorq $0x100, (%%rsp)\n\tpopfq" : : : "cc", "memory");
}
#else
static void ask_the_cpu(void) {}
static bool uses_upper_halves(void) { return false; }
static void flip_the_trap_flag(void) { CHECK(!"a trap flag"); }
#endif

static size_t used_of(const uint8_t* bytes, size_t size) {
    size_t unused = 0;
    while (memcmp(&bytes[unused], &bytes[unused + 1], 64) == 0 && bytes[unused] == paint)
        unused += 64;
    while (bytes[unused] == paint) ++unused;
    return size - unused;
}

static size_t differences(const uint8_t* a, const uint8_t* b, size_t size) {
    size_t count = 0;
    for (size_t k = size - used_of(a, size); k < size; ++k) count += a[k] != b[k];
    return count;
}

#if __SIZEOF_SIZE_T__ == 8
#define WIPE_STACK "_ZN6dodeca3api10wipe_stackEm"
#else
#define WIPE_STACK "_ZN6dodeca3api10wipe_stackEj"
#endif
void real_wipe(size_t bytes) __asm__("__real_" WIPE_STACK);
void measured_wipe(size_t bytes) __asm__("__wrap_" WIPE_STACK); /* NOLINT(*-internal-linkage) */

void measured_wipe(size_t bytes) {
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)now.stack;
    if (!is_measuring || here >= stack_size || bytes == 0) {
        real_wipe(bytes);
        return;
    }
    const size_t deepest = stack_size - used_of(now.stack, stack_size);
    const long room = (long)bytes - (long)(here - deepest);
    if (room < least_room) least_room = room;
    if (deepest + 256 < here) memset(&now.stack[deepest], paint, here - 256 - deepest);
}

static void run(void) {
    if (is_interrupted) flip_the_trap_flag();
    const dodeca_status status = running->run(&given);
    upper_halves_are_in_use = uses_upper_halves();
    if (is_interrupted) flip_the_trap_flag();
    CHECK(raise(SIGUSR1) == 0);
    CHECK_FOR(running, status == DODECA_OK);
}

/* Each run starts from the same registers, and finds its inputs at the same addresses. */
static void run_on(subject* s, const subject* inputs) {
    static ucontext_t caller;
    static ucontext_t callee;
    if (callee.uc_link == NULL) {
        CHECK(getcontext(&callee) == 0);
        callee.uc_link = &caller;
        callee.uc_stack = (stack_t){.ss_sp = now.stack, .ss_size = stack_size};
    }
    for (int n = 0; n < 2; ++n) {
        for (kind k = g1; k < kinds; ++k) {
            memcpy(s->samples[n][k].data, inputs->samples[n][k].data, s->samples[n][k].size);
        }
    }
    memset(&now, paint, sizeof now);
    makecontext(&callee, run, 0);
    CHECK(swapcontext(&caller, &callee) == 0);
}

static void report(const operation* op, const char* backend, subject* s, const subject inputs[2]) {
    static traces first;
    running = op;
    given = arguments_for(op, s);
    least_room = stack_size;
    is_measuring = true;
    if (!is_interrupted) run_on(s, &inputs[0]);
    is_measuring = false;

    /* A signal's frame also says which registers the kernel found in use, and that may vary from
     * run to run. A leak does not. */
    size_t on_stack = stack_size;
    size_t in_registers = stack_size;
    const int trials = is_vartime(op) ? 1 : 3;
    for (int trial = 0; trial < trials && on_stack + in_registers > 0; ++trial) {
        run_on(s, &inputs[0]);
        first = now;
        run_on(s, &inputs[1]);
        on_stack = differences(now.stack, first.stack, stack_size);
        in_registers = differences(now.registers, first.registers, signal_stack_size);
    }
    free(given.out.data);
    printf("%s %s %s %zu %zu %zu %d %ld\n", s->info.curve, backend, op->name,
           used_of(now.stack, stack_size), on_stack, in_registers, upper_halves_are_in_use,
           least_room - (long)used_of(now.registers, signal_stack_size));
}

static dodeca_status leave_a_scalar(const arguments* x) {
    typedef uint8_t vector __attribute__((vector_size(16), aligned(1)));
    volatile vector frame[64]; /* The next call will overwrite its top. */
    frame[0] = *(const vector*)x->in[0].data;
    __asm__ volatile("" : : "r"(frame) : "memory");
#if defined(__arm__) /* There, that copy goes through registers which every call overwrites. */
    __asm__ volatile("vldr d6, [%0]" : : "r"(frame) : "d6");
#endif
    return DODECA_OK;
}

static bool is_chosen(const operation* op) {
    return !takes_few || strcmp(op->name, "g1_mul") == 0 || strcmp(op->name, "gt_mul") == 0 ||
           strcmp(op->name, "g2_encode") == 0 || strcmp(op->name, "keccak") == 0;
}

static void test_backend(const char* name, const char* backend, const subject inputs[2]) {
    static const operation planted = {
        .name = "planted", .run = leave_a_scalar, .out = verdict, .in = {scalar, nothing}};
    subject s = new_subject(curve_named(name, backend), 1);
    const char* label = backend != NULL ? backend : "default";
    for (size_t k = 0; k < operation_count(&s); ++k) {
        if (is_chosen(&operations[k])) report(&operations[k], label, &s, inputs);
    }
    report(&planted, label, &s, inputs);
    free_subject(&s);
}

static void do_nothing(int signal) { (void)signal; }

static void catch_signals(void) {
    const stack_t own = {.ss_sp = now.registers, .ss_size = signal_stack_size};
    const struct sigaction in_place = {.sa_handler = do_nothing};
    const struct sigaction aside = {.sa_handler = do_nothing, .sa_flags = SA_ONSTACK};
    CHECK(sigaltstack(&own, NULL) == 0);
    CHECK(sigaction(SIGTRAP, &in_place, NULL) == 0 && sigaction(SIGUSR1, &aside, NULL) == 0);
}

int main(int argc, char** argv) {
    takes_few = argc > 1;
    is_interrupted = takes_few && strcmp(argv[1], "interrupted") == 0;
    CHECK(!takes_few || is_interrupted || strcmp(argv[1], "few") == 0);
    ask_the_cpu();
    catch_signals();
    for (size_t c = 0; dodeca_curve_at(c) && (c == 0 || !takes_few); ++c) {
        const char* name = dodeca_curve_at(c);
        const dodeca_curve curve = curve_named(name, NULL);
        subject inputs[2] = {new_subject(curve, 2), new_subject(curve, 3)};
        test_backend(name, NULL, inputs);
        for (size_t b = 0; !takes_few && dodeca_backend_at(name, b); ++b) {
            test_backend(name, dodeca_backend_at(name, b), inputs);
        }
        free_subject(&inputs[0]);
        free_subject(&inputs[1]);
    }
    return EXIT_SUCCESS;
}
