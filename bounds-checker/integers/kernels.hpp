// The proof that the integer kernels of an entry give the right values. docs/proof.md describes it.
#pragma once

#include <string>
#include <vector>

#include "binary/tables.hpp"
#include "reports/report.hpp"

namespace dodeca::integers {

/// Adds a step for each kernel, if the step's name holds `wanted`. A kernel that the entry lacks,
/// or that has no contract, is a step that fails.
void prove_kernels(std::vector<check::Step>& steps, const binary::Image& image,
                   const binary::Entry& entry, const std::string& wanted);

}  // namespace dodeca::integers
