// Which backend serves which operation.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "dispatch/registry.hpp"

namespace dodeca::api {

/// The long work on the points of one group.
template <class Object>
struct GroupEngine {
    const ChainTable<Object>* chains;
    const ChainTable<Object>* checks;  ///< for membership and the cofactor
    const ListTable<Object>* lists;
    Representation deepest;  ///< Residues, if any of those is on them.
};

/// What a dodeca_curve stands for.
struct Engine {
    const CurveRecord* curve;
    const Entry* main;      ///< for GT and single pairings
    const Table* integers;  ///< for short work on points
    GroupEngine<dodeca_g1> g1;
    GroupEngine<dodeca_g2> g2;
    std::array<const LaneTable*, 2> batches;  ///< widest first, or null
};

/// Nothing, if no such backend runs here. Without a name, each operation gets its cheapest.
std::optional<dodeca_curve> choose(std::string_view curve_name, const char* backend_name);

/// Nothing, if `choose` did not write the handle.
std::optional<Engine> engine_of(const dodeca_curve& curve);

/// The entries of a curve that run here, by the cost of a pairing. Null past the last.
const Entry* entry_at(std::string_view curve_name, std::size_t index);

}  // namespace dodeca::api
