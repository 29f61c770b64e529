// The bounds checker. docs/proof.md says what it proves.
#include <getopt.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <future>
#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <thread>

#include "../tools/save_report.hpp"
#include "entries.hpp"
#include "prover.hpp"

namespace dodeca::check {

namespace subjects {
#define DODECA_DECLARE(entry, curve, backend) Subject entry(const char*, const char*);
DODECA_ENTRIES(DODECA_DECLARE)
}  // namespace subjects

namespace {

constexpr const char* usage =
    "usage: dodeca-check [--text FILE] [--json FILE] [--mutate STRIDE]\n"
    "  --text, --json  write the headroom of each operation, tightest first\n"
    "  --mutate        take out every STRIDE-th carry in turn; the proof must then fail\n";

constexpr std::array level_names{"kernel", "operation", "table"};

const char* level_of(const Outcome& outcome) {
    return level_names.at(static_cast<std::size_t>(outcome.obligation.level));
}

std::ostream& operator<<(std::ostream& out, const Subject& subject) {
    return out << std::left << std::setw(10) << subject.curve << std::setw(16) << subject.backend
               << std::right << std::fixed << std::setprecision(3);
}

void print_verdict(const Proof& proof) {
    if (!proof.holds()) {
        const Outcome& first = proof.outcomes.front();
        std::cout << proof.subject << "FAILED in " << first.obligation.name << ": "
                  << first.failure;
        for (const Outcome& outcome : proof.outcomes) {
            if (&outcome == &first || outcome.failure.empty()) continue;
            std::cout << "    also in " << outcome.obligation.name << '\n';
        }
        return;
    }
    // Kernels are proved at the limits that they state, which leave no headroom by design.
    const Outcome& tightest = *std::ranges::find_if(proof.outcomes, [](const Outcome& outcome) {
        return outcome.obligation.level != Obligation::Level::kernel;
    });
    std::cout << proof.subject << "proved: " << proof.outcomes.size() << " steps, headroom "
              << tightest.headroom() << " bits (" << tightest.obligation.name << ")\n";
}

std::string as_text(const std::vector<Proof>& proofs) {
    std::ostringstream text;
    for (const Proof& proof : proofs) {
        text << proof.subject << "\n    bits  level      name\n";
        for (const Outcome& outcome : proof.outcomes) {
            text << std::right << std::setw(8);
            outcome.failure.empty() ? text << outcome.headroom() : text << "FAILED";
            text << "  " << std::left << std::setw(11) << level_of(outcome)
                 << outcome.obligation.name << '\n';
        }
        text << '\n';
    }
    return text.str();
}

std::string as_json(const std::vector<Proof>& proofs) {
    using Json = nlohmann::ordered_json;
    Json all = Json::array();
    for (const Proof& proof : proofs) {
        Json steps = Json::array();
        for (const Outcome& outcome : proof.outcomes) {
            Json step{{"name", outcome.obligation.name}, {"level", level_of(outcome)}};
            if (outcome.failure.empty()) {
                step["largest"] = outcome.peak;
                step["headroom_bits"] = outcome.headroom();
            } else {
                step["failure"] = outcome.failure;
            }
            steps.push_back(step);
        }
        all.push_back({{"curve", proof.subject.curve},
                       {"backend", proof.subject.backend},
                       {"proved", proof.holds()},
                       {"steps", steps}});
    }
    return Json{{"format", "dodeca-proof"}, {"version", 1}, {"proofs", all}}.dump(2) + "\n";
}

bool save(const char* path, const std::string& content) {
    return saving::save("dodeca-check", path, content);
}

struct Result {
    Proof proof;
    Mutants mutants;
};

/// Proves each subject on some thread, and prints the verdicts in order.
bool prove_all(const std::vector<Subject>& subjects, int stride, std::vector<Proof>& proofs) {
    std::vector<std::packaged_task<Result()>> tasks;
    std::vector<std::future<Result>> results;
    for (const Subject& subject : subjects) {
        tasks.emplace_back([=] {
            const Proof proof = prove(subject);
            return Result{proof, proof.holds() && stride > 0 ? mutate(proof, stride) : Mutants{}};
        });
        results.push_back(tasks.back().get_future());
    }
    std::atomic<std::size_t> next = 0;
    std::vector<std::jthread> workers(std::clamp(std::thread::hardware_concurrency(), 1U, 4U));
    for (std::jthread& worker : workers) {
        worker = std::jthread([&] {
            for (std::size_t k = next++; k < tasks.size(); k = next++) tasks[k]();
        });
    }

    bool success = true;
    for (std::future<Result>& result : results) {
        const auto [proof, mutants] = result.get();
        print_verdict(proof);
        if (proof.holds() && stride > 0) {
            std::cout << proof.subject << "refused " << mutants.refused << " of "
                      << mutants.refused + mutants.accepted.size() << " mutants\n";
        }
        for (const std::string& name : mutants.accepted)
            std::cout << "    needless: " << name << '\n';
        std::cout.flush();
        success &= proof.holds() && mutants.accepted.empty();
        proofs.push_back(proof);
    }
    return success;
}

int run(int argc, char** argv) {
    const char* text_path = nullptr;
    const char* json_path = nullptr;
    int stride = 0;
    const std::array<option, 4> options{{{"text", required_argument, nullptr, 't'},
                                         {"json", required_argument, nullptr, 'j'},
                                         {"mutate", required_argument, nullptr, 'm'},
                                         {}}};
    bool understood = true;
    for (int c = 0; (c = getopt_long(argc, argv, "", options.data(), nullptr)) != -1;) {
        if (c == 't') {
            text_path = optarg;
        } else if (c == 'j') {
            json_path = optarg;
        } else {
            understood &= c == 'm' && std::istringstream(optarg) >> stride && stride > 0;
        }
    }
    if (!understood || optind != argc) {
        std::cerr << usage;
        return 2;
    }

    std::vector<Proof> proofs;
#define DODECA_SUBJECT(entry, curve, backend) subjects::entry(curve, backend),
    const bool success = prove_all({ DODECA_ENTRIES(DODECA_SUBJECT) }, stride, proofs);
    if (proofs.empty()) std::cout << "No backend on doubles was chosen: nothing to prove.\n";
    if (!save(text_path, as_text(proofs)) || !save(json_path, as_json(proofs))) return 2;
    return success ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace
}  // namespace dodeca::check

int main(int argc, char** argv) try {
    return dodeca::check::run(argc, argv);
} catch (const std::exception& error) {
    std::cerr << "dodeca-check: " << error.what() << '\n';
    return 2;
}
