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

}  // namespace dodeca::check
