// The scalars with which both proofs run the sums that scalars steer.
#pragma once

#include <array>

#include "dispatch/table.hpp"

namespace dodeca::check {

/// One is long enough to be split, and both have digits of either sign.
inline constexpr std::array<api::Number, 2> scalars_for_straus{
    {{0x9e3779b97f4a7c15, 0xf39cc0605cedc834, 0x1082276bf3a27251, 0x086c6a11d0c18e95}, {0x1b7}}};
inline constexpr unsigned bits_for_straus = 252;

/// They have digits of zero and of either sign, fill buckets that are empty and full, leave some
/// additions without company, and put points into buckets that must be folded.
inline constexpr std::array<api::Number, 8> scalars_for_buckets{
    {{3}, {3}, {3}, {5}, {0}, {27}, {20}, {9}}};
inline constexpr Windows windows_for_buckets{3, 2};

}  // namespace dodeca::check
