#include "reports/report.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <map>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <sstream>

namespace dodeca::check {
namespace {

/// The bits between the largest bound and 2⁵³.
double headroom(const Step& step) {
    return 53 - std::log2(static_cast<double>(std::max<Size>(step.peak, 1)));
}

std::ostringstream with_three_decimals() {
    std::ostringstream text;
    text << std::fixed << std::setprecision(3);
    return text;
}

void add_failure(pugi::xml_node test, const std::string& text) {
    constexpr std::string_view label = "\n    at ";
    if (const std::size_t found = text.find(label); found != std::string::npos) {
        const std::size_t start = found + label.size();
        const std::string place = text.substr(start, text.find('\n', start) - start);
        const std::size_t colon = place.rfind(':');
        test.append_attribute("file") = place.substr(0, colon).c_str();
        test.append_attribute("line") = place.substr(colon + 1).c_str();
    }
    pugi::xml_node failure = test.append_child("failure");
    failure.append_attribute("message") = text.substr(0, text.find('\n')).c_str();
    failure.text() = text.c_str();
}

}  // namespace

void Verdict::sort() {
    std::multimap<Size, Step, std::greater<>> sorted;  // Ties keep their order.
    for (const Step& x : steps) sorted.emplace(x.failure.empty() ? x.peak : huge, x);
    steps.clear();
    for (const auto& [peak, x] : sorted) steps.push_back(x);
}

std::string Verdict::heading() const {
    std::ostringstream text;
    text << std::left << std::setw(10) << curve << std::setw(16) << backend;
    if (!architecture.empty()) text << std::setw(9) << architecture;
    return text.str();
}

std::string as_summary(const Verdict& verdict) {
    auto text = with_three_decimals();
    text << verdict.heading();
    if (!verdict.holds()) {
        text << "FAILED in " << verdict.steps[0].name << ": " << verdict.steps[0].failure;
        for (const Step& step : std::span(verdict.steps).subspan(1)) {
            if (!step.failure.empty()) text << "    also in " << step.name << '\n';
        }
        return text.str() + verdict.remarks;
    }
    // Kernels are proved at the limits that they state, which leave no headroom by design.
    // With --step there may be no others.
    const auto other = std::ranges::find_if(
        verdict.steps, [](const Step& step) { return step.level != "kernel"; });
    const Step& tightest = other != verdict.steps.end() ? *other : verdict.steps.front();
    text << "proved: " << verdict.steps.size() << " steps, ";
    if (tightest.peak == 0) {
        text << "no doubles\n";
    } else {
        text << "headroom " << headroom(tightest) << " bits (" << tightest.name << ")\n";
    }
    return text.str() + verdict.remarks;
}

std::string as_text(const std::vector<Verdict>& verdicts) {
    auto text = with_three_decimals();
    for (const Verdict& verdict : verdicts) {
        text << verdict.heading() << "\n    bits  level      name\n";
        for (const Step& step : verdict.steps) {
            text << std::right << std::setw(8);
            step.failure.empty() ? text << headroom(step) : text << "FAILED";
            text << "  " << std::left << std::setw(11) << step.level << step.name << '\n';
        }
        text << '\n';
    }
    return text.str();
}

std::string as_json(const std::vector<Verdict>& verdicts) {
    using Json = nlohmann::ordered_json;
    Json all = Json::array();
    for (const Verdict& verdict : verdicts) {
        Json proof{{"curve", verdict.curve}, {"backend", verdict.backend}};
        if (!verdict.architecture.empty()) proof["architecture"] = verdict.architecture;
        proof["proved"] = verdict.holds();
        for (const Step& step : verdict.steps) {
            Json row{{"name", step.name}, {"level", step.level}};
            if (step.failure.empty()) {
                row["largest"] = step.peak;
                row["headroom_bits"] = headroom(step);
            } else {
                row["failure"] = step.failure;
            }
            proof["steps"].push_back(row);
        }
        all.push_back(proof);
    }
    const Json report{{"format", "dodeca-proof"}, {"version", 1}, {"proofs", all}};
    return report.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string as_junit(const std::vector<Verdict>& verdicts) {
    pugi::xml_document document;
    pugi::xml_node all = document.append_child("testsuites");
    for (const Verdict& verdict : verdicts) {
        const std::string name = verdict.curve + "." + verdict.backend +
                                 (verdict.architecture.empty() ? "" : "." + verdict.architecture);
        pugi::xml_node suite = all.append_child("testsuite");
        suite.append_attribute("name") = name.c_str();
        suite.append_attribute("tests") = verdict.steps.size();
        suite.append_attribute("failures") = std::ranges::count_if(
            verdict.steps, [](const Step& step) { return !step.failure.empty(); });
        for (const Step& step : verdict.steps) {
            pugi::xml_node test = suite.append_child("testcase");
            test.append_attribute("classname") = name.c_str();
            test.append_attribute("name") = step.name.c_str();
            if (!step.failure.empty()) add_failure(test, step.failure);
        }
    }
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

}  // namespace dodeca::check
