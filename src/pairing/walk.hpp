// The walk of a Miller loop on any pairs: one in each lane, prepared or not, and infinity too.
#pragma once

#include <array>
#include <cstddef>

#include "pairing/prepared.hpp"

namespace dodeca {

/// `Source` has the pairs as integers: `p(lane, k)` and `q(lane, k)` give their coordinates, and
/// `is_idle(lane)` whether one is infinity. If all are `prepared()`, it has `line(lane, n, k)` too,
/// and where it `has_residues`, `residues(n, k)`.
///
/// A pair with infinity in it must count as 1, without a branch. Its P becomes (0, 0), so that each
/// of its lines is a multiple of w³, which the final exponentiation removes unless it is zero. So
/// its Q becomes the generator, none of whose lines passes through (0, 0), and in a prepared line
/// the multiple becomes 1. Spare lanes are such pairs.
template <class F, class Source>
class WalkOfPairs {
    using Curve = typename F::Curve;
    using Integer = typename Curve::Integer;

   public:
    void take(const Source& source) { source_ = source; }

    void start() {
        for (std::size_t lane = 0; lane < F::lanes; ++lane) is_idle_[lane] = source_.is_idle(lane);
        walk_.p = gather_point<FpOf<F>>([&](std::size_t lane, int k) {
            return select(is_idle_[lane], Integer{}, source_.p(lane, k));
        });
        is_prepared_ = source_.prepared();
        if (is_prepared_) {
            walk_.p = for_prepared_lines<F>(walk_.p);
            return;
        }
        walk_.q = gather_point<Fp2Of<F>>([&](std::size_t lane, int k) {
            return select(is_idle_[lane], Curve::g2[k / 2][k % 2], source_.q(lane, k));
        });
        walk_.start();
    }

    template <class Use>
    DODECA_INLINE Fp12<F> with_line(Move move, Use use) {
        if (is_prepared_) return use(read_line(lines_read_++));
        return walk_.with_line(move, use);
    }

   private:
    [[nodiscard]] DODECA_KERNEL auto read_line(std::size_t n) const {
        using R = Fp2Of<F>;
        if constexpr (HasSlices<F> && Source::has_residues) {
            const auto part = [&](int k) { return FpOf<F>::from_stored(source_.residues(n, k)); };
            const Fp2<F> rest = select(is_idle_[0], one<R>(), Fp2<F>{{part(2), part(3)}});
            return prepared_line<F>({{part(0), part(1)}}, rest, walk_.p);
        } else {
            const auto number = [&](std::size_t lane, int k) {
                return select(is_idle_[lane], Integer{1}, source_.line(lane, n, k));
            };
            return prepared_line<F>(gather<R>(0, number), gather<R>(2, number), walk_.p);
        }
    }

    HomogeneousWalk<F> walk_;
    Source source_;
    std::array<Mask, F::lanes> is_idle_{};
    std::size_t lines_read_ = 0;
    bool is_prepared_ = false;
};

}  // namespace dodeca
