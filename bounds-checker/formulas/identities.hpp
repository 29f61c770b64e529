// Holds one formula to its definition, as an identity of polynomials.
#pragma once

#include <string>

#include "formulas/run.hpp"

namespace dodeca::check {

/// Fails the proof unless the code computes what the name says. A name with no definition fails.
void require_identity(const std::string& name, Code code);

}  // namespace dodeca::check
