// Wiping the stack. Kernels leave secrets, and what they derive from them, all over their frames,
// so a call overwrites those frames as a whole before it returns. A signal saves the registers just
// below whichever frame it interrupts, so the wipe goes that much deeper.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "base/compiler.hpp"
#include "dispatch/choice.hpp"
#include "dispatch/registers.hpp"
#include "dispatch/timing_guard.hpp"

namespace dodeca::api {

/// How deep the frames of some work go: in KiB on a 256-bit curve, for each representation of the
/// backend that does it. The figures are about a fifth over what GCC and Clang need when they
/// optimise. tests/c/stack_test.c prints that need, and finds what a figure leaves unwiped.
struct Frames {
    enum class By : std::uint8_t { points, g1, g2, main, batches } by;
    std::size_t integers, residues = 0, digits = 0;
};

namespace frames {

template <class Object>
constexpr Frames for_group(Frames in_g1, Frames in_g2, Frames in_gt) {
    if (std::is_same_v<Object, dodeca_g1>) return in_g1;
    return std::is_same_v<Object, dodeca_g2> ? in_g2 : in_gt;
}

using enum Frames::By;

inline constexpr Frames nothing_secret{points, 0};
inline constexpr Frames scalars{points, 3};
template <class Object>
inline constexpr Frames copy = for_group<Object>({points, 1}, {points, 2}, {points, 3});
template <class Object>
inline constexpr Frames sum = for_group<Object>({points, 3}, {points, 7}, {main, 7, 17, 20});
/// Subgroup checks, hashing and long sums need no more.
template <class Object>
inline constexpr Frames power = for_group<Object>({g1, 7, 25}, {g2, 12, 34}, {main, 15, 56, 42});
inline constexpr Frames many_points{points, 21};
template <class Object>
inline constexpr Frames many_multiples = for_group<Object>({g1, 30, 84}, {g2, 44, 100}, {});
inline constexpr Frames pairing{main, 28, 48, 58};
inline constexpr Frames short_product{main, 28, 76, 58};
inline constexpr Frames many_pairings{batches, 28, 76, 58};
inline constexpr Frames encoded_pairings{batches, 50, 98, 82};

}  // namespace frames

std::size_t bytes_in(const Engine& engine, Frames frames);

/// The same for any work whose frames take so many bytes, with the room for a signal.
std::size_t bytes_with_signal(std::size_t bytes);

/// Zeroes so many bytes below the caller's frame.
void wipe_stack(std::size_t bytes);

template <class Body>
DODECA_KERNEL auto in_own_frame(const Body& body) {
    return body();
}

/// `wipe_stack` cannot reach the first few bytes of its own frame, so nothing may lie there.
template <class Body>
DODECA_KERNEL auto below_a_gap(const Body& body) {
    std::array<std::uint8_t, 128> gap;  // NOLINT(misc-const-correctness): it has no value.
    const auto result = in_own_frame(body);
    keep_in_memory(gap);
    return result;
}

/// Returns `body()`, whose frames take up to so many bytes, and leaves nothing of them. All work on
/// secrets comes through here, on every thread, and other work has no bytes to wipe.
template <class Body>
auto wiped(std::size_t bytes, const Body& body) {
    const TimingGuard guard(bytes != 0);
    const auto result = below_a_gap(body);
    clear_registers();  // First, or a signal during the wipe would save them below it.
    wipe_stack(bytes);
    return result;
}

}  // namespace dodeca::api
