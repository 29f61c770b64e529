// Montgomery's reduction on residues (see residues.hpp). From a sum of products Z it makes
// R = (Z + q·p)/M, in four steps:
//
//   1. ξᵢ = Z's residue in A, taken to its nearest remainder. Then q = Σ ±ξᵢ·M/mᵢ.
//   2. bⱼ = Z's residue in B + Σᵢ ξᵢ·to_b[i][j], taken to its remainder. These are R's.
//   3. k  = Σⱼ bⱼ·shares[j], rounded, so that R = Σⱼ bⱼ·Cⱼ − k·N. This one sum is inexact.
//      It rounds rightly because the exact sum is k + R/N, and R/N is tiny.
//   4. aᵢ = Σⱼ bⱼ·to_a[j][i] + k·to_a[size][i], taken to its remainder. These are R's too.
//
// Steps 2 and 4 are matrix products, which need many independent sums to keep a CPU busy. So
// elements are reduced in pairs, side by side in the lanes, and several pairs together.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "fp_rns/residues.hpp"
#include "kernel/quadratic.hpp"
#include "lanes/linear.hpp"

namespace dodeca::rns {

/// Each entry stands twice, once for each element of a pair.
template <class Bases>
struct Tables {
    using Row = std::array<double, 2 * Bases::size>;
    struct Moduli {
        Row negated, reciprocals;
    };
    static constexpr Moduli moduli(const auto& base) {
        return {as_doubles<2>(base, [](double m) { return -m; }),
                as_doubles<2>(base, [](double m) { return 1 / m; })};
    }

    alignas(64) static constexpr Moduli a = moduli(Bases::a);
    alignas(64) static constexpr Moduli b = moduli(Bases::b);
    alignas(64) static constexpr auto to_b = as_doubles<2>(Bases::to_b);
    alignas(64) static constexpr Row shares = as_doubles<2>(Bases::shares);
    alignas(64) static constexpr auto to_a = as_doubles<2>(Bases::to_a);
};

// simd_neon/residues.hpp overloads these two, with the same operations.

template <class V>
DODECA_INLINE V nearest_remainder(const V& x, const double* reciprocals, const double* negated) {
    const V quotient = mul_add(x, V::from_table(reciprocals), V::of(rounder)) - V::of(rounder);
    return mul_add(quotient, V::from_table(negated), x);
}

/// One step of a matrix product.
template <class V>
DODECA_INLINE V plus_term(const V& factors, const V& entries, const V& sum) {
    return mul_add(factors, entries, sum);
}

/// On vectors V, of which the CPU has so many `Registers`.
template <class Bases, class V, int Registers>
class Reduction {
    using Scalar = typename V::Scalar;
    using Table = Tables<Bases>;
    static constexpr int width = V::width;

   public:
    static constexpr int slices = 2 * Bases::size / width;
    using Digits = Residues<Bases, V>;
    using Result = Quadratic<Digits>;
    template <class OtherBases>
    using On = Reduction<OtherBases, V, Registers>;

    /// Two elements on their way: entry 2i + e is residue i of element e.
    struct alignas(8 * width) Pair {
        std::array<Scalar, 2 * Bases::size> a, b;
    };

    /// Step 1, on slice s of two sums of products.
    DODECA_INLINE static void begin(Pair& pair, int s, const Quadratic<V>& z) {
        remainder(even_lanes(z.low, z.high), Table::a, s).store(&pair.a[s * width]);
        odd_lanes(z.low, z.high).store(&pair.b[s * width]);
    }

    /// The other steps, on so many elements. The last pair may hold one twice. Takes up to
    /// `Bases::budget` units; returns magnitude 1.
    template <int Elements>
    DODECA_INLINE static void finish(Digits* out, Pair* pairs) {
        in_blocks<Elements>([&]<int Count>(int first)
                                DODECA_FLATTEN { to_b<(Count + 1) / 2>(pairs + first); });
        in_blocks<Elements>([&]<int Count>(int first)
                                DODECA_FLATTEN { to_a<Count>(out + 2 * first, pairs + first); });
    }

