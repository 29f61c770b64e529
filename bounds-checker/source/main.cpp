// The proof of the source. docs/proof.md says what it shows.
#include <array>
#include <string_view>

#include "entries.hpp"
#include "formulas.hpp"
#include "reports/command.hpp"
#include "source/prover.hpp"

namespace dodeca::check {

namespace subjects {
#define DODECA_DECLARE(entry, curve, backend) Subject entry(const char*, const char*);
DODECA_ENTRIES(DODECA_DECLARE)
DODECA_FORMULAS(DODECA_DECLARE)
}  // namespace subjects

namespace {

using namespace std::string_view_literals;

Verdict verdict_on(const Subject& subject, int stride) {
    constexpr std::array level_names{"kernel", "operation", "table", "value", "formula"};
    const std::vector<Outcome> outcomes = prove(subject);
    Verdict verdict{.curve = subject.curve, .backend = subject.backend};
    for (const auto& [obligation, peak, failure] : outcomes) {
        verdict.steps.push_back({obligation.name,
                                 level_names.at(static_cast<std::size_t>(obligation.level)), peak,
                                 failure});
    }
    verdict.sort();
    if (!verdict.holds() || stride == 0 || subject.backend == "formulas"sv) return verdict;

    const auto [refused, for_a_type, accepted] = mutate(subject, outcomes, stride);
    verdict.remarks = verdict.heading() + "refused " + std::to_string(refused) + " of " +
                      std::to_string(refused + accepted.size()) + " mutants, " +
                      std::to_string(for_a_type) + " of them only for a type's bound\n";
    for (const std::string& name : accepted) verdict.remarks += "    needless: " + name + "\n";
    verdict.has_needless_carries = !accepted.empty();
    return verdict;
}

std::vector<Job> jobs(const Request& request) {
#define DODECA_SUBJECT(entry, curve, backend) subjects::entry(curve, backend),
    const std::vector<Subject> subjects {
        DODECA_FORMULAS(DODECA_SUBJECT) DODECA_ENTRIES(DODECA_SUBJECT)
    };
    std::vector<Job> all;
    all.reserve(subjects.size());
    for (const Subject& subject : subjects) {
        all.push_back({subject.curve, subject.backend,
                       [subject, stride = request.stride] { return verdict_on(subject, stride); }});
    }
    return all;
}

}  // namespace
}  // namespace dodeca::check

int main(int argc, char** argv) {
    const char* const purpose =
        "Proves from the source that no double overflows, and that the formulas equal their\n"
        "definitions. The backend 'formulas' has the steps that a curve's backends share.";
    return dodeca::check::run({"dodeca-check", purpose, false, dodeca::check::jobs}, argc, argv);
}
