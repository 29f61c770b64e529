// One run of the library's code on polynomials.
//
// The code is a plain function. It asks for its arguments and hands in its results, each as a list
// of field values. symbols.hpp and source/following.hpp are its two ways to do that.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "formulas/polynomial.hpp"
#include "rules/ledger.hpp"

namespace dodeca::check {

using Code = void (*)();

/// Takes the place of a formula that has been proved by itself.
using StandIn = std::function<Values(const Values& arguments)>;

struct Run {
    /// Those that are not given are new unknowns.
    Values arguments;
    std::map<std::string, StandIn> stand_ins;
    /// Without it, a value counts as 0 if it is the polynomial 0. With it, each mask is a truth
    /// table: bit k of row n is the case in which bit j of 64n + k says whether `tested[j]` is 0.
    std::optional<std::uint64_t> row;

    Values results;
    std::uint64_t mask = 0;     ///< the result, if that is a condition
    Values tested;              ///< the elements of Fp that were compared with 0, or made integers
    bool has_compared = false;  ///< as against making integers
    struct Inversion {
        Polynomial of, inverse;  ///< The second is a new unknown.
    };
    std::vector<Inversion> inversions;
    Calls place;  ///< of the first operation

    /// Runs the code, and fills in the members above.
    void perform(Code code);

    /// The truth table of x = 0. Fails the proof unless all its parts were tested.
    [[nodiscard]] std::uint64_t where_zero(const Polynomial& x) const;

    // For the code.

    Polynomial next_argument(int degree);
    std::uint64_t test(const Polynomial& x);
    /// A number that stands for x. Only 0 has the number 0.
    std::uint64_t number_for(const Polynomial& x, std::size_t lane);
    /// The value of such a number, or the inverse of that value for the inverse of the number.
    Polynomial value_for(Parameters::Number number, std::size_t lane);

    std::size_t arguments_taken = 0;
};

/// The run under way in this thread, if any.
Run* current_run();

/// Fails the proof unless the code's condition is `expected` in every case of its tests. `run` has
/// the setting.
void require_condition(Code code, const Run& run,
                       const std::function<std::uint64_t(const Run&)>& expected);

}  // namespace dodeca::check
