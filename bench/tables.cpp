#include "tables.hpp"

#include <array>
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

constexpr const char* batch = "batch of 16, each";
constexpr std::array compared{"Fp2 product",       "Fp2 square",           "Fp2 inverse",
                              "Miller loop",       "final exponentiation", "pairing",
                              "prepared pairing",  "product of 4",         batch,
                              "G2 multiplication", "G2 decoding"};

double least_time(const Json& result) { return result["nanoseconds"]["min"]; }

/// Of the backends with that representation, the one with the fastest pairing, if any.
std::string fastest(const Json& backends, const char* representation) {
    std::string best;
    for (const auto& [name, rows] : backends.items()) {
        const Json& pairing = rows["pairing"];
        if (pairing["representation"] == representation &&
            (best.empty() || least_time(pairing) < least_time(backends[best]["pairing"]))) {
            best = name;
        }
    }
    return best;
}

void print_comparison(const std::string& curve, const Json& backends) {
    const std::string residues = fastest(backends, "residues");
    const std::string digits = fastest(backends, "digits");
    const std::string integers = fastest(backends, "integers");
    if (integers.empty() || (residues.empty() && digits.empty())) return;
    std::cout << '\n';
    print_line(curve + ", min time", residues, digits, integers);
    for (const char* operation : compared) {
        const auto cell = [&](const std::string& backend) -> std::string {
            if (backend.empty()) return "";
            const Json& rows = backends[backend];
            if (rows.contains(operation)) return duration(least_time(rows[operation]));
            // Without a pairing in each lane, a batch costs the same as single pairings.
            return operation == batch ? duration(least_time(rows["pairing"])) : "";
        };
        print_line(std::string("  ") + operation, cell(residues), cell(digits), cell(integers));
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
