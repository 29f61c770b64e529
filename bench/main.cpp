// The benchmark: the rows of Table 2 of Naehrig, Niederhagen and Schwabe, and those of the API, for
// each curve and backend. docs/performance.md describes the JSON.
#include <getopt.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>

#include "measure.hpp"
#include "programs/save_report.hpp"
#include "subjects.hpp"
#include "tables.hpp"

namespace dodeca::bench {
namespace {

constexpr const char* usage =
    "usage: dodeca-bench [--all] [--curve NAME] [--json FILE] [--rounds N]\n"
    "  --all         print every row of every backend, before the summary\n"
    "  --curve NAME  time only this curve\n"
    "  --json FILE   write every row to FILE\n"
    "  --rounds N    time each row N times (51)\n";

/// On standard error. A terminal gets one line that changes and then goes, and a log each tenth.
void show_progress(int done, int rounds) {
    const std::string line =
        "Timing: " + std::to_string(done) + " of " + std::to_string(rounds) + " rounds";
    const auto tenths = [&](long long count) { return 10 * count / rounds; };
    if (isatty(STDERR_FILENO) != 0) {
        std::cerr << '\r' << (done < rounds ? line : std::string(line.size(), ' ') + '\r');
    } else if (done == 0) {
        std::cerr << "Timing:";
    } else if (tenths(done) > tenths(done - 1)) {
        std::cerr << ' ' << 10 * tenths(done) << (done < rounds ? "%" : "%\n");
    }
}

Json run_benchmark(const char* curve, int rounds) {
    const std::vector<Subject> subjects = checked_subjects(curve);
    show_progress(0, rounds);
    pin_to_one_core();
    std::vector<const Row*> rows;
    for (const Subject& subject : subjects) {
        for (const Row& row : subject.rows) rows.push_back(&row);
    }
    const CycleCounter counter;
    // Of the whole run: a scheduler mostly switches as the CPU's time is read, between samples.
    const std::int64_t start = nanoseconds();
    const std::int64_t cpu_start = cpu_nanoseconds();
    const std::vector<Timing> timings =
        measure(rows, rounds, counter, [&](int done) { show_progress(done, rounds); });
    const auto on_cpu = static_cast<double>(cpu_nanoseconds() - cpu_start);
    const auto passed = static_cast<double>(nanoseconds() - start);

    const auto as_json = [](Statistic x) { return Json{{"median", x.median}, {"min", x.minimum}}; };
    Json results = Json::array();
    auto timing = timings.begin();
    for (const Subject& subject : subjects) {
        for (const Row& row : subject.rows) {
            results.push_back({{"curve", subject.curve},
                               {"backend", subject.backend},
                               {"representation", subject.representation},
                               {"operation", row.name},
                               {"cycles", as_json(timing->cycles)},
                               {"nanoseconds", as_json(timing->nanoseconds)}});
            ++timing;
        }
    }
    if (is_emulated()) results.clear();
    return {{"format", "dodeca-bench"},
            {"version", 1},
            {"cpu", cpu_name()},
            {"compiler", compiler_name()},
            {"cycles", counter.method()},
            {"rounds", rounds},
            {"off_cpu", std::max(0.0, 1 - on_cpu / passed)},
            {"not_run", missing_backends()},
            {"results", results}};
}

int run(int argc, char** argv) {
    const char* json_path = nullptr;
    const char* curve = nullptr;
    int rounds = 51;
    bool prints_all = false;
    const std::array<option, 6> options{{{"all", no_argument, nullptr, 'a'},
                                         {"curve", required_argument, nullptr, 'c'},
                                         {"help", no_argument, nullptr, 'h'},
                                         {"json", required_argument, nullptr, 'j'},
                                         {"rounds", required_argument, nullptr, 'r'},
                                         {}}};
    bool understood = true;
    for (int c = 0; (c = getopt_long(argc, argv, "h", options.data(), nullptr)) != -1;) {
        if (c == 'h') {
            std::cout << usage;
            return EXIT_SUCCESS;
        }
        if (c == 'a') {
            prints_all = true;
        } else if (c == 'c') {
            curve = optarg;
        } else if (c == 'j') {
            json_path = optarg;
        } else {
            std::istringstream number(c == 'r' ? optarg : "");
            understood &= number >> rounds && number.eof() && rounds > 0;
        }
    }
    if (!understood || optind != argc) {
        std::cerr << usage;
        return 2;
    }
    const Json report = run_benchmark(curve, rounds);
    if (prints_all) print_details(report);
    print_summary(report);
    return saving::save("dodeca-bench", json_path, report.dump(2) + '\n') ? EXIT_SUCCESS : 2;
}

}  // namespace
}  // namespace dodeca::bench

int main(int argc, char** argv) try {
    return dodeca::bench::run(argc, argv);
} catch (const std::exception& error) {
    std::cerr << "dodeca-bench: " << error.what() << '\n';
    return EXIT_FAILURE;
}
