#include "binary/steps.hpp"

#include <optional>
#include <utility>

#include "binary/reals.hpp"

namespace dodeca::binary {
namespace {

class TableProver {
   public:
    TableProver(const Image& image, const Entry& entry)
        : curve_(entry.curve),
          machine_(Machine::of(image)),
          settings_{.may_fuse = fuses(entry.backend), .stored_bound = curve_.residue_bound} {
        if (is_on_residues(entry.backend))
            settings_.reductions = &reductions_.emplace(curve_.bases);
        machine_->system.may_be_asked = false;
    }

    check::Step prove(const TableCall& call) {
        check::Step step{call.name, "table", 0, ""};
        Choices choices;
        do {
            step.failure = failure_of(call, choices);
            step.peak = step.failure.empty() ? std::max(step.peak, peak_of_reals()) : 0;
        } while (step.failure.empty() && choices.next());
        return step;
    }

   private:
    /// Takes more care, for this run and those after it, until no bound is too large. What fails
    /// even so is followed instruction by instruction, and then to where its trouble began.
    std::string failure_of(const TableCall& call, Choices& choices) {
        Machine& m = *machine_;
        settings_.stop_at = 0;
        for (m.summaries.are_used = true;;) {
            m.memory.clear();
            m.mode = known(m.modes.right);
            forget_conditions();
            start_reals(settings_);
            choices.rewind();
            try {
                run(m, curve_, call, choices);
                return "";
            } catch (const Refusal& refusal) {
                const auto* const spoiled = dynamic_cast<const Spoiled*>(&refusal);
                if (spoiled != nullptr && spoiled->is_overflow &&
                    settings_.care != Care::thorough) {
                    settings_.care = settings_.care == Care::quick ? Care::lasting : Care::thorough;
                    m.summaries.clear();
                } else if (m.summaries.are_used) {
                    m.summaries.are_used = false;
                } else if (spoiled != nullptr && settings_.stop_at == 0) {
                    settings_.stop_at = spoiled->origin;
                } else {
                    return explain(m, refusal, choices.notes());
                }
            }
        }
    }

    const Curve& curve_;
    std::unique_ptr<Machine> machine_;
    std::optional<Reductions> reductions_;
    Settings settings_;
};

}  // namespace

std::string explain(const Machine& machine, const Refusal& refusal, const std::string& arguments) {
    std::string text = std::string(refusal.what()) + "\n";
    const Instruction* const instruction = machine.current();
    const std::string with = arguments.empty() ? "" : "    with " + arguments + "\n";
    if (instruction == nullptr) return text + with;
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
    return text + with;
}

void prove_table(Steps& steps, const Image& image, const Entry& entry, const std::string& wanted) {
    TableProver prover(image, entry);
    for (const TableCall& call : calls_of(image, entry)) {
        if (call.is_run && call.name.find(wanted) != std::string::npos)
            steps.push_back(prover.prove(call));
    }
}

}  // namespace dodeca::binary
