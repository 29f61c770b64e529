#include "dispatch/wipe.hpp"

#include <algorithm>
#include <cstring>

#if defined(__linux__)
#include <sys/auxv.h>
#endif

namespace dodeca::api {
namespace {

constexpr std::size_t kib = 1024;

// Both leave room for the caller, within the 128 and the 256 KiB that dodeca.h promises.
constexpr std::size_t deepest = 115 * kib;
constexpr std::size_t deepest_batch = 224 * kib;

Representation representation_of(const Engine& engine, Frames::By worker) {
    if (worker == Frames::By::points) return Representation::integers;
    if (worker == Frames::By::g1) return engine.g1.deepest;
    return worker == Frames::By::g2 ? engine.g2.deepest : engine.main->representation;
}

std::size_t kib_on_four_limbs(Frames frames, Representation representation) {
    if (representation == Representation::digits) return frames.digits;
    return representation == Representation::residues ? frames.residues : frames.integers;
}

}  // namespace

std::size_t bytes_with_signal(std::size_t bytes) {
    constexpr std::size_t handler = kib;  // It may save registers in its own frames too.
    constexpr std::size_t usual_frame = 5 * kib;
#if defined(__linux__)
    constexpr unsigned long at_minsigstksz = 51;  // More with AMX, or with long vectors of SVE.
    return bytes + handler +
           std::clamp<std::size_t>(getauxval(at_minsigstksz), usual_frame, 16 * kib);
#else
    return bytes + handler + usual_frame;
#endif
}

std::size_t bytes_in(const Engine& engine, Frames frames) {
    if (frames.by == Frames::By::batches && engine.batches != decltype(engine.batches){}) {
        return deepest_batch;
    }
    const std::size_t depth = kib_on_four_limbs(frames, representation_of(engine, frames.by));
    if (depth == 0) return 0;
    const std::size_t limbs = (engine.curve->field_bytes + 7) / 8;
    return std::min(bytes_with_signal(depth * kib * limbs / 4), deepest);
}

DODECA_KERNEL void wipe_stack(std::size_t bytes) {
    auto* const below = static_cast<unsigned char*>(__builtin_alloca(bytes));
    std::memset(below, 0, bytes);
    keep_in_memory(*below);
}

}  // namespace dodeca::api
