// What CMake says with options, for the builds of cargo and go. Each file in generated/ includes
// this first, the assembly too.
#pragma once

// The assembly is for 64-bit ELF and Mach-O. Elsewhere, and on request, the portable backends are
// built alone.
#if defined(DODECA_PORTABLE) || !(defined(__ELF__) || defined(__APPLE__)) || !defined(__LP64__)
#define DODECA_OTHER 1
#elif defined(__x86_64__)
#define DODECA_X86_64 1
#elif defined(__AARCH64EL__)
#define DODECA_AARCH64 1
#else
#define DODECA_OTHER 1
#endif

// Without inlining, frames outgrow the part of the stack that is wiped, and the linker could hand
// one backend's copy of a standard function, with newer instructions, to another.
#if !defined(__OPTIMIZE__) && !defined(__ASSEMBLER__)
#error "dodeca must be compiled with optimisation: drop -O0 from CXXFLAGS"
#endif
