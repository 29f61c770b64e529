// The steps of the proof of one entry.
#pragma once

#include <string>
#include <vector>

#include "binary/tables.hpp"
#include "reports/report.hpp"

namespace dodeca::binary {

using Steps = std::vector<check::Step>;

// Each adds those of its steps whose names hold `wanted`.

/// One for each function of the entry's table.
void prove_table(Steps& steps, const Image& image, const Entry& entry, const std::string& wanted);
/// One for each function of dodeca.h that serves the entry's curve.
void prove_calls(Steps& steps, const Image& image, const Entry& entry, const std::string& wanted);
/// The interpreter computes a known pairing, in each way that the entry has.
void test_answers(Steps& steps, const Image& image, const Entry& entry, const std::string& wanted);

/// The instruction, its function and its lines, the calls that led there, and the arguments.
std::string explain(const Machine& machine, const Refusal& refusal, const std::string& arguments);

}  // namespace dodeca::binary
