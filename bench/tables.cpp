#include "tables.hpp"

#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>

namespace dodeca::bench {
namespace {

std::string fixed(double x, int decimals) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(decimals) << x;
    return text.str();
}

std::string duration(double nanoseconds) {
    return nanoseconds < 10'000 ? fixed(nanoseconds, 1) + " ns"
                                : fixed(nanoseconds / 1000, 1) + " us";
}

void print_line(const std::string& label, const auto&... cells) {
    std::cout << std::left << std::setw(30) << label << std::right;
    ((std::cout << std::setw(15) << cells), ...) << '\n';
}

void print_backend(const std::string& heading, const Json& rows) {
    print_line(heading, "median cycles", "min cycles", "median time", "min time");
    for (const auto& [operation, result] : rows.items()) {
        const Json& cycles = result["cycles"];
        const Json& time = result["nanoseconds"];
        print_line("  " + operation, fixed(cycles["median"], 0), fixed(cycles["min"], 0),
                   duration(time["median"]), duration(time["min"]));
    }
}

double least_time(const Json& result) { return result["nanoseconds"]["min"]; }

/// Of the backends whose names begin with `kind`, the one with the fastest pairing, if any.
std::string fastest(const Json& backends, const char* kind) {
    std::string best;
    for (const auto& [name, rows] : backends.items()) {
        if (name.starts_with(kind) &&
            (best.empty() || least_time(rows["pairing"]) < least_time(backends[best]["pairing"]))) {
            best = name;
        }
    }
    return best;
}

void print_comparison(const std::string& curve, const Json& backends) {
    const std::string floats = fastest(backends, "float");
    const std::string integers = fastest(backends, "mont");
    if (floats.empty() || integers.empty()) return;
    std::cout << '\n';
    print_line(curve + ", min time", floats, integers, "float/integer");
    for (const auto& [operation, result] : backends[floats].items()) {
        // Integers have no lanes, so a batch costs them the same as single pairings.
        const std::string other = operation == "batch of 16, each" ? "pairing" : operation;
        if (!backends[integers].contains(other) || operation == "no function") continue;
        const double time = least_time(result);
        const double other_time = least_time(backends[integers][other]);
        print_line("  " + operation, duration(time), duration(other_time),
                   fixed(time / other_time, 2));
    }
}

}  // namespace

void print_tables(const Json& report) {
    for (const char* key : {"cpu", "compiler", "cycles"}) {
        std::cout << key << ": " << report[key].get<std::string>() << '\n';
    }
    for (const std::string backend : report["not_run"]) {
        std::cout << "not run, since this CPU cannot: " << backend << '\n';
    }
    std::cout << "Every backend that runs here gave the known answer.\n";

    Json curves = Json::object();
    for (const Json& result : report["results"]) {
        const auto text = [&](const char* key) { return result[key].get<std::string>(); };
        curves[text("curve")][text("backend")][text("operation")] = result;
    }
    for (const auto& [curve, backends] : curves.items()) {
        for (const auto& [backend, rows] : backends.items()) {
            std::cout << '\n';
            print_backend(std::string(curve).append(" ").append(backend), rows);
        }
    }
    for (const auto& [curve, backends] : curves.items()) print_comparison(curve, backends);
}

}  // namespace dodeca::bench
