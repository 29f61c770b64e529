// Fills a LaneTable from the templates, for the field F with one lane or several.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "dispatch/transfer.hpp"
#include "pairing/final_exponentiation.hpp"
#include "pairing/miller.hpp"

namespace dodeca::api {

/// In a dodeca_g2_prepared each line is divided by its factor of y_P. What is left is the factor
/// of x_P and the rest: four numbers, with no padding.
template <class Curve>
constexpr std::size_t prepared_offset(std::size_t line, int number) {
    return (4 * line + number) * limbs_of<Curve>;
}

/// The walk of a few pairs, one in each lane. It reads its lines if all of them are prepared.
///
/// A pair with infinity in it must count as 1, without a branch. Its P becomes (0, 0), so that each
/// of its lines is a multiple of w³, which the final exponentiation removes unless it is zero. Its
/// Q becomes the generator, none of whose lines passes through (0, 0). Spare lanes are such pairs.
template <class F>
class WalkOfPairs {
    using Curve = typename F::Curve;
    using Integer = typename Curve::Integer;

   public:
    void take(Pairs pairs) {
        pairs_ = pairs;
        is_prepared_ =
            std::ranges::all_of(pairs, [](auto& pair) { return pair.prepared != nullptr; });
        is_idle_.fill(Mask::from_bit(1));
        for (std::size_t lane = 0; lane < pairs.size(); ++lane) {
            is_idle_[lane] = is_all_zero(*pairs[lane].p) | is_all_zero(q_of(pairs[lane]));
        }
    }

    void start() {
        walk_.p = gather_point<FpOf<F>>([&](std::size_t lane, int k) {
            return unless_idle(lane, pair_in(lane).p->limbs[k], {});
        });
        if (is_prepared_) return;
        walk_.q = gather_point<Fp2Of<F>>([&](std::size_t lane, int k) {
            return unless_idle(lane, q_of(pair_in(lane)).limbs[k], Curve::g2[k / 2][k % 2]);
        });
        walk_.start();
    }

    Line<F> line(Move move) { return is_prepared_ ? read_line(lines_read_++) : walk_.line(move); }

   private:
    static const dodeca_g2& q_of(const dodeca_pair_input& pair) {
        return pair.prepared != nullptr ? pair.prepared->point : *pair.q;
    }
    [[nodiscard]] const dodeca_pair_input& pair_in(std::size_t lane) const {
        return pairs_[std::min(lane, pairs_.size() - 1)];
    }
    Integer unless_idle(std::size_t lane, const std::uint64_t* limbs,
                        const Integer& instead) const {
        return select(is_idle_[lane], instead, integer_at<Curve>(limbs));
    }

    DODECA_KERNEL Line<F> read_line(std::size_t line) const {
        const auto number = [&](std::size_t lane, int k) {
            return unless_idle(
                lane, &pair_in(lane).prepared->lines[prepared_offset<Curve>(line, k)], Integer{1});
        };
        return prepared_line<F>(gather<Fp2Of<F>>(0, number), gather<Fp2Of<F>>(2, number), walk_.p);
    }

    Pairs pairs_;
    bool is_prepared_ = false;
    std::size_t lines_read_ = 0;
    std::array<Mask, F::lanes> is_idle_{};
    HomogeneousWalk<F> walk_;
};

template <class F>
class LaneTableOf {
    static constexpr std::size_t lanes = F::lanes;
    /// As many as keep the walks within 48 KiB of stack.
    static constexpr std::size_t sharing =
        std::min<std::size_t>(16, 49152 / sizeof(WalkOfPairs<F>));
    static_assert(lanes <= most_lanes);

    DODECA_KERNEL static Fp12<F> loop(Pairs pairs) {
        std::array<WalkOfPairs<F>, sharing> walks;
        std::size_t count = 0;
        for (std::size_t first = 0; first < pairs.size(); first += lanes) {
            walks[count++].take(pairs.subspan(first, std::min(lanes, pairs.size() - first)));
        }
        return miller_loop<F>(std::span(walks).first(count));
    }

    static void pairings(dodeca_gt* out, Pairs pairs) {
        store_lanes({out, pairs.size()}, final_exponentiation(loop(pairs)));
    }

    static void miller_loops(dodeca_gt* out, Pairs pairs) {
        store_lanes({out, std::min(lanes, pairs.size())}, loop(pairs));
    }

   public:
    // The least counts are measured, on bn256 and alt_bn128.
    static constexpr LaneTable table{
        lanes,       std::min<std::size_t>(lanes, 5), lanes == 8 ? 6 : 8, sharing, pairings,
        miller_loops};
};

}  // namespace dodeca::api
