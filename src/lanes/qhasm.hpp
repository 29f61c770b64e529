// What the C++ output of tools/qhasm relies on.
#pragma once

#include <array>

#include "lanes/linear.hpp"

namespace dodeca::qhasm {

/// Lets the bounds checker see which functions it has been through.
template <class Lanes>
DODECA_INLINE void enter([[maybe_unused]] const char* function) {
    if constexpr (requires { Lanes::enter(function); }) Lanes::enter(function);
}

/// vfmadd231pd. Lanes that round twice would not be a model of it.
template <class Lanes, class V>
DODECA_INLINE V fused(const V& a, const V& b, const V& c) {
    static_assert(Lanes::fused, "this kernel needs lanes with a fused multiply-add");
    return mul_add(a, b, c);
}

}  // namespace dodeca::qhasm
