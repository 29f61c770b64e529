// Shows that no secret steers the code, by what the code does on different inputs.
//
// A trace has each operation on doubles, each constant, and the operands of each comparison of
// integers, which the compiler reports. So a branch on data shows even if no run takes it.
#pragma once

#include <cstdint>

namespace dodeca::check {

/// Adds to the trace, if one is being taken.
void note(std::uint64_t word);
bool is_tracing();

/// A secret for the run under way, or 0 if no trace is being taken.
std::uint64_t secret_word();

/// Calls `run(argument)` with several secrets, and fails unless all the traces are the same.
/// Meanwhile no bounds are tracked, and each Mask is such a secret, whatever it is made from.
void require_same_trace(void (*run)(const void*), const void* argument);

template <class Run>
void require_same_trace(const Run& run) {
    require_same_trace([](const void* argument) { (*static_cast<const Run*>(argument))(); }, &run);
}

}  // namespace dodeca::check
