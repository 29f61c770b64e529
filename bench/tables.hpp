// The benchmark's report, for people.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace dodeca::bench {

using Json = nlohmann::ordered_json;

/// A table for each curve and backend, and one of floats beside integers where a curve has both.
void print_tables(const Json& report);

}  // namespace dodeca::bench
