// The proof of the machine code. docs/proof.md says what it shows.
#include <utility>

#include "binary/guard.hpp"
#include "binary/reals.hpp"
#include "integers/kernels.hpp"
#include "reports/command.hpp"

namespace dodeca::binary {
namespace {

/// The instruction, its function and its lines, and then the calls that led there.
std::string explain(const Machine& machine, const Refusal& refusal) {
    std::string text = std::string(refusal.what()) + "\n";
    const Instruction* const instruction = machine.current();
    if (instruction == nullptr) return text;
    const Image& image = machine.image;
    text += "    " + hexadecimal(instruction->address) + ": " + instruction->text + "\n";
    text += "    in " + image.function_at(instruction->address) + "\n";
    const char* label = "    at ";
    for (const std::string& line : image.lines_at(instruction->address)) {
        text += std::exchange(label, "    inlined at ") + line + "\n";
    }
    for (const u64 caller : machine.callers()) {
        const auto lines = image.lines_at(caller);
        text += "    called from " + image.function_at(caller) +
                (lines.empty() ? "" : " at " + lines[0]) + "\n";
    }
    return text;
}

/// Takes more care, for this call and those after it, until no bound is too large.
check::Step prove(Machine& machine, const TableCall& call, Settings& settings) {
    for (settings.stop_at = 0;;) {
        machine.memory.clear();
        machine.mode = known(machine.modes.right);
        forget_conditions();
        start_reals(settings);
        try {
            call.run(machine);
            return {call.name, "table", peak_of_reals(), ""};
        } catch (const Refusal& refusal) {
            const auto* const spoiled = dynamic_cast<const Spoiled*>(&refusal);
            if (spoiled == nullptr || settings.stop_at != 0)
                return {call.name, "table", 0, explain(machine, refusal)};
            if (spoiled->is_overflow && settings.care != Care::thorough) {
                settings.care = settings.care == Care::quick ? Care::lasting : Care::thorough;
            } else {
                settings.stop_at = spoiled->origin;
            }
        }
    }
}

check::Step guard_step(const Image& image, const Entry& entry) {
    check::Step step{"floating-point modes", "call", 0, ""};
    const auto machine = Machine::of(image);
    try {
        prove_guards(*machine, entry);
    } catch (const Refusal& refusal) {
        step.failure = explain(*machine, refusal);
    }
    return step;
}

check::Verdict verdict_on(const Image& image, const Entry& entry) {
    const char* const architecture =
        image.architecture() == Architecture::x86_64 ? "amd64" : "aarch64";
    check::Verdict verdict{
        .curve = entry.curve.name, .backend = entry.backend, .architecture = architecture};
    const auto machine = Machine::of(image);
    Settings settings{.may_fuse = fuses(entry.backend), .stored_bound = entry.curve.residue_bound};
    for (const TableCall& call : calls_of(image, entry)) {
        if (call.run) verdict.steps.push_back(prove(*machine, call, settings));
    }
    verdict.sort();
    if (verdict.steps[0].peak != 0) verdict.steps.push_back(guard_step(image, entry));
    integers::prove_kernels(verdict.steps, image, entry, "");
    verdict.sort();
    return verdict;
}

std::vector<check::Job> jobs(const check::Request& request) {
    std::vector<check::Job> all;
    for (const std::string& path : request.libraries) {
        try {
            const auto image = std::make_shared<const Image>(path);
            const std::vector<Entry> entries = entries_in(*image);
            if (entries.empty())
                throw std::runtime_error("it has no table of dodeca's for the chosen curves");
            for (const Entry& entry : entries) {
                all.push_back({entry.curve.name, entry.backend,
                               [image, entry] { return verdict_on(*image, entry); }});
            }
        } catch (const std::exception& error) {
            throw std::runtime_error("cannot read " + path + ": " + error.what());
        }
    }
    return all;
}

}  // namespace
}  // namespace dodeca::binary

int main(int argc, char** argv) {
    const char* const purpose =
        "Proves that no double overflows, and that no branch or address depends on a secret,\n"
        "in the machine code of each libdodeca.a or libdodeca.so, for amd64 or AArch64.";
    return dodeca::check::run({"dodeca-check-binary", purpose, true, dodeca::binary::jobs}, argc,
                              argv);
}
