// The state of one proof: what is known about each value so far.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "rules/carry.hpp"
#include "rules/check_double.hpp"
#include "rules/form.hpp"

namespace dodeca::check {

/// What is known about one value. A carry takes an integer x through the kinds `scaled`, `shifted`
/// and `quotient`.
struct Fact {
    enum class Kind : std::uint8_t {
        integer,           ///< exactly `form`
        scaled,            ///< x·reciprocal, rounded
        shifted,           ///< 1.5·2⁵² + q, where the integer q is near x·reciprocal
        quotient,          ///< that q, which is an integer with a `form` too
        estimate,          ///< a rounded sum of `scaled` values, number `dividend` in estimate.hpp
        shifted_estimate,  ///< 1.5·2⁵² + the integer nearest to that, which is the `form`
    };

    Kind kind = Kind::integer;
    Form form{};
    Size bound = 0;

    std::uint32_t dividend = 0;  ///< the fact of x
    double reciprocal = 0;
    std::int64_t radix = 0;  ///< the integer nearest to 1/reciprocal
    Unknown remainder = 0;   ///< x − radix·q

    const char* step = "";    ///< how the value arose, for the message of a failure
    std::uint32_t cause = 0;  ///< the fact of its largest operand
};

/// Where an unknown comes from, for the proofs about residues and about values.
struct Origin {
    enum class Kind : std::uint8_t {
        other,
        remainder,  ///< of the fact `first`, by the radix `second`, with the quotient `third`
        rounded,    ///< the integer nearest to estimate number `first`
        selected,   ///< one of the facts `first` and `second`, which is `third` in this run
        residue,    ///< of integer number `first`, in lane `second`
    };
    Kind kind = Kind::other;
    std::uint32_t first = 0, second = 0, third = 0;
};

struct ExactValues;
struct Followed;

/// The addresses of the calls that led somewhere, innermost first.
using Calls = std::vector<void*>;
Calls current_calls();

struct Failure : std::runtime_error {
    Failure(const std::string& message, std::uint32_t cause, bool is_of_a_type = false)
        : std::runtime_error(message), cause(cause), is_of_a_type(is_of_a_type) {}

    std::uint32_t cause;
    bool is_of_a_type;  ///< A value may pass the bound of its type, though no double overflows yet.
    Calls calls = current_calls();
};

/// A carry that a mutation test takes out, by its number in the order of execution.
struct Mutation {
    enum class Of : std::uint8_t { rounding, reduction };
    Of of;
    int number;
    int lanes = 1;  ///< One rounding in the source is this many in the ledger.
};

struct Ledger {
    /// If false, CheckDouble only computes samples.
    bool tracking = false;

    std::deque<Fact> facts = std::deque<Fact>(CheckDouble::first_fact);
    Unknowns unknowns{1};
    std::vector<Origin> origins{{}};  ///< of each unknown
    std::shared_ptr<ExactValues> exact_values;
    std::shared_ptr<Followed> followed;  ///< of source/following.cpp
    std::vector<CheckDouble> converted;  ///< what has been made an integer
    Size peak = 1;                       ///< the largest bound of an integer

    std::optional<Mutation> mutation;
    int roundings = 0;
    int reductions = 0;  ///< of those that could do with fewer carries

    /// The calls that make these facts are recorded.
    std::map<std::uint32_t, Calls> watched;
    /// The qhasm functions that ran while tracking.
    std::set<std::string> entered;

    CheckDouble record(double sample, Fact fact);
    Unknown new_unknown(Size bound, Origin origin = {});

    /// Count one more, and say whether it is the one to leave out.
    bool drops_rounding();
    bool drops_reduction();
};

/// Each thread proves one (curve, backend).
extern thread_local Ledger ledger;  // NOLINT(*-avoid-non-const-global-variables)

/// The exact value of x, which must be an integer. The second takes no constant.
Form form_of(CheckDouble x);
const Form& recorded_form(CheckDouble x);

}  // namespace dodeca::check
