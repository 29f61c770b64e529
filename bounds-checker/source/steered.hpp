// Mutants in which a secret steers the code. Each does the same on nearly all inputs.
#pragma once

#include <vector>

#include "source/obligation.hpp"
#include "source/watched.hpp"

namespace dodeca::check {

template <class R>
std::vector<WrongCode> steered_code() {
    using Integer = typename R::Curve::Integer;
    constexpr const char* complaint = "depends on the input";
    static constexpr auto computed = [] {
        return operation<R>(
            {"a mutant's", "square"}, [](const Element<R>& a) { return settle(square(a)); },
            secret_like<Element<R>>());
    };
    const auto in_a_conversion = [] {
        require_same_trace([] {
            const auto x = secret_integer<Integer>();
            if ((x[0] & 0xffU) != 0x5a) from_integers<R>({x});
        });
    };
    const auto on_zero = [] {
        require_same_trace([] {
            if (is_zero(computed()).bits == 0) computed();
        });
    };
    const auto on_one = [] {
        require_same_trace([] {
            if (is_zero(computed() - one<R>()).bits != 0) computed();
        });
    };
    const auto two_signs = [] {
        require_same_trace([] {
            const double sign = 1 - 2 * static_cast<double>(secret_word() % 2);
            static_cast<void>(CheckDouble(sign) + CheckDouble(sign));
        });
    };
    return {{"a conversion that differs for one integer in 256", complaint, in_a_conversion},
            {"a branch on whether a result is 0", complaint, on_zero},
            {"a branch on whether a result is 1", complaint, on_one},
            {"two secret signs as constants", complaint, two_signs}};
}

}  // namespace dodeca::check
