#include "dispatch/cpu.hpp"

#include <atomic>
#include <cstddef>

#if defined(__x86_64__)
#include <cpuid.h>
#endif
#if defined(__APPLE__)
#include <sys/sysctl.h>

#include <array>
#include <cstdio>
#elif defined(__linux__) && !defined(__x86_64__)
#include <sys/auxv.h>
#endif

namespace dodeca::api {

#if defined(__APPLE__)
namespace {

[[maybe_unused]] bool system_says(const char* name) {
    int answer = 0;
    std::size_t size = sizeof answer;
    return sysctlbyname(name, &answer, &size, nullptr, 0) == 0 && answer != 0;
}

}  // namespace
#endif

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

constexpr unsigned up_to_ymm = 0b110;

/// Whether the CPU has AVX, and the operating system saves these register states.
bool system_keeps(unsigned states) {
    if (!has_all(cpuid(1).ecx, bit_OSXSAVE | bit_AVX)) return false;
    Leaf state;  // NOLINT(misc-const-correctness): the instruction writes it.
    asm volatile("xgetbv" : "=a"(state.eax), "=d"(state.edx) : "c"(0));
    return has_all(state.eax, states);
}

#if defined(__APPLE__)
/// macOS turns these registers on for a thread when it first uses one, so XCR0 cannot tell. Before
/// Darwin 21.3, which is macOS 12.2, a signal could change the mask registers.
bool system_keeps_zmm() {
    std::array<char, 32> release{};
    std::size_t size = release.size() - 1;
    std::array version{0, 0};
    return system_keeps(up_to_ymm) && system_says("hw.optional.avx512f") &&
           sysctlbyname("kern.osrelease", release.data(), &size, nullptr, 0) == 0 &&
           std::sscanf(release.data(), "%d.%d", &version[0], &version[1]) == 2 &&
           version >= std::array{21, 3};
}
#else
bool system_keeps_zmm() {
    constexpr unsigned masks_and_zmm = 0b1110'0000;
    return system_keeps(up_to_ymm | masks_and_zmm);
}
#endif

}  // namespace

bool is_available(Needs needs) {
    const auto has_vectors = [](unsigned extensions) {
        return has_all(cpuid(1).ecx, bit_FMA) && has_all(cpuid(7).ebx, extensions);
    };
    switch (needs) {
        case Needs::avx2_and_fma:
            return system_keeps(up_to_ymm) && has_vectors(bit_AVX2);
        case Needs::avx512:
            return system_keeps_zmm() &&
                   has_vectors(bit_AVX2 | bit_AVX512F | bit_AVX512DQ | bit_AVX512VL);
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

namespace {

unsigned ask_for_features() {
#if defined(__x86_64__)
    return (system_keeps(up_to_ymm) ? wider_vectors : 0) |
           (is_available(Needs::avx512) ? more_vectors : 0);
#elif defined(__arm__)
    return is_available(Needs::neon32) ? more_vectors : 0;
#elif defined(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__)
    return dit_bit;  // Every Mac with this architecture has it, though macOS 11 does not say so.
#elif defined(__APPLE__)
    return system_says("hw.optional.arm.FEAT_DIT") ? dit_bit : 0;
#elif defined(__aarch64__) && defined(__linux__)
    constexpr unsigned long hwcap_dit = 1UL << 24U;  // Older C libraries lack HWCAP_DIT.
    return (getauxval(AT_HWCAP) & hwcap_dit) != 0 ? dit_bit : 0;
#else
    return 0;
#endif
}

}  // namespace

bool cpu_has(Feature feature) {
    constexpr unsigned asked = 1U << 31U;
    static constinit std::atomic<unsigned> kept = 0;  // Threads that race store the same answer.
    unsigned features = kept.load(std::memory_order_relaxed);
    if (features == 0) {
        features = ask_for_features() | asked;
        kept.store(features, std::memory_order_relaxed);
    }
    return (features & feature) != 0;
}

}  // namespace dodeca::api
