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
    using R = typename C::Residues;
    const auto& [name, a, b, g1, g2, gt] = *std::ranges::find(
        known_pairings, std::string_view(C::name), [](const auto& row) { return row[0]; });
    return {C::name,
            C::bits,
            C::order_bits,
            Lines::integer_words,
            Lines::has_residues ? Lines::residue_words : 0,
            static_cast<check::Size>(std::ranges::max(R::reduced)),
            {C::p, R::a, R::b, R::scales, R::spare},
            a,
            b,
            g1,
            g2,
            gt};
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

bool is_on_residues(std::string backend) {
    std::ranges::replace(backend, '-', '_');
    return std::ranges::count(backends_on_residues, backend) != 0;
}

std::string_view header() { return text_of_header; }

}  // namespace dodeca::binary
