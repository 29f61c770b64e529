// The long chains of operations: on exponents, on polynomials in an endomorphism, and on divisors.
#pragma once

#include <span>
#include <string_view>

#include "formulas/run.hpp"

namespace dodeca::check {

struct Chain {
    std::string_view name;
    void (*require)(Code);
};

std::span<const Chain> chains();

/// Fails the proof unless u gives p, and r divides the family's order.
void require_family();

/// Fails the proof unless the curves and their subgroups are what the chains take them to be.
void require_groups();

}  // namespace dodeca::check
