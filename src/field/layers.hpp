// Layers: several sums of products that are reduced together.
//
// On residues a product costs little and a reduction much, and reductions are fastest in company.
// So a formula returns all its results `together`, unreduced, and `settled` runs it:
//
//     settled<R>([](const auto& a, const auto& b) { return together(a * b, square(a)); }, x, y)
//
// A backend that offers slices runs the formula on one slice of its arguments at a time, in
// registers. There the formula must fit the budget as it stands, and cannot add an element to a
// product: it takes 1 as an argument, and multiplies by that. Other backends just call it.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "field/integers.hpp"

namespace dodeca {

template <class R>
concept HasSlices = PrimeField<R>::Kernels::offers.slices;

/// Slice s of an argument. Structs of values have overloads beside their definitions.
template <Narrow X, class R = typename X::Kernels>
DODECA_INLINE Value<typename R::Slice, X::bound, false> slice_of(const X& x, int s) {
    return {R::slice(x.digits, s)};
}

template <Narrow X, std::size_t N>
DODECA_INLINE auto slice_of(const std::array<X, N>& all, int s) {
    std::array<decltype(slice_of(all[0], s)), N> slices;
    DODECA_UNROLL
    for (std::size_t k = 0; k < N; ++k) slices[k] = slice_of(all[k], s);
    return slices;
}

/// One slice of each result of a layer.
template <class Whole, class WideDigits, std::size_t N>
struct Unsettled {
    template <class R>
    using Result = std::conditional_t<std::is_void_v<Whole>, std::array<Element<R>, N>, Whole>;
    static constexpr int count = N;

    std::array<WideDigits, N> sums;
};

/// The results of a layer. Reduced, they are an array of elements, or the first members of `Whole`.
template <class Whole = void, FieldValue First, FieldValue... More>
DODECA_INLINE auto together(const First& first, const More&... more) {
    using R = typename First::Kernels;
    using Slices = Unsettled<Whole, typename R::WideDigits, 1 + sizeof...(More)>;
    if constexpr (R::offers.accumulation) {
        static_assert((First::wide && ... && More::wide), "each result must be a sum of products");
        return Slices{{first.digits, more.digits...}};
    } else {
        return typename Slices::template Result<R>{settle(first), settle(more)...};
    }
}

template <class R, class Formula, class... Args>
DODECA_LAYER auto settled_by_slices(const Args&... args) {
    using Slices = decltype(Formula{}(slice_of(args, 0)...));
    typename Slices::template Result<R> result;
    static_assert(sizeof result >= Slices::count * sizeof(typename R::Digits));
    R::template settle_slices<Slices::count>(
        reinterpret_cast<typename R::Digits*>(&result),
        [&](int s) DODECA_FLATTEN { return Formula{}(slice_of(args, s)...).sums; });
    return result;
}

/// The formula on item k of each argument, for each k. All their results make one layer.
template <class R, class Formula, std::size_t K, class... Args>
DODECA_LAYER auto each_settled(Formula /*formula*/, const std::array<Args, K>&... args) {
    using Slices = decltype(Formula{}(slice_of(args[0], 0)...));
    constexpr std::size_t count = Slices::count;
    std::array<typename Slices::template Result<R>, K> results;
    static_assert(sizeof results == K * count * sizeof(typename R::Digits));
    R::template settle_slices<K * count>(
        reinterpret_cast<typename R::Digits*>(&results), [&](int s) DODECA_FLATTEN {
            std::array<typename R::Slice::WideDigits, K * count> all;
            DODECA_UNROLL
            for (std::size_t k = 0; k < K; ++k) {
                const Slices one = Formula{}(slice_of(args[k], s)...);
                DODECA_UNROLL
                for (std::size_t n = 0; n < count; ++n) all[k * count + n] = one.sums[n];
            }
            return all;
        });
    return results;
}

/// `formula(args...)`, whose results lie in the field R.
template <class R, class Formula, class... Args>
DODECA_INLINE auto settled(Formula formula, const Args&... args) {
    if constexpr (R::offers.slices) {
        return settled_by_slices<R, Formula>(args...);
    } else {
        return formula(args...);
    }
}

}  // namespace dodeca
