// The walk of a Miller loop on any pairs: one in each lane, prepared or not, and infinity too.
#pragma once

#include <cstddef>

#include "pairing/prepared.hpp"

namespace dodeca {

/// `Source` has the pairs as integers: `p(lane, k)` and `q(lane, k)` give their coordinates,
/// `is_idle(lane)` whether one is infinity, and `lacks_q(lane)` whether Q is. If all are
/// `prepared()`, it has `line(lane, n, k)` too, and where it `has_residues`, `residues(n, k)`.
///
/// A pair with infinity in it must count as 1, without a branch. Its P becomes (0, 1), so that each
/// of its lines lies in Fp4, which the final exponentiation removes. None is zero, since no line is
/// vertical. Spare lanes are such pairs. Q stays, so that the loop tests it, unless it is infinity:
/// then the generator takes its place.
template <class F, class Source>
class WalkOfPairs {
    using Curve = typename F::Curve;
    using Integer = typename Curve::Integer;

   public:
    void take(const Source& source) { source_ = source; }

    void start() {
        walk_.p = gather_point<FpOf<F>>([&](std::size_t lane, int k) {
            return select(source_.is_idle(lane), Integer{k == 1}, source_.p(lane, k));
        });
        is_prepared_ = source_.prepared();
        if (is_prepared_) {
            walk_.p = for_prepared_lines<F>(walk_.p);
            return;
        }
        walk_.q = gather_point<Fp2Of<F>>([&](std::size_t lane, int k) {
            return select(source_.lacks_q(lane), Curve::g2[k / 2][k % 2], source_.q(lane, k));
        });
        walk_.start();
    }

    DODECA_INLINE void advance(Move move, LineProduct<F>& f) {
        if (is_prepared_) {
            f *= read_line(lines_read_++);
        } else {
            walk_.advance(move, f);
        }
    }

    /// T, of pairs that are not prepared.
    [[nodiscard]] const G2Point<F>& point() const { return walk_.t; }

   private:
    [[nodiscard]] DODECA_KERNEL auto read_line(std::size_t n) const {
        using R = Fp2Of<F>;
        if constexpr (HasSlices<F> && Source::has_residues) {
            const auto part = [&](int k) { return FpOf<F>::from_stored(source_.residues(n, k)); };
            return prepared_line<F>({{part(0), part(1)}}, {{part(2), part(3)}}, walk_.p);
        } else {
            const auto number = [&](std::size_t lane, int k) { return source_.line(lane, n, k); };
            return prepared_line<F>(gather<R>(0, number), gather<R>(2, number), walk_.p);
        }
    }

    HomogeneousWalk<F> walk_;
    Source source_;
    std::size_t lines_read_ = 0;
    bool is_prepared_ = false;
};

}  // namespace dodeca
