// The lines in a dodeca_g2_prepared. Each has four numbers: the parts of its slope, and of the rest
// (see pairing/prepared.hpp). All are there as integers, with no padding. If the struct has room,
// they follow once more as residues.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "dispatch/transfer.hpp"
#include "fp_rns/stored.hpp"
#include "pairing/prepared.hpp"

namespace dodeca::api {

template <class Curve>
class PreparedLines {
    using Stored = rns::Stored<Curve>;
    static constexpr std::size_t numbers = 4 * Curve::moves.size();
    static constexpr std::size_t stored_words = sizeof(Stored) / sizeof(std::uint64_t);

   public:
    static constexpr std::size_t integer_words = numbers * limbs_of<Curve>;
    static constexpr std::size_t residue_words = numbers * stored_words;
    static constexpr bool has_residues = integer_words + residue_words <= DODECA_PREPARED_WORDS;
    static_assert(integer_words <= DODECA_PREPARED_WORDS);

    static auto integer(const dodeca_g2_prepared& q, std::size_t line, int k) {
        return integer_at<Curve>(&q.lines[(4 * line + k) * limbs_of<Curve>]);
    }
    static Stored residues(const dodeca_g2_prepared& q, std::size_t line, int k) {
        Stored x;
        __builtin_memcpy(&x, &q.lines[integer_words + (4 * line + k) * stored_words], sizeof x);
        return x;
    }

    /// On the integer backend F.
    template <class F>
    static void write(dodeca_g2_prepared& out, const dodeca_g2& q) {
        const dodeca_g2 point = q;  // It may lie within `out`.
        std::ranges::fill(out.lines, 0);
        std::size_t k = 0;
        each_prepared_line<F>(load<F>(point), [&](const Fp2<F>& slope, const Fp2<F>& rest) {
            for (const Fp<F>& x : {low(slope), high(slope), low(rest), high(rest)}) {
                std::ranges::copy(to_integers<FpOf<F>>(x)[0], &out.lines[k * limbs_of<Curve>]);
                if constexpr (has_residues) {
                    const auto times_m = settle(x * constant<FpOf<F>, Curve::Residues::m_mod_p>());
                    const Stored stored = rns::stored_form<Curve>(to_integers<FpOf<F>>(times_m)[0]);
                    __builtin_memcpy(&out.lines[integer_words + k * stored_words], &stored,
                                     sizeof stored);
                }
                ++k;
            }
        });
        out.point = point;
    }
};

}  // namespace dodeca::api
