// The orders of the curve's groups, and the facts about them that the chains rest on.
#pragma once

#include "formulas/textbook.hpp"

namespace dodeca::check {

Big p_to_the(unsigned long n);
Big r();
textbook::Family family();
/// Of the Frobenius map.
Big trace();
/// How many the curve has, for degree 1, or its twist.
Big points_of(int degree);

textbook::Point generator(int degree);
/// k·a for an affine point with constant coordinates, where no step meets infinity.
textbook::Point multiple_of(const textbook::Point& a, const Big& k);

/// Fails the proof unless u gives p, and r divides the family's order.
void require_family();

/// Fails the proof unless the curves and their subgroups are what the chains take them to be.
void require_groups();

}  // namespace dodeca::check
