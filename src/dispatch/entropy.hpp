// Random bytes from the operating system.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <span>

#if !defined(__APPLE__) && !defined(__wasm__)
#include <unistd.h>
#endif

namespace dodeca::api {

/// Fills up to 256 bytes, and says whether it could.
[[nodiscard]] inline bool fill_with_entropy(std::span<std::uint8_t> out) {
#if defined(__APPLE__)
    arc4random_buf(out.data(), out.size());  // It cannot fail, and iOS offers no getentropy.
    return true;
#elif defined(__wasm__)
    return out.empty();  // The module imports nothing. Its caller supplies every seed.
#else
    return getentropy(out.data(), out.size()) == 0;
#endif
}

}  // namespace dodeca::api
