#include "api/cpu.hpp"

#if defined(__x86_64__)
#include <cpuid.h>
#endif

namespace dodeca::api {

#if defined(__x86_64__)
namespace {

struct Leaf {
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
};

/// All zeros if the CPU has no such leaf.
Leaf cpuid(unsigned number) {
    Leaf leaf;
    __get_cpuid_count(number, 0, &leaf.eax, &leaf.ebx, &leaf.ecx, &leaf.edx);
    return leaf;
}

bool has_all(unsigned word, unsigned bits) { return (word & bits) == bits; }

/// Whether the operating system saves the xmm and ymm registers. Needs OSXSAVE.
bool system_keeps_ymm() {
    unsigned low = 0;
    unsigned high = 0;
    asm volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return has_all(low, 0b110);
}

}  // namespace

bool is_available(Needs needs) {
    switch (needs) {
        case Needs::nothing:
            return true;
        case Needs::avx2_and_fma:
            return has_all(cpuid(1).ecx, bit_OSXSAVE | bit_AVX | bit_FMA) && system_keeps_ymm() &&
                   has_all(cpuid(7).ebx, bit_AVX2);
    }
    return false;
}
#else
bool is_available(Needs needs) { return needs == Needs::nothing; }
#endif

}  // namespace dodeca::api