    /// All four steps, on one pair.
    DODECA_KERNEL static Result reduce(const Residues<Bases, V>& first,
                                       const Residues<Bases, V>& second) {
        Pair pair;
        for (int s = 0; s < slices; ++s) begin(pair, s, {first[s], second[s]});
        Result result;
        finish<2>(&result.low, &pair);
        return result;
    }

    /// Step 3, on N pairs side by side. Entry 2n + e is the k of element e of pair n.
    template <int N>
    DODECA_INLINE static auto multiples_of_n(const Pair* pairs) {
        std::array<V, N> sums;
        DODECA_UNROLL
        for (int at = 0; at < 2 * Bases::size; at += width) {
            const V shares = V::from_table(&Table::shares[at]);
            DODECA_UNROLL
            for (int n = 0; n < N; ++n) {
                const V b = V::load(&pairs[n].b[at]);
                sums[n] = at == 0 ? b * shares : mul_add(b, shares, sums[n]);
            }
        }
        const auto estimates = sums_of_pairs(sums);
        constexpr int count = std::tuple_size_v<decltype(estimates)>;
        std::array<Scalar, count * width> k;
        DODECA_UNROLL
        for (int n = 0; n < count; ++n) {
            (estimates[n] + V::of(rounder) - V::of(rounder)).store(&k[n * width]);
        }
        return k;
    }

   private:
    DODECA_INLINE static V remainder(const V& x, const typename Table::Moduli& moduli, int s) {
        return nearest_remainder(x, &moduli.reciprocals[s * width], &moduli.negated[s * width]);
    }

    /// Step 2.
    template <int N>
    DODECA_ORDERED_KERNEL static void to_b(Pair* pairs) {
        multiply<N, 0>(
            Table::to_b, [&](int n) DODECA_FLATTEN { return pairs[n].a.data(); },
            [&](int n, int s) DODECA_FLATTEN { return V::load(&pairs[n].b[s * width]); },
            [&](int n, int s, const V& sum)
                DODECA_FLATTEN { remainder(sum, Table::b, s).store(&pairs[n].b[s * width]); });
    }

    /// Steps 3 and 4.
    template <int Elements, int N = (Elements + 1) / 2>
    DODECA_ORDERED_KERNEL static void to_a(Digits* out, Pair* pairs) {
        constexpr int spare = Bases::spare;
        alignas(8 * width) const auto k = multiples_of_n<N>(pairs);
        multiply<N, spare + 1>(
            Table::to_a, [&](int n) DODECA_FLATTEN { return pairs[n].b.data(); },
            [&](int n, int s) DODECA_FLATTEN {
                return V::load_pair(&pairs[n].b[2 * spare]) *
                       V::from_table(&Table::to_a[spare][s * width]);
            },
            [&](int n, int s, const V& sum) DODECA_FLATTEN {
                const V of_k = V::from_table(&Table::to_a[Bases::size][s * width]);
                const V in_a =
                    remainder(plus_term(V::load_pair(&k[2 * n]), of_k, sum), Table::a, s);
                const V in_b = V::load(&pairs[n].b[s * width]);
                out[2 * n][s] = even_lanes(in_a, in_b);
                if (2 * n + 1 < Elements) out[2 * n + 1][s] = odd_lanes(in_a, in_b);
            });
    }

    // The rest is the matrix product, in blocks that stay in registers.

    /// Two multiply-adds start in each cycle, and take four or five.
    static constexpr int enough_sums = 10;
    /// Two blocks overlap better than one that has more sums than this.
    static constexpr int most_sums = 18;

    /// The shorter side of a block is held too, and two registers stay free: with fewer, compilers
    /// spill.
    static constexpr bool fits(int pairs, int count, int chains = 1) {
        return chains * pairs * count + std::min(pairs, count) + 2 <= Registers;
    }

