// Fills a LaneTable from the templates, for the field F with one lane or several.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "dispatch/prepared_lines.hpp"
#include "dispatch/transfer.hpp"
#include "pairing/final_exponentiation.hpp"
#include "pairing/walk.hpp"

namespace dodeca::api {

/// A few pairs, one in each lane, as pairing/walk.hpp reads them.
template <class Curve>
struct PairsInLanes {
    static constexpr bool has_residues = PreparedLines<Curve>::has_residues;

    Pairs pairs;

    [[nodiscard]] bool prepared() const {
        return std::ranges::all_of(pairs, [](auto& pair) { return pair.prepared != nullptr; });
    }
    [[nodiscard]] Mask is_idle(std::size_t lane) const {
        if (lane >= pairs.size()) return Mask::from_bit(1);
        return is_all_zero(*pairs[lane].p) | lacks_q(lane);
    }
    [[nodiscard]] Mask lacks_q(std::size_t lane) const { return is_all_zero(q_in(lane)); }
    [[nodiscard]] auto p(std::size_t lane, int k) const {
        return integer_at<Curve>(pair_in(lane).p->limbs[k]);
    }
    [[nodiscard]] auto q(std::size_t lane, int k) const {
        return integer_at<Curve>(q_in(lane).limbs[k]);
    }
    [[nodiscard]] auto line(std::size_t lane, std::size_t n, int k) const {
        return PreparedLines<Curve>::integer(*pair_in(lane).prepared, n, k);
    }
    [[nodiscard]] auto residues(std::size_t n, int k) const {
        return PreparedLines<Curve>::residues(*pairs[0].prepared, n, k);
    }

   private:
    [[nodiscard]] const dodeca_pair_input& pair_in(std::size_t lane) const {
        return pairs[std::min(lane, pairs.size() - 1)];
    }
    [[nodiscard]] const dodeca_g2& q_in(std::size_t lane) const {
        const dodeca_pair_input& pair = pair_in(lane);
        return pair.prepared != nullptr ? pair.prepared->point : *pair.q;
    }
};

template <class F>
class LaneTableOf {
    using Walk = WalkOfPairs<F, PairsInLanes<typename F::Curve>>;
    static constexpr std::size_t lanes = F::lanes;
    static constexpr std::size_t stack_for_walks = std::size_t{lanes == 1 ? 40 : 48} * 1024;
    static constexpr std::size_t sharing =
        std::min<std::size_t>(16, stack_for_walks / sizeof(Walk));
    static_assert(lanes <= most_lanes);

    template <std::size_t MostWalks>
    DODECA_KERNEL static Fp12<F> loop(Pairs pairs, Ends ends = {}) {
        std::array<Walk, MostWalks> walks;
        std::size_t count = 0;
        for (std::size_t first = 0; first < pairs.size(); first += lanes) {
            walks[count++].take({pairs.subspan(first, std::min(lanes, pairs.size() - first))});
        }
        const Fp12<F> f = miller_loop<F>(std::span(walks).first(count));
        for (std::size_t first = 0; first < ends.size(); first += lanes) {
            store_lanes(ends.subspan(first, std::min(lanes, ends.size() - first)),
                        walks[first / lanes].point());
        }
        return f;
    }

    static void pairings(dodeca_gt* out, Pairs pairs) {
        store_lanes({out, pairs.size()}, final_exponentiation(loop<1>(pairs)));
    }

    static void miller_loops(dodeca_gt* out, Pairs pairs, Ends ends) {
        store_lanes({out, std::min(lanes, pairs.size())}, loop<sharing>(pairs, ends));
    }

   public:
    // The least counts are measured, on bn256 and alt_bn128.
    static constexpr LaneTable table{
        lanes,       std::min<std::size_t>(lanes, 5), lanes == 8 ? 6 : 8, sharing, pairings,
        miller_loops};
};

}  // namespace dodeca::api
