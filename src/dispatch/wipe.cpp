#include "dispatch/wipe.hpp"

#include <algorithm>
#include <cstring>

namespace dodeca::api {
namespace {

constexpr std::size_t kib = 1024;

// Both leave room for the caller, within the 128 and the 256 KiB that dodeca.h promises.
constexpr std::size_t deepest = 112 * kib;
constexpr std::size_t deepest_batch = 224 * kib;

}  // namespace

std::size_t bytes_in(const Engine& engine, Frames frames) {
    using enum Frames::By;
    if (frames.by == batches && engine.batches != decltype(engine.batches){}) return deepest_batch;
    const Representation representation = frames.by == points  ? Representation::integers
                                          : frames.by == twist ? engine.twist_representation
                                                               : engine.main->representation;
    const std::size_t on_four_limbs = representation == Representation::digits ? frames.digits
                                      : representation == Representation::residues
                                          ? frames.residues
                                          : frames.integers;
    const std::size_t limbs = (engine.curve->field_bytes + 7) / 8;
    return std::min(on_four_limbs * kib * limbs / 4, deepest);
}

DODECA_KERNEL void wipe_stack(std::size_t bytes) {
    auto* const below = static_cast<unsigned char*>(__builtin_alloca(bytes));
    std::memset(below, 0, bytes);
    keep_in_memory(*below);
}

}  // namespace dodeca::api
