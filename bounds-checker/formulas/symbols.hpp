// Elements of Fp as numbered polynomials. This header is light, since each curve compiles it.
#pragma once

#include <cstdint>
#include <span>

#include "base/mask.hpp"
#include "formulas/parameters.hpp"
#include "kernel/operation.hpp"

namespace dodeca::check {

/// It lasts for one run. The first is 0.
enum class Symbol : std::uint32_t {};

Symbol sum_of(Symbol a, Symbol b);
Symbol difference_of(Symbol a, Symbol b);
Symbol product_of(Symbol a, Symbol b);
Symbol constant_symbol(Parameters::Number value);
Symbol selected(Mask mask, Symbol if_true, Symbol if_false);
Mask is_zero(Symbol a);
std::uint64_t number_for(Symbol a);
Symbol symbol_for(Parameters::Number number);

// Each of these passes one field value, as its parts over Fp.

using Port = void (*)(std::span<Symbol> parts);
void take_argument(std::span<Symbol> parts);
void give_result(std::span<Symbol> parts);
void give_to_stand_in(std::span<Symbol> parts);
void take_from_stand_in(std::span<Symbol> parts);

void give_condition(Mask mask);

/// Notes that the code has come to this operation, and says whether the run has a stand-in for it.
bool meets(OperationName name);
void call_stand_in(OperationName name);

}  // namespace dodeca::check
