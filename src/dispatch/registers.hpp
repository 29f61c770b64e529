// What a call leaves in the registers.
#pragma once

namespace dodeca::api {

/// Zeroes every register that a function may change. Kernels leave secrets in them, and so does the
/// C library's memcpy, which takes the widest that the CPU has. On amd64 this also marks the upper
/// halves as unused: until then, the caller's SSE code would run slowly.
void clear_registers();

}  // namespace dodeca::api
