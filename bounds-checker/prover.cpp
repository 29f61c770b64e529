#include "prover.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "explain.hpp"
#include "ledger.hpp"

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

void oblige(const void* key, std::string_view name, Obligation::Level level, void (*prove)(),
            int lanes) {
    oblige(key, {std::string(name), level, prove, lanes});
}

double Outcome::headroom() const { return 53 - std::log2(static_cast<double>(peak)); }

Proof prove(const Subject& subject) {
    agenda() = {};
    subject.oblige_all();

    Proof proof{subject, {}};
    std::set<std::string> unproved(subject.qhasm_functions.begin(), subject.qhasm_functions.end());
    while (!agenda().waiting.empty()) {
        Outcome outcome{std::move(agenda().waiting.front()), proof.outcomes.size(), 1, {}};
        agenda().waiting.pop_front();
        if (const auto failure = attempt(outcome.obligation)) {
            outcome.failure = explain_by_rerun(outcome.obligation, *failure);
        }
        outcome.peak = ledger.peak;
        for (const std::string& function : ledger.entered) unproved.erase(function);
        proof.outcomes.push_back(std::move(outcome));
    }
    for (const std::string& function : unproved) {
        proof.outcomes.push_back({{"qhasm function " + function, Obligation::Level::kernel, {}},
                                  proof.outcomes.size(),
                                  exact_limit,
                                  "no proof runs it: add it to bounds-checker/catalogue.hpp\n"});
    }
    const auto size = [](const Outcome& x) { return x.failure.empty() ? x.peak : huge; };
    std::ranges::sort(proof.outcomes, [&](const Outcome& a, const Outcome& b) {
        return size(a) != size(b) ? size(a) > size(b) : a.found < b.found;
    });
    return proof;
}

Mutants mutate(const Proof& proof, int stride) {
    Mutants mutants;
    int seen = 0;
    for (const Outcome& outcome : proof.outcomes) {
        const Obligation& obligation = outcome.obligation;
        const bool in_kernel = obligation.level == Obligation::Level::kernel;
        const bool is_reduction = obligation.name.find(" reduce ") != std::string::npos ||
                                  obligation.name.ends_with(" shorten");
        if (obligation.level == Obligation::Level::table || (in_kernel && !is_reduction)) continue;

        attempt(obligation);
        const auto of = in_kernel ? Mutation::Of::rounding : Mutation::Of::reduction;
        const int count = in_kernel ? ledger.roundings / obligation.lanes : ledger.reductions;
        for (int number = 0; number < count; ++number) {
            if (seen++ % stride != 0) continue;
            Ledger start;
            start.mutation = {of, number, obligation.lanes};
            if (attempt(obligation, std::move(start))) {
                ++mutants.refused;
            } else {
                mutants.accepted.push_back(obligation.name + ", carry " + std::to_string(number));
            }
        }
    }
    for (const auto& [name, complaint, prove] : proof.subject.wrong_code) {
        const auto failure = attempt({name, Obligation::Level::kernel, prove});
        if (failure && std::string_view(failure->what()).find(complaint) != std::string::npos) {
            ++mutants.refused;
        } else {
            mutants.accepted.emplace_back(name);
        }
    }
    return mutants;
}

}  // namespace dodeca::check
