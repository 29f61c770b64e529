// The command line that the two checkers share.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "reports/report.hpp"

namespace dodeca::check {

struct Job {
    std::string curve, backend;
    std::function<Verdict()> run;
};

struct Request {
    std::vector<std::string> libraries;
    std::string step;  ///< Only the steps whose names hold this.
    int stride = 0;    ///< of --mutate
};

struct Checker {
    const char* name;
    const char* purpose;
    bool reads_libraries;  ///< The other one mutates.
    std::vector<Job> (*jobs)(const Request& request);
};

/// Runs the chosen jobs, prints their verdicts in order, and returns the exit status.
int run(const Checker& checker, int argc, char** argv);

}  // namespace dodeca::check
