#include "dispatch/registers.hpp"

#include "base/compiler.hpp"
#include "dispatch/cpu.hpp"

// `.irp n, 0, 1, …` repeats the lines up to `.endr`, with each of those in place of \n.

namespace dodeca::api {

#if defined(__x86_64__)
namespace {

// On macOS this may be the thread's first use of them, at which the system turns them on.
[[gnu::target("avx512f,avx512vl")]] DODECA_KERNEL void clear_those_of_avx512() {
    asm volatile(R"(
        .irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
            vpxord %%xmm\n, %%xmm\n, %%xmm\n
        .endr
        .irp n, 0, 1, 2, 3, 4, 5, 6, 7
            kmovw %0, %%k\n
        .endr)"
                 :
                 : "r"(0)
                 : "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24",
                   "xmm25", "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31", "k0", "k1", "k2",
                   "k3", "k4", "k5", "k6", "k7");
}

}  // namespace

DODECA_KERNEL void clear_registers() {
    if (cpu_has(more_vectors)) clear_those_of_avx512();
    if (cpu_has(wider_vectors)) asm volatile("vzeroupper");
    asm volatile(R"(
        .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
            pxor %%xmm\n, %%xmm\n
        .endr
        .irp n, eax, ecx, edx, esi, edi, r8d, r9d, r10d, r11d
            xor %%\n, %%\n
        .endr)"
                 :
                 :
                 : "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9",
                   "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "rax", "rcx", "rdx", "rsi",
                   "rdi", "r8", "r9", "r10", "r11", "cc");
}
#elif defined(__aarch64__)
// The compiler puts back the low halves of v8 to v15, which are the caller's.
DODECA_KERNEL void clear_registers() {
    asm volatile(R"(
        .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
            movi d\n, #0
        .endr
        .irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
            movi d\n, #0
        .endr
        .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17
            mov x\n, #0
        .endr
        cmp x0, #0)"
                 :
                 :
                 : "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9", "v10", "v11", "v12",
                   "v13", "v14", "v15", "v16", "v17", "v18", "v19", "v20", "v21", "v22", "v23",
                   "v24", "v25", "v26", "v27", "v28", "v29", "v30", "v31", "x0", "x1", "x2", "x3",
                   "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12", "x13", "x14", "x15",
                   "x16", "x17", "cc");
#if defined(__linux__) && !defined(__ANDROID__)  // Other systems keep x18 for themselves.
    asm volatile("mov x18, #0" : : : "x18");
#endif
}
#elif defined(__arm__) && defined(__ARM_FP)
DODECA_KERNEL void clear_registers() {
    if (cpu_has(more_vectors)) {
        asm volatile(R"(
            .fpu neon
            .irp n, 8, 9, 10, 11, 12, 13, 14, 15
                vmov.i32 q\n, #0
            .endr)"
                     :
                     :
                     : "q8", "q9", "q10", "q11", "q12", "q13", "q14", "q15");
    }
    asm volatile(R"(
        .irp n, r0, r1, r2, r3, r12
            mov \n, #0
        .endr
        .irp n, 0, 1, 2, 3, 4, 5, 6, 7
            vmov d\n, r0, r0
        .endr
        cmp r0, #0)"
                 :
                 :
                 : "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "r0", "r1", "r2", "r3", "r12",
                   "cc");
}
#else
void clear_registers() {}
#endif

}  // namespace dodeca::api
