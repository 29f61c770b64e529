#include "binary/source.hpp"

#include <algorithm>
#include <array>

#include "declared.hpp"
#include "dispatch/prepared_lines.hpp"

namespace dodeca::binary {
namespace {

template <class C>
constexpr Curve facts_of() {
    using Lines = api::PreparedLines<C>;
    return {C::name,
            C::bits,
            C::order_bits,
            Lines::integer_words,
            Lines::has_residues ? Lines::residue_words : 0,
            static_cast<check::Size>(std::ranges::max(C::Residues::reduced))};
}

template <class... C>
constexpr std::array all{facts_of<C>()...};

}  // namespace

std::span<const Curve> curves() { return all<DODECA_CURVES>; }

bool fuses(std::string backend) {
    std::ranges::replace(backend, '-', '_');
#define DODECA_FUSES(name) \
    if (backend == #name) return backends::name::fused;
    DODECA_BACKENDS(DODECA_FUSES)
    return false;
}

}  // namespace dodeca::binary
