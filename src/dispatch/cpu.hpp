// What this CPU and its operating system can run.
#pragma once

#include <cstdint>

namespace dodeca::api {

/// What a backend needs beyond the baseline of its architecture.
enum class Needs : std::uint8_t { nothing, avx2_and_fma, bmi2_and_adx, avx512, neon32, armv7 };

bool is_available(Needs needs);

/// Whether the CPU is known to run an operation on eight doubles as fast as one on four.
bool has_full_width_units();

}  // namespace dodeca::api
