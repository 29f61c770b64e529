#include "source/prover.hpp"

#include <algorithm>
#include <deque>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "reports/explain.hpp"
#include "rules/ledger.hpp"

namespace dodeca::check {
namespace {

struct Agenda {
    std::deque<Obligation> waiting;
    std::set<const void*> keys;
};

Agenda& agenda() {
    thread_local Agenda the_agenda;
    return the_agenda;
}

std::optional<Failure> attempt(const Obligation& obligation, Ledger start = {}) {
    ledger = std::move(start);
    ledger.tracking = true;
    try {
        obligation.prove();
    } catch (const Failure& failure) {
        return failure;
    }
    return std::nullopt;
}

/// Recording calls is slow, so a second run records those of the few facts behind the failure.
std::string explain_by_rerun(const Obligation& obligation, const Failure& failure) {
    Ledger start;
    for (const std::uint32_t fact : causes(failure)) start.watched[fact] = {};
    attempt(obligation, std::move(start));
    return explain(failure);
}

}  // namespace

void oblige(const void* key, Obligation obligation) {
    if (key == nullptr || agenda().keys.insert(key).second) {
        agenda().waiting.push_back(std::move(obligation));
    }
}

bool oblige(const void* key, std::string_view name, Obligation::Level level, void (*prove)(),
            int lanes) {
    const bool is_new = !agenda().keys.contains(key);
    oblige(key, {std::string(name), level, prove, lanes});
    return is_new;
}

std::vector<Outcome> prove(const Subject& subject) {
    agenda() = {};
    subject.oblige_all();

    std::vector<Outcome> outcomes;
    std::set<std::string> unproved(subject.qhasm_functions.begin(), subject.qhasm_functions.end());
    while (!agenda().waiting.empty()) {
        Outcome outcome{std::move(agenda().waiting.front()), 1, {}};
        agenda().waiting.pop_front();
        if (const auto failure = attempt(outcome.obligation)) {
            outcome.failure = explain_by_rerun(outcome.obligation, *failure);
        }
        outcome.peak = outcome.obligation.is_of_bounds() ? ledger.peak : 0;
        for (const std::string& function : ledger.entered) unproved.erase(function);
        outcomes.push_back(std::move(outcome));
    }
    for (const std::string& function : unproved) {
        outcomes.push_back({{"qhasm function " + function, Obligation::Level::kernel, {}},
                            exact_limit,
                            "no proof runs it: add it to bounds-checker/source/catalogue.hpp\n"});
    }
    return outcomes;
}

namespace {

void try_wrong_code(const Subject& subject, Mutants& mutants) {
    for (const auto& [name, complaint, prove] : subject.wrong_code) {
        const auto failure = attempt({name, Obligation::Level::kernel, prove});
        if (failure && std::string_view(failure->what()).find(complaint) != std::string::npos) {
            ++mutants.refused;
        } else {
            mutants.accepted.emplace_back(name);
        }
    }
}

}  // namespace

Mutants mutate(const Subject& subject, const std::vector<Outcome>& outcomes, int stride) {
    Mutants mutants;
    int seen = 0;
    for (const Outcome& outcome : outcomes) {
        const Obligation& obligation = outcome.obligation;
        const bool in_kernel = obligation.level == Obligation::Level::kernel;
        const bool is_reduction = obligation.name.find(" reduce ") != std::string::npos ||
                                  obligation.name.ends_with(" shorten");
        if (in_kernel ? !is_reduction : obligation.level != Obligation::Level::operation) continue;

        attempt(obligation);
        const auto of = in_kernel ? Mutation::Of::rounding : Mutation::Of::reduction;
        const int count = in_kernel ? ledger.roundings / obligation.lanes : ledger.reductions;
        for (int number = 0; number < count; ++number) {
            if (seen++ % stride != 0) continue;
            Ledger start;
            start.mutation = {of, number, obligation.lanes};
            if (const auto failure = attempt(obligation, std::move(start))) {
                ++mutants.refused;
                mutants.for_a_type += failure->is_of_a_type ? 1 : 0;
            } else {
                mutants.accepted.push_back(obligation.name + ", carry " + std::to_string(number));
            }
        }
    }
    try_wrong_code(subject, mutants);
    return mutants;
}

}  // namespace dodeca::check