    /// How many slices of each of n pairs make a block.
    static constexpr int slices_at_once(int n) {
        int count = slices;
        while (slices % count != 0 || !fits(n, count)) --count;
        return count;
    }

    /// Calls `run<elements>(first_pair)` on all the elements, or on halves if those suit better.
    template <int Elements, class Run>
    DODECA_INLINE static void in_blocks(Run run) {
        constexpr int n = (Elements + 1) / 2;
        constexpr int half = n / 2;
        constexpr int sums = n * slices_at_once(n);
        if constexpr (half == 0 || (sums <= most_sums &&
                                    sums >= std::min(enough_sums, half * slices_at_once(half)))) {
            run.template operator()<Elements>(0);
        } else {
            run.template operator()<2 * (n - half)>(0);
            run.template operator()<Elements - 2 * (n - half)>(n - half);
        }
    }

    /// For each pair n and slice s, `take(n, s, start(n, s) + Σᵣ factors(n)[r]·matrix[r][s])`, over
    /// the moduli r from `From` on. The first slices are taken first, since the next step begins
    /// with them.
    template <int N, int From, class Matrix, class Factors, class Start, class Take>
    DODECA_INLINE static void multiply(const Matrix& matrix, Factors factors, Start start,
                                       Take take) {
        constexpr int count = slices_at_once(N);
        using Block = std::array<std::array<V, count>, N>;
        DODECA_ROLLED
        for (int first = 0; first < slices; first += count) {
            const auto factor = [&](int row, int n)
                                    DODECA_FLATTEN { return V::load_pair(factors(n) + 2 * row); };
            const auto entries = [&](int row, int s) DODECA_FLATTEN {
                return V::from_table(&matrix[row][(first + s) * width]);
            };
            const auto add_row = [&](Block& sums, int row) DODECA_FLATTEN {
                each_in_block<N, count>([&](int n, int s) DODECA_FLATTEN {
                    sums[n][s] = plus_term(factor(row, n), entries(row, s), sums[n][s]);
                });
            };

            // A block with too few sums keeps those of the odd rows apart.
            constexpr bool is_split = N * count < enough_sums && fits(N, count, 2);
            Block sums;
            Block apart;
            each_in_block<N, count>([&](int n, int s) DODECA_FLATTEN {
                sums[n][s] = start(n, first + s);
                if constexpr (is_split) apart[n][s] = factor(From, n) * entries(From, s);
            });
            constexpr int next = From + (is_split ? 1 : 0);
            // Unfused, a row is long enough for a round of the loop. WebAssembly's compilers would
            // load two rows before any product, and spill the sums.
            constexpr int step = is_split || V::fused ? 2 : 1;
            constexpr int odd = (Bases::size - next) % step;
            if constexpr (odd != 0) add_row(sums, next);
            DODECA_ROLLED
            for (int row = next + odd; row < Bases::size; row += step) {
                add_row(is_split ? apart : sums, row);
                if constexpr (step == 2) add_row(sums, row + 1);
            }
            DODECA_UNROLL
            for (int k = 0; k < N * count; ++k) {
                const int n = k % N;
                const int s = k / N;
                if constexpr (is_split) sums[n][s] = sums[n][s] + apart[n][s];
                take(n, first + s, sums[n][s]);
            }
        }
    }

    /// The shorter side runs fastest, so that its loads are the ones to be kept.
    template <int Pairs, int Slices, class Visit>
    DODECA_INLINE static void each_in_block(Visit visit) {
        DODECA_UNROLL
        for (int k = 0; k < Pairs * Slices; ++k) {
            visit(Pairs < Slices ? k % Pairs : k / Slices, Pairs < Slices ? k / Pairs : k % Slices);
        }
    }
};

}  // namespace dodeca::rns
