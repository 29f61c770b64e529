// Products of pairings whose points are not yet decoded. The Miller loop of Q ends at a multiple of
// Q, and that tests the subgroup at almost no cost.
//
// `read(k, p, q, tests_q)` decodes pair number k and returns a status. Unless `tests_q`, it may
// leave Q anywhere in its field.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "dispatch/schedule.hpp"
#include "encoding/members.hpp"

namespace dodeca::api {

/// So many decoded pairs wait on the stack.
inline constexpr std::size_t pairs_at_once = 16;

/// Whether Q, whose Miller loop has come to this end, is in G2.
inline Mask passes_by_loop(const Engine& engine, const dodeca_g2& q, const TwistPoint& end) {
    const auto [on_curve, in_subgroup] = engine.integers->points->check_by_loop(q, end);
    return on_curve & in_subgroup;
}

/// Takes up to `pairs_at_once` pairs into the product, and says whether the encoded ones are valid.
template <class Read>
DODECA_KERNEL bool take_few(const Engine& engine, PairingProduct& product, std::size_t first,
                            std::size_t count, const Read& read, Pairs decoded) {
    const bool loop_tests = engine.integers->points->check_by_loop != nullptr;
    std::array<dodeca_g1, pairs_at_once> ps;
    std::array<dodeca_g2, pairs_at_once> qs;
    std::array<dodeca_pair_input, pairs_at_once> pairs{};
    for (std::size_t k = 0; k < count; ++k) {
        if (read(first + k, ps[k], qs[k], !loop_tests) != DODECA_OK) return false;
        pairs[k] = {&ps[k], &qs[k], nullptr};
    }
    std::ranges::copy(decoded, pairs.begin() + count);

    std::array<TwistPoint, pairs_at_once> room;
    const Ends ends = std::span(room).first(loop_tests ? count : 0);
    product.take(std::span(pairs).first(count + decoded.size()), ends);
    if (!loop_tests) return true;
    Mask are_valid = Mask::from_bit(1);
    for (std::size_t k = 0; k < ends.size(); ++k)
        are_valid = are_valid & passes_by_loop(engine, qs[k], ends[k]);
    return verdict(are_valid);
}

/// The status of the first of these pairs that decoding refuses. There is one.
template <class Read>
DODECA_KERNEL dodeca_status first_fault(std::size_t first, std::size_t count, const Read& read) {
    for (std::size_t k = first; k < first + count; ++k) {
        dodeca_g1 p;
        dodeca_g2 q;
        if (const dodeca_status status = read(k, p, q, true); status != DODECA_OK) return status;
    }
    return DODECA_ERROR_NOT_IN_SUBGROUP;
}

/// Takes `count` encoded pairs into the product, and the decoded ones too.
template <class Read>
dodeca_status take_encoded(const Engine& engine, PairingProduct& product, std::size_t count,
                           const Read& read, Pairs decoded = {}) {
    for (std::size_t done = 0; done < count; done += pairs_at_once) {
        const std::size_t now = std::min(pairs_at_once, count - done);
        // The others fill the last round up, and share its squarings.
        const std::size_t others = std::min(decoded.size(), pairs_at_once - now);
        if (!take_few(engine, product, done, now, read, decoded.first(others)))
            return first_fault(done, now, read);
        decoded = decoded.subspan(others);
    }
    product.take(decoded);
    return DODECA_OK;
}

}  // namespace dodeca::api
