// Shares pairs among lanes and threads.
#pragma once

#include <cstddef>

#include "dispatch/choice.hpp"

namespace dodeca::api {

/// Writes the pairing of each pair, with its tag, on up to so many threads.
void pair_all(const Engine& engine, dodeca_gt* out, Pairs pairs, std::size_t threads);

/// The product of the pairings.
dodeca_gt product_of(const Engine& engine, Pairs pairs);

}  // namespace dodeca::api
