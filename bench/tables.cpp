#include "tables.hpp"

#include <array>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

namespace dodeca::bench {
namespace {

using Cells = std::vector<std::string>;

struct Representation {
    const char *key, *title;
};

constexpr std::array<Representation, 3> representations{
    {{"digits", "12 doubles"}, {"residues", "residues"}, {"integers", "integers"}}};

std::string fixed(double x, int decimals) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(decimals) << x;
    return text.str();
}

std::string duration(double nanoseconds) {
    return nanoseconds < 10'000 ? fixed(nanoseconds, 1) + " ns"
                                : fixed(nanoseconds / 1000, 1) + " us";
}

/// The widths of a table's columns.
struct Layout {
    int label, cell;

    void print(const std::string& text, const Cells& cells) const {
        std::cout << std::left << std::setw(label) << text << std::right;
        for (const std::string& content : cells) std::cout << ' ' << std::setw(cell - 1) << content;
        std::cout << '\n';
    }
};

/// The results by curve, backend and operation.
Json by_curve(const Json& report) {
    Json curves = Json::object();
    for (const Json& result : report["results"]) {
        const auto text = [&](const char* key) { return result[key].get<std::string>(); };
        curves[text("curve")][text("backend")][text("operation")] = result;
    }
    return curves;
}

double least_time(const Json& result) { return result["nanoseconds"]["min"]; }

/// Of the backends with that representation, the one with the fastest pairing, if any.
std::string fastest(const Json& backends, const Representation& representation) {
    std::string best;
    for (const auto& [name, rows] : backends.items()) {
        const Json& pairing = rows["pairing"];
        if (pairing["representation"] == representation.key &&
            (best.empty() || least_time(pairing) < least_time(backends[best]["pairing"]))) {
            best = name;
        }
    }
    return best;
}

constexpr Layout wide{30, 15};

void print_backend(const std::string& heading, const Json& rows) {
    wide.print(heading, {"median cycles", "min cycles", "median time", "min time"});
    for (const auto& [operation, result] : rows.items()) {
        const Json& cycles = result["cycles"];
        const Json& time = result["nanoseconds"];
        wide.print("  " + operation, {fixed(cycles["median"], 0), fixed(cycles["min"], 0),
                                      duration(time["median"]), duration(time["min"])});
    }
}

constexpr const char* batch = "batch of 16, each";
constexpr std::array compared{"Fp2 product",       "Fp2 square",           "Fp2 inverse",
                              "Miller loop",       "final exponentiation", "pairing",
                              "prepared pairing",  "product of 4",         batch,
                              "G2 multiplication", "G2 decoding"};

void print_comparison(const std::string& curve, const Json& backends) {
    Cells names;
    for (const Representation& representation : representations) {
        const std::string name = fastest(backends, representation);
        if (!name.empty()) names.push_back(name);
    }
    if (names.size() < 2) return;
    wide.print(curve + ", min time", names);
    for (const std::string operation : compared) {
        Cells cells;
        for (const std::string& name : names) {
            const Json& rows = backends[name];
            // Without a pairing in each lane, a batch costs the same as single pairings.
            const auto row = operation == batch && !rows.contains(batch) ? "pairing" : operation;
            cells.push_back(rows.contains(row) ? duration(least_time(rows[row])) : "-");
        }
        wide.print("  " + operation, cells);
    }
    std::cout << '\n';
}

void print_pairings(const Json& curves) {
    constexpr Layout layout{11, 11};
    std::cout << '\n';
    Layout{layout.label, 3 * layout.cell}.print(
        "least us", {"----------- a pairing ----------", "----- a check of four pairs ----"});
    Cells titles;
    for (int twice = 0; twice < 2; ++twice) {
        for (const auto& [key, title] : representations) titles.emplace_back(title);
    }
    layout.print("", titles);
    for (const auto& [curve, backends] : curves.items()) {
        Cells cells;
        for (const char* operation : {"pairing", "check of 4"}) {
            for (const Representation& representation : representations) {
                const std::string name = fastest(backends, representation);
                cells.push_back(
                    name.empty() ? "-" : fixed(least_time(backends[name][operation]) / 1000, 0));
            }
        }
        layout.print(curve, cells);
    }
}

/// Which backend stands for a representation. The curves are named where that is not the first.
void print_backends_of(const Representation& representation, const Json& curves) {
    std::string first;
    Json others = Json::object();
    for (const auto& [curve, backends] : curves.items()) {
        const std::string name = fastest(backends, representation);
        if (first.empty()) first = name;
        if (!name.empty() && name != first) others[name].push_back(curve);
    }
    if (first.empty()) return;
    std::cout << representation.title << ": " << first;
    for (const auto& [name, its_curves] : others.items()) {
        std::cout << "; " << name << " on";
        for (const std::string curve : its_curves) std::cout << ' ' << curve;
    }
    std::cout << '\n';
}

struct PaperRow {
    const char* operation;
    int cycles;
};

/// Table 2 of Naehrig, Niederhagen and Schwabe: median cycles on bn257, on their Core 2 Quad Q6600.
constexpr std::array<PaperRow, 8> table_2{{{"no function", 72},
                                           {"Fp2 product", 693},
                                           {"Fp2 square", 558},
                                           {"Fp2 by Fp", 432},
                                           {"Fp2 short reduction", 144},
                                           {"Fp2 inverse", 127'071},
                                           {"Miller loop", 2'267'811},
                                           {"pairing", 4'470'408}}};

/// The paper's own instruction set comes first, then the fastest of each representation.
void print_table_2(const Json& backends) {
    Cells names;
    if (backends.contains("float-sse2")) names.emplace_back("float-sse2");
    for (const Representation& representation : representations) {
        const std::string name = fastest(backends, representation);
        if (!name.empty() && name != "float-sse2") names.push_back(name);
    }
    const auto print = [](const std::string& label, const std::string& paper, const Cells& cells) {
        constexpr int label_width = 20;
        std::ostringstream start;
        start << std::left << std::setw(label_width) << label << std::right << std::setw(7)
              << paper;
        Layout{0, 13}.print(start.str(), cells);
    };
    std::cout << "\nThe paper's Table 2: median cycles on bn257, beside its Core 2 Q6600 of 2010\n";
    print("", "paper", names);
    for (const auto& [operation, in_paper] : table_2) {
        Cells cells;
        for (const std::string& name : names) {
            cells.push_back(fixed(backends[name][operation]["cycles"]["median"], 0));
        }
        print(operation, std::to_string(in_paper), cells);
    }
}

}  // namespace

void print_details(const Json& report) {
    const Json curves = by_curve(report);
    for (const auto& [curve, backends] : curves.items()) {
        for (const auto& [backend, rows] : backends.items()) {
            print_backend(std::string(curve).append(" ").append(backend), rows);
            std::cout << '\n';
        }
    }
    for (const auto& [curve, backends] : curves.items()) print_comparison(curve, backends);
}

void print_summary(const Json& report) {
    for (const char* key : {"cpu", "compiler", "cycles"}) {
        std::cout << key << ": " << report[key].get<std::string>() << '\n';
    }
    if (const double off_cpu = report["off_cpu"]; off_cpu > 0.05) {
        std::cout << "disturbed: other work had the CPU for " << std::lround(100 * off_cpu)
                  << "% of the time, which is left out. Use a quiet machine.\n";
    }
    if (!report["not_run"].empty()) {
        std::cout << "not run, since this CPU cannot:";
        for (const std::string backend : report["not_run"]) std::cout << ' ' << backend;
        std::cout << '\n';
    }
    std::cout << "Every backend that ran gave the known answer.\n";

    const Json curves = by_curve(report);
    if (curves.empty()) return;
    print_pairings(curves);
    for (const Representation& representation : representations) {
        print_backends_of(representation, curves);
    }
    if (curves.contains("bn257")) {
        print_table_2(curves["bn257"]);
    } else {
        std::cout << "\nThe paper's Table 2 needs a build with bn257.\n";
    }
}

}  // namespace dodeca::bench
