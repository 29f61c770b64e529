// Arguments for any function of dodeca.h, made from the types and names of its parameters. A
// parameter without a rule fails the proof.
#pragma once

#include <optional>

#include "binary/declarations.hpp"
#include "binary/handles.hpp"

namespace dodeca::binary {

/// Whether it takes constant time, and has an input to keep secret.
Data data_of(const Declaration& function);

/// What differs between runs that pick the same formats, hashes, schemes and the like.
struct Variation {
    /// The place of the one length or count that does not have its usual value.
    std::optional<std::size_t> position;
    u64 value = 0;
    /// A bit for the place of each pointer that points to one and the same object.
    unsigned aliased = 0;
};

/// The lengths that suit some encoding, all lengths of lists, or all lengths of other bytes.
enum class Sweep : std::uint8_t { fitting, lists, bytes };

/// The values that the parameter at that place takes, if any.
std::vector<u64> lengths_for(const Declaration& function, std::size_t position, const Curve& curve,
                             Sweep sweep);

/// Each aliasing that the header allows.
std::vector<unsigned> aliasings_for(const Declaration& function);

std::vector<u64> arguments_for(Machine& machine, Handles& handles, const Entry& entry,
                               const Declaration& function, Choices& choices,
                               const Variation& variation);

}  // namespace dodeca::binary
