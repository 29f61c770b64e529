// Sums and differences of limbs through ARMv7's carry flag. A result may be an operand too.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/limbs.hpp"

namespace dodeca::mont::neon32 {

/// Sets `out` to a + Sign·b modulo 2^(64N). Returns whether the flag ends clear, which after a
/// subtraction means a borrow. Static, so that no other backend links to code for this one's CPU.
template <int Sign, std::size_t N>
DODECA_INLINE static Mask carry_chain(Limbs<N>& out, const Limbs<N>& a, const Limbs<N>& b) {
    std::uint32_t x;
    std::uint32_t y;
    std::uint64_t* to = out.data();
    const std::uint64_t* left = a.data();
    const std::uint64_t* right = b.data();
    asm volatile(R"(
        .if %c[subtracts]
            cmp %[a], #0            @ Sets the flag.
        .else
            cmn %[a], #0            @ Clears it.
        .endif
        .rept %c[words]
            ldr %[x], [%[a]], #4
            ldr %[y], [%[b]], #4
            .if %c[subtracts]
                sbcs %[x], %[x], %[y]
            .else
                adcs %[x], %[x], %[y]
            .endif
            str %[x], [%[out]], #4
        .endr
        sbc %[x], %[x], %[x])"
                 : [x] "=&r"(x), [y] "=&r"(y), [out] "+&r"(to), [a] "+&r"(left), [b] "+&r"(right)
                 : [words] "i"(2 * N), [subtracts] "i"(Sign < 0 ? 1 : 0)
                 : "cc", "memory");
    return {std::uint64_t{x} << 32U | x};
}

/// Takes x below 2p.
template <class Curve>
DODECA_INLINE typename Curve::Integer below_p(const typename Curve::Integer& x) {
    typename Curve::Integer less_p;
    const Mask was_below = carry_chain<-1>(less_p, x, Curve::p);
    return select(was_below, x, less_p);
}

}  // namespace dodeca::mont::neon32
