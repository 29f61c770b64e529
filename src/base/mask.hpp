// Secret conditions.
#pragma once

#include <cstdint>
#include <type_traits>

#include "base/compiler.hpp"

namespace dodeca {

#if defined(DODECA_CHECKED)
namespace check {
/// The same bits, except while the checker looks for branches on them.
std::uint64_t secret_mask(std::uint64_t bits);
}  // namespace check
#endif

/// All ones for true, all zeros for false. It does not convert to bool: code selects by it.
struct Mask {
    std::uint64_t bits;

    /// True where `bit`, which is 0 or 1, is 1.
    DODECA_INLINE static constexpr Mask from_bit(std::uint64_t bit) {
        std::uint64_t bits = 0 - bit;  // NOLINT(misc-const-correctness): the asm names it.
        // Hides that only two values occur, which would invite a branch.
        if (!std::is_constant_evaluated()) asm("" : "+r"(bits));
#if defined(DODECA_CHECKED)
        if (!std::is_constant_evaluated()) bits = check::secret_mask(bits);
#endif
        return {bits};
    }
    DODECA_INLINE static Mask if_zero(std::uint64_t word) {
        return ~from_bit((word | (0 - word)) >> 63U);
    }

    DODECA_INLINE friend Mask operator~(Mask a) { return {~a.bits}; }
    DODECA_INLINE friend Mask operator&(Mask a, Mask b) { return {a.bits & b.bits}; }
    DODECA_INLINE friend Mask operator^(Mask a, Mask b) { return {a.bits ^ b.bits}; }
    DODECA_INLINE friend Mask operator|(Mask a, Mask b) { return {a.bits | b.bits}; }
};

DODECA_INLINE constexpr std::uint64_t select(Mask mask, std::uint64_t if_true,
                                             std::uint64_t if_false) {
    return if_false ^ (mask.bits & (if_true ^ if_false));
}

}  // namespace dodeca
