// The steps of the proof of the formulas. A step's name says what its code is held to.
#pragma once

#include <span>
#include <string>

#include "formulas/parameters.hpp"

namespace dodeca::check {

struct NamedCode {
    const char* name;
    void (*code)();
};

/// All the steps of one curve, whose code runs on symbols.
void oblige_formulas(const Parameters& curve, std::span<const NamedCode> all);

/// That a kernel or an operation on doubles has the value that its name says.
void oblige_value(const Parameters& curve, const std::string& name, void (*code)());

}  // namespace dodeca::check
