// The binary formats of keys, proofs and inputs.
#pragma once

#include <span>

#include "groth16/cursor.hpp"

namespace dodeca::groth16 {

struct Format {
    dodeca_groth16_part part;
    const char* name;
    Dialect dialect;
    void (*read)(Cursor& file);
    const Curve* only_on = nullptr;
};

/// In the order in which they are tried.
std::span<const Format> formats();

}  // namespace dodeca::groth16
