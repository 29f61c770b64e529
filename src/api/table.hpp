// The operations that each (curve, backend) supplies. Only integers cross this boundary.
#pragma once

#include <cstddef>
#include <cstdint>

#include "dodeca.h"
#include "integer/limbs.hpp"

namespace dodeca::api {

/// An integer of any curve's length.
using Number = Limbs<DODECA_LIMBS>;

/// What decoding finds out. If `on_curve` is false, `in_subgroup` means nothing.
struct Membership {
    Mask on_curve, in_subgroup;
};

// Objects hold integers below p. A point is affine, with (0, 0) for infinity; a value of GT has
// the coefficients of 1, w, …, w⁵; real parts come first. The functions read all their inputs
// before they write, leave tags alone, and need the default floating-point environment.

template <class Object>
struct GroupTable {
    void (*combine)(Object& out, const Object& a, const Object& b);
    void (*invert)(Object& out, const Object& a);
    void (*repeat)(Object& out, const Object& a, const Number& below_r);
    Membership (*check)(const Object& a);
};

/// bounds-checker/prove_table.hpp names every member, so a new one needs a proof to compile.
struct Table {
    GroupTable<dodeca_g1> g1;
    GroupTable<dodeca_g2> g2;
    GroupTable<dodeca_gt> gt;
    void (*miller_loops)(dodeca_gt* out, const dodeca_g1* p, const dodeca_g2* q, std::size_t count);
    void (*final_exponentiations)(dodeca_gt* out, const dodeca_gt* f, std::size_t count);
    void (*pairings)(dodeca_gt* out, const dodeca_g1* p, const dodeca_g2* q, std::size_t count);
};

}  // namespace dodeca::api
