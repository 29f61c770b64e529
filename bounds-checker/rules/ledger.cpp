#include "rules/ledger.hpp"

#include <execinfo.h>

#include <utility>

#include "rules/estimate.hpp"

namespace dodeca::check {

thread_local Ledger ledger;  // NOLINT(*-avoid-non-const-global-variables, *-static-initialization)

Calls current_calls() {
    Calls calls(128);
    calls.resize(backtrace(calls.data(), static_cast<int>(calls.size())));
    return calls;
}

CheckDouble Ledger::record(double sample, Fact fact) {
    const auto number = static_cast<std::uint32_t>(facts.size());
    facts.push_back(std::move(fact));
    if (const auto found = watched.find(number); found != watched.end()) {
        found->second = current_calls();
    }
    return {sample, number};
}

ExactValues& exact_values() {
    if (!ledger.exact_values) ledger.exact_values = std::make_shared<ExactValues>();
    return *ledger.exact_values;
}

Unknown Ledger::new_unknown(Size bound, Origin origin) {
    origins.push_back(origin);
    unknowns.push_back(bound);
    return static_cast<Unknown>(unknowns.size() - 1);
}

bool Ledger::drops_rounding() {
    const int count = roundings++;
    return mutation && mutation->of == Mutation::Of::rounding &&
           mutation->number == count / mutation->lanes;
}

bool Ledger::drops_reduction() {
    if (!tracking) return false;
    const int count = reductions++;
    return mutation && mutation->of == Mutation::Of::reduction && mutation->number == count;
}

}  // namespace dodeca::check
