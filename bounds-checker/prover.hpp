// Works through the obligations of one (curve, backend).
#pragma once

#include <string>
#include <vector>

#include "form.hpp"
#include "obligation.hpp"

namespace dodeca::check {

struct Outcome {
    Obligation obligation;
    std::size_t found;  ///< Its place in the order of proof.
    Size peak;
    std::string failure;  ///< Empty if it is proved.

    /// The bits between the largest bound and 2⁵³.
    [[nodiscard]] double headroom() const;
};

struct Proof {
    Subject subject;
    std::vector<Outcome> outcomes;  ///< Failures first, then the tightest.

    [[nodiscard]] bool holds() const { return outcomes.front().failure.empty(); }
};

Proof prove(const Subject& subject);

struct Mutants {
    int refused = 0;
    std::vector<std::string> accepted;  ///< These carries are needless.
};

/// Takes out every `stride`-th carry in turn: each rounding of each reduction kernel, and each
/// short reduction and each step up in a fold's plan in the operations. Then tries the subject's
/// wrong code.
Mutants mutate(const Proof& proof, int stride);

}  // namespace dodeca::check
