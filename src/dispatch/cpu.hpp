// What this CPU and its operating system can run.
#pragma once

#include <cstdint>

namespace dodeca::api {

/// What a backend needs beyond the baseline of its architecture.
enum class Needs : std::uint8_t { nothing, avx2_and_fma, bmi2_and_adx, avx512, neon32, armv7 };

bool is_available(Needs needs);

/// Whether the CPU is known to run an operation on eight doubles as fast as one on four.
bool has_full_width_units();

/// What the guards around each call need to know.
enum Feature : std::uint8_t {
    wider_vectors = 1,  ///< ymm0 to ymm15
    more_vectors = 2,   ///< zmm16 to zmm31 and the masks, or ARMv7's d16 to d31
    dit_bit = 4,
};

/// Asking can take many microseconds, so the answer is kept, in the library's only global variable.
bool cpu_has(Feature feature);

}  // namespace dodeca::api
