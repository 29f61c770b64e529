// Works through the obligations of one (curve, backend).
#pragma once

#include <string>
#include <vector>

#include "rules/form.hpp"
#include "source/obligation.hpp"

namespace dodeca::check {

struct Outcome {
    Obligation obligation;
    Size peak;
    std::string failure;  ///< Empty if it is proved.
};

std::vector<Outcome> prove(const Subject& subject);

struct Mutants {
    int refused = 0;
    /// Of those, how many only break the bound of a type. That does not show a carry to be needed.
    int for_a_type = 0;
    std::vector<std::string> accepted;  ///< These carries are needless.
};

/// Takes out every `stride`-th carry in turn: each rounding of each reduction kernel, and each
/// short reduction and each step up in a fold's plan in the operations. Then tries wrong code.
Mutants mutate(const Subject& subject, const std::vector<Outcome>& outcomes, int stride);

}  // namespace dodeca::check
