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

/// Those of one curve, or of all if it is null. Throws unless each of them gives the known answer
/// for the pairing of the generators.
std::vector<Subject> checked_subjects(const char* only_curve);

/// The backends that this CPU cannot run: those of this build, and those that it left out for that.
std::vector<std::string> missing_backends();

}  // namespace dodeca::bench
