// What a module has beside rns-portable: a registry of its one curve, and the part of mont-portable
// that residues leave to integers. The build defines DODECA_CURVE and DODECA_RESIDUES.
#include "curves/alt_bn128.hpp"
#include "curves/bls12_381.hpp"
#include "dispatch/make_table.hpp"
#include "dispatch/registry.hpp"
#include "fp_mont/backend.hpp"

namespace dodeca::api {

namespace tables {
extern const Table DODECA_RESIDUES;
}

namespace {

struct Curve : curves::DODECA_CURVE {};

struct Integers {
    static constexpr Representation representation = Representation::integers;
    static constexpr Costs costs{.points = 1, .g1 = 1, .g2 = 2, .g1_lists = 1, .g2_lists = 1};
};

// A function that no table points to is left out of the module.
constexpr Table whole = TableOf<backends::mont_portable::Shipped<Curve>, Integers>::make();

/// Tables of a fixed base serve those who make keys.
template <class Object>
constexpr ListTable<Object> sums_of(ListTable<Object> lists) {
    lists.multiples = nullptr;
    return lists;
}
constexpr ListTable g1_sums = sums_of(*whole.g1.lists);
constexpr ListTable g2_sums = sums_of(*whole.g2.lists);

/// Sums of multiples are of public data.
constexpr ChainTable g1_chains = [] {
    ChainTable chains = *whole.g1.chains;
    chains.multi_mul = nullptr;
    return chains;
}();

constexpr Table integers = [] {
    Table part{};
    part.gt = whole.gt;
    part.g1 = {&g1_chains, &g1_sums};
    part.g2.lists = &g2_sums;
    part.points = whole.points;
    return part;
}();

constexpr auto all_backends = std::array{"rns-portable", "mont-portable"};
constexpr CurveRecord record = record_of<Curve>(0);
constexpr auto all_curves = std::array{&record};
constexpr auto all_entries = std::to_array<Entry>({
    {&record,
     all_backends[0],
     Representation::residues,
     Needs::nothing,
     {.pairing = 1, .g2 = 1},
     {},
     &tables::DODECA_RESIDUES},
    {&record,
     all_backends[1],
     Representation::integers,
     Needs::nothing,
     Integers::costs,
     {},
     &integers},
});

}  // namespace

std::span<const CurveRecord* const> curve_records() { return all_curves; }
std::span<const Entry> entries() { return all_entries; }
std::span<const char* const> backend_names() { return all_backends; }

}  // namespace dodeca::api
