// The rows of each (curve, backend) that runs here.
#pragma once

#include <string>
#include <vector>

#include "rows.hpp"

namespace dodeca::bench {

struct Subject {
    std::string curve, backend, representation;
    std::vector<Row> rows;
};

/// Throws unless each of them gives the known answer for the pairing of the generators.
std::vector<Subject> checked_subjects();

/// The backends of this build that this CPU cannot run.
std::vector<std::string> missing_backends();

}  // namespace dodeca::bench
