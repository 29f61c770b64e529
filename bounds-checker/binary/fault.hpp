// The ways in which an operation on doubles can fail the proof.
#pragma once

#include "binary/word.hpp"

namespace dodeca::binary {

/// Why the operation under way is not exact, from the least telling reason to the most.
struct Fault {
    enum Kind : std::uint8_t {
        none,
        half_finished,
        wrong_constant,
        wrong_reduction,
        overflow,
        large_quotient,
        large_estimate,
        inherited
    } kind = none;
    u64 number = 0;                   ///< the constant, or the bound
    Damage damage{};                  ///< of the operand that it is inherited from
    const char* complaint = nullptr;  ///< about a reduction
};

[[noreturn]] void refuse(const Fault& fault);

}  // namespace dodeca::binary
