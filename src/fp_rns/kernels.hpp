// The kernel sets of Fp and Fp2 on residues (see kernel/contract.hpp).
//
// The formulas that take the time go through `settle_slices`. The kernels on whole elements serve
// the rest, such as inversion.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "base/mask.hpp"
#include "fp_rns/convert.hpp"
#include "fp_rns/reduce.hpp"
#include "fp_rns/slice.hpp"
#include "fp_rns/stored.hpp"

namespace dodeca::rns {

template <class C, class V, int Registers>
struct FpKernels : Limits<C> {
    using Bases = typename C::Residues;
    using Integer = typename C::Integer;
    using Digits = Residues<Bases, V>;
    using WideDigits = Digits;
    using Slice = FpSlice<C, V>;
    using Reducer = Reduction<Bases, V, Registers>;
    static constexpr Representation representation = Representation::residues;
    static constexpr Offers offers{.slices = true};

    DODECA_INLINE static const V& slice(const Digits& x, int s) { return x[s]; }

    /// Reduces N sums of products into `out`, two by two. `slices_at(s)` is the array of slice s of
    /// each.
    template <int N, class Fn>
    DODECA_INLINE static void settle_slices(Digits* out, Fn slices_at) {
        constexpr int count = (N + 1) / 2;
        std::array<typename Reducer::Pair, count> pairs;
        DODECA_UNROLL
        for (int s = 0; s < Reducer::slices; ++s) {
            const std::array<V, N> sums = slices_at(s);
            DODECA_UNROLL
            for (int n = 0; n < count; ++n) {
                Reducer::begin(pairs[n], s, {sums[2 * n], sums[smaller(2 * n + 1, N - 1)]});
            }
        }
        Reducer::template finish<N>(out, pairs.data());
    }

    DODECA_KERNEL static Digits add(const Digits& x, const Digits& y) {
        return each_slice([&](int s) { return x[s] + y[s]; });
    }
    DODECA_KERNEL static Digits sub(const Digits& x, const Digits& y) {
        return each_slice([&](int s) { return x[s] - y[s]; });
    }
    template <int K>
    DODECA_INLINE static Digits scale(const Digits& x) {
        return each_slice([&](int s) { return scaled<K>(x[s]); });
    }
    DODECA_INLINE static Digits select(Mask mask, const Digits& a, const Digits& b) {
        return each_slice([&](int s) { return blend(mask, a[s], b[s]); });
    }
    template <Bound A, Bound B>
    DODECA_INLINE static Digits mul(const Digits& a, const Digits& b) {
        return product(a, b);
    }
    template <Bound A>
    DODECA_INLINE static Digits sqr(const Digits& a) {
        return product(a, a);
    }

    template <int Units>
    DODECA_INLINE static Digits reduce(const Digits& z) {
        return Reducer::reduce(z, z).low;
    }
    /// Remainders would not shrink the integer, so this is a product by 1.
    DODECA_INLINE static Digits times_one(const Digits& a) {
        return product(a, constant<Integer{1}>());
    }
    static Digits shorten(const Digits& a) { return reduce<1>(times_one(a)); }

    DODECA_KERNEL static Digits from_integer(const Integer& x) {
        return reduce<1>(unreduced<Bases, V>(x));
    }
    DODECA_KERNEL static Integer to_integer(const Digits& a) {
        typename Reducer::Pair pair;
        for (int s = 0; s < Reducer::slices; ++s) {
            odd_lanes(a[s], a[s]).store(&pair.b[s * V::width]);
        }
        return integer_of<C>(pair.b.data(), Reducer::template multiples_of_n<1>(&pair)[0]);
    }
    DODECA_INLINE static Digits from_stored(const Stored<C>& x) {
        return each_slice([&](int s) { return V::from_secrets(&x[s * V::width]); });
    }
    template <Integer X>
    DODECA_INLINE static Digits constant() {
        alignas(64) static constexpr auto residues = constant_residues<C>(X);
        return each_slice([](int s) { return V::from_table(&residues[s * V::width]); });
    }

   private:
    template <class Fn>
    DODECA_INLINE static Digits each_slice(Fn slice_at) {
        Digits result;
        DODECA_UNROLL
        for (int s = 0; s < Reducer::slices; ++s) result[s] = slice_at(s);
        return result;
    }
    DODECA_KERNEL static Digits product(const Digits& a, const Digits& b) {
        return each_slice([&](int s) { return a[s] * b[s]; });
    }
};

template <class C, class V, int Registers, class Fp = FpKernels<C, V, Registers>>
struct Fp2Kernels : Fp2Over<Fp> {
    using Digits = Quadratic<typename Fp::Digits>;
    using Slice = Fp2Slice<C, V>;
    using Reducer = typename Fp::Reducer;
    static constexpr Offers offers{.slices = true, .joint_conversion = true};

    DODECA_INLINE static Quadratic<V> slice(const Digits& x, int s) {
        return {x.low[s], x.high[s]};
    }

    DODECA_KERNEL static Digits sub(const Digits& x, const Digits& y) {
        Digits difference;
        DODECA_UNROLL
        for (int s = 0; s < Reducer::slices; ++s) {
            difference.low[s] = x.low[s] - y.low[s];
            difference.high[s] = x.high[s] - y.high[s];
        }
        return difference;
    }

    /// Reduces N sums of products into `out`. `slices_at(s)` is the array of slice s of each.
    template <int N, class Fn>
    DODECA_INLINE static void settle_slices(Digits* out, Fn slices_at) {
        std::array<typename Reducer::Pair, N> pairs;
        DODECA_ROLLED
        for (int s = 0; s < Reducer::slices; ++s) {
            std::array<Quadratic<V>, N> sums = slices_at(s);
            DODECA_UNROLL
            for (int n = 0; n < N; ++n) Reducer::begin(pairs[n], s, sums[n]);
        }
        Reducer::template finish<2 * N>(&out->low, pairs.data());
    }

    template <int Units>
    DODECA_INLINE static Digits reduce(const Digits& z) {
        return Reducer::reduce(z.low, z.high);
    }
    static Digits shorten(const Digits& a) {
        return Reducer::reduce(Fp::times_one(a.low), Fp::times_one(a.high));
    }

    DODECA_KERNEL static Digits from_integers(const std::array<typename Fp::Integer, 2>& x) {
        using Bases = typename Fp::Bases;
        return Reducer::reduce(unreduced<Bases, V>(x[0]), unreduced<Bases, V>(x[1]));
    }
};

}  // namespace dodeca::rns
