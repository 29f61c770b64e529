// The test of the CPU, on a pretended Mac whose CPUID has every feature. The arguments are XCR0,
// hw.optional.avx512f and kern.osrelease. An empty one is a name that the system does not know.
#include <cpuid.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>

extern "C" {
unsigned xcr0;
}
asm(".macro xgetbv\n mov xcr0(%rip), %eax\n .endm");

#define __get_cpuid_count(leaf, part, a, b, c, d) (*(a) = *(b) = *(c) = *(d) = ~0U)
#define __APPLE__ 1
#include "dispatch/cpu.cpp"

namespace {
const char* avx512f;
const char* release;
}  // namespace

int sysctlbyname(const char* name, void* out, std::size_t* size, void*, std::size_t) {
    if (name == std::string_view("hw.optional.avx512f") && *avx512f != 0 && *size == sizeof(int)) {
        *static_cast<int*>(out) = std::atoi(avx512f);
        return 0;
    }
    if (name == std::string_view("kern.osrelease") && *release != 0 &&
        *size > std::strlen(release)) {
        std::strcpy(static_cast<char*>(out), release);
        return 0;
    }
    return -1;
}

int main(int, char** arguments) {
    using namespace dodeca::api;
    xcr0 = std::strtoul(arguments[1], nullptr, 0);
    avx512f = arguments[2];
    release = arguments[3];
    if (is_available(Needs::avx2_and_fma)) std::puts("avx2");
    if (is_available(Needs::avx512)) std::puts("avx512");
    if (cpu_has(more_vectors)) std::puts("clears-zmm");
}
