/* Runs cases of machine code on the CPU. Each state in the file is replaced by the one after. */
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "../../bounds-checker/binary/tests/state.h"

/* The assembly loads the registers from here, jumps to the case, and stores them again. */
struct state now;
int vector_level; /* On amd64: 0 for SSE2, 1 for AVX, 2 for AVX-512. */
void run_case(void);

static sigjmp_buf escape;

static void on_unknown_instruction(int number) { siglongjmp(escape, number); }

static void run_trial(void) {
    void* const scratch = (void*)now.scratch; /* NOLINT(performance-no-int-to-ptr) */
    memcpy(scratch, now.memory, sizeof now.memory);
    if (sigsetjmp(escape, 1) == 0) {
        run_case();
    } else {
        now.code = 0;
    }
    memcpy(now.memory, scratch, sizeof now.memory);
}

int main(int argc, char** argv) {
    static char room[1 << 16];
    const stack_t stack = {.ss_sp = room, .ss_size = sizeof room};
    const struct sigaction action = {.sa_handler = on_unknown_instruction, .sa_flags = SA_ONSTACK};
    FILE* const file = argc == 2 ? fopen(argv[1], "r+b") : NULL;
    if (file == NULL || sigaltstack(&stack, NULL) != 0 || sigaction(SIGILL, &action, NULL) != 0)
        return 1;
#if defined(__x86_64__)
    vector_level = !!__builtin_cpu_supports("avx") + !!__builtin_cpu_supports("avx512f");
#endif
    for (int is_mapped = 0; fread(&now, sizeof now, 1, file) == 1; is_mapped = 1) {
        void* const scratch = (void*)now.scratch; /* NOLINT(performance-no-int-to-ptr) */
        const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED;
        if (!is_mapped &&
            mmap(scratch, sizeof now.memory, PROT_READ | PROT_WRITE, flags, -1, 0) != scratch)
            return 1;
        run_trial();
        if (fseek(file, -(long)sizeof now, SEEK_CUR) != 0 ||
            fwrite(&now, sizeof now, 1, file) != 1 || fflush(file) != 0)
            return 1;
    }
    return fclose(file) != 0;
}
