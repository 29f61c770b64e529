// Says where a proof failed, and how the value came to be so large.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rules/ledger.hpp"

namespace dodeca::check {

/// The last few facts on the way to a failure, latest first, following the largest operand.
std::vector<std::uint32_t> causes(const Failure& failure);

/// The ledger must have watched the causes.
std::string explain(const Failure& failure);

}  // namespace dodeca::check
