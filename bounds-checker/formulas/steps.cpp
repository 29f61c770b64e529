#include "formulas/steps.hpp"

#include <algorithm>

#include "formulas/chains.hpp"
#include "formulas/groups.hpp"
#include "formulas/identities.hpp"
#include "source/obligation.hpp"

namespace dodeca::check {

void oblige_formulas(const Parameters& curve, std::span<const NamedCode> all) {
    const auto add = [&](const char* name, const std::function<void()>& require) {
        oblige(nullptr, {name, Obligation::Level::formula, [&curve, require] {
                             use_curve(curve);
                             require();
                         }});
    };
    add("parameters of the pairing", require_family);
    if (!curve.cube_root_of_one.empty()) add("orders of the groups", require_groups);
    for (const auto& [name, code] : all) {
        const auto chain = std::ranges::find(chains(), name, &Chain::name);
        if (chain == chains().end()) {
            add(name, [name = name, code = code] { require_identity(name, code); });
        } else {
            add(name, [require = chain->require, code = code] { require(code); });
        }
    }
}

void oblige_value(const Parameters& curve, const std::string& name, void (*code)()) {
    const auto prove = [&curve, name, code, place = current_calls()] {
        use_curve(curve);
        try {
            require_identity(name, code);
        } catch (Failure& failure) {
            if (failure.cause == 0) failure.calls = place;
            throw;
        }
    };
    oblige(nullptr, {"value of " + name, Obligation::Level::value, prove});
}

}  // namespace dodeca::check
