// Obliges the proof to cover every function of a table.
//
// Only integers enter a table, and each 16 bits of them become an unknown. No branch can depend on
// a CheckDouble, so one run stands for all inputs.
#pragma once

#include "dispatch/table.hpp"

namespace dodeca::check {

void oblige_table(const api::Table& table);

}  // namespace dodeca::check
