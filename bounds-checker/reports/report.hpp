// What a checker has found, and the ways in which it says so.
#pragma once

#include <string>
#include <vector>

#include "rules/form.hpp"

namespace dodeca::check {

struct Step {
    std::string name;
    std::string level;    ///< kernel, operation, table or call
    Size peak = 0;        ///< the largest bound of a double, or 0 if there is none
    std::string failure;  ///< Empty if it is proved. Its first "    at file:line" is its place.
};

/// Of one (curve, backend).
struct Verdict {
    std::string curve, backend;
    std::string architecture;  ///< of machine code
    std::vector<Step> steps;
    std::string remarks;  ///< whole lines
    bool has_needless_carries = false;

    /// Failures first, then the tightest.
    void sort();
    [[nodiscard]] bool holds() const { return steps.front().failure.empty(); }
    /// The columns with which its lines begin.
    [[nodiscard]] std::string heading() const;
};

std::string as_summary(const Verdict& verdict);
std::string as_text(const std::vector<Verdict>& verdicts);
std::string as_json(const std::vector<Verdict>& verdicts);
std::string as_junit(const std::vector<Verdict>& verdicts);

}  // namespace dodeca::check
