// The benchmark's report, for people.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace dodeca::bench {

using Json = nlohmann::ordered_json;

/// Every row of every backend, and for each curve more rows of the three representations.
void print_details(const Json& report);

/// One screen: the machine, the three representations on each curve, and the paper's Table 2.
void print_summary(const Json& report);

}  // namespace dodeca::bench
