#include "dispatch/cpu.hpp"

#if defined(__x86_64__)
#include <cpuid.h>
#elif defined(__arm__)
#include <sys/auxv.h>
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

/// Whether the operating system saves these register states. Needs OSXSAVE.
bool system_keeps(unsigned states) {
    Leaf state;  // NOLINT(misc-const-correctness): the instruction writes it.
    asm volatile("xgetbv" : "=a"(state.eax), "=d"(state.edx) : "c"(0));
    return has_all(state.eax, states);
}

}  // namespace

bool is_available(Needs needs) {
    constexpr unsigned up_to_ymm = 0b110;
    constexpr unsigned up_to_zmm = 0b1110'0110;
    const auto has_vectors = [](unsigned states, unsigned extensions) {
        return has_all(cpuid(1).ecx, bit_OSXSAVE | bit_AVX | bit_FMA) && system_keeps(states) &&
               has_all(cpuid(7).ebx, extensions);
    };
    switch (needs) {
        case Needs::avx2_and_fma:
            return has_vectors(up_to_ymm, bit_AVX2);
        case Needs::avx512:
            return has_vectors(up_to_zmm, bit_AVX2 | bit_AVX512F | bit_AVX512DQ | bit_AVX512VL);
        case Needs::bmi2_and_adx:
            return has_all(cpuid(7).ebx, bit_BMI2 | bit_ADX);
        default:
            return needs == Needs::nothing;
    }
}

/// Those are the server and desktop models of Zen 5. CPUID has a bit for it, which hypervisors
/// hide.
bool has_full_width_units() {
    const unsigned signature = cpuid(1).eax;
    const unsigned family = (signature >> 8U & 0xfU) + (signature >> 20U & 0xffU);
    const unsigned series = signature >> 16U & 0xfU;
    return cpuid(0).ebx == signature_AMD_ebx && family == 0x1a && (series <= 1 || series == 4);
}
#elif defined(__arm__)
bool is_available(Needs needs) {
    if (needs == Needs::neon32) return (getauxval(AT_HWCAP) & HWCAP_ARM_NEON) != 0;
    // Raspberry Pi OS compiles for ARMv6. No core before ARMv7 has VFPv3.
    if (needs == Needs::armv7)
        return __ARM_ARCH >= 7 || (getauxval(AT_HWCAP) & HWCAP_ARM_VFPv3) != 0;
    return needs == Needs::nothing;
}
#else
bool is_available(Needs needs) { return needs == Needs::nothing; }
#endif

#if !defined(__x86_64__)
bool has_full_width_units() { return false; }
#endif

}  // namespace dodeca::api
