// Marks a formula as one step of the proof.
#pragma once

#include <type_traits>

#include "base/compiler.hpp"

namespace dodeca {

/// The name of an operation in the proof's report, such as {"G2", "doubling"}.
struct OperationName {
    const char* subject;
    const char* action;
};

/// Runs a formula. The bounds checker specialises this for its own kernel sets.
template <class R>
struct Runner {
    template <class Formula, class... Args>
    DODECA_INLINE static auto run(OperationName /*name*/, Formula formula, const Args&... args) {
        return formula(args...);
    }
};

/// `formula(args...)`, marked as one step of the proof. The checker proves the formula once, from
/// the bounds in the types of its arguments to those in the type of its result. That then covers
/// every call, so the formula may depend on nothing but its arguments.
template <class R, class Formula, class... Args>
DODECA_INLINE auto operation(OperationName name, Formula formula, const Args&... args) {
    static_assert(std::is_empty_v<Formula>, "an operation captures nothing");
    return Runner<R>::run(name, formula, args...);
}

}  // namespace dodeca
