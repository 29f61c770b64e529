// Linear maps on a batch, one digit at a time.
//
// Sums and small multiples never carry. So for any formula f that is made of them,
//
//   digit k of f(x, y, …) = f(digit k of x, digit k of y, …),
//
// where digit k of a value in Fp2 or Fp4 means digit k of each of its coefficients. Those two or
// four vectors fit in registers, and the whole value does not. A loop over k thus reads each
// operand once and writes only the result, however many steps f has.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "fp_poly/digits.hpp"
#include "kernel/quadratic.hpp"
#include "lanes/linear.hpp"

namespace dodeca::poly {

/// The linear kernels of Fp, on a single digit. The tower over them is the f above. A digit cannot
/// carry, so the budget is one that no formula reaches: see `RunsInOnePass` in field/one_pass.hpp.
template <class Fp, class V = typename Fp::Vec>
struct OneDigit : Fp {
    using Digits = V;
    using WideDigits = V;
    static constexpr int budget = 1 << 20;

    DODECA_INLINE static V add(const V& x, const V& y) { return x + y; }
    DODECA_INLINE static V sub(const V& x, const V& y) { return x - y; }
    template <int K>
    DODECA_INLINE static V scale(const V& x) {
        return scaled<K>(x);
    }
};

/// Reads and writes digit k of every coefficient in a value. `High` says that k is 12 or more.
template <class Fp>
struct DigitAccess {
    using V = typename Fp::Vec;
    using InFp2 = Fp2Over<OneDigit<Fp>>;
    using InFp4 = Fp4Over<InFp2>;
    using Wide = WideDigits<V>;

    /// An element has zeros where a wide value has its `High` digits.
    template <bool High, std::size_t N>
    DODECA_INLINE static V get(const std::array<V, N>& x, int k) {
        return High && N == 12 ? V::of(0) : x[k];
    }
    template <bool High, class T>
    DODECA_INLINE static auto get(const Quadratic<T>& x, int k) {
        return Quadratic<decltype(get<High>(x.low, k))>{get<High>(x.low, k), get<High>(x.high, k)};
    }

    // A product is a linear map of its parts, so digit k of it comes from digit k of those.

    template <bool High>
    DODECA_INLINE static auto get(const SquareParts<Wide>& x, int k) {
        return InFp2::finish(SquareParts<V>{x.mixed[k], x.of_sums[k]});
    }
    template <bool High, class T>
    DODECA_INLINE static auto get(const KaratsubaParts<T>& x, int k) {
        using One = std::conditional_t<std::is_same_v<T, Wide>, InFp2, InFp4>;
        return One::finish(KaratsubaParts{get<High>(x.of_lows, k), get<High>(x.of_highs, k),
                                          get<High>(x.of_sums, k)});
    }

    template <std::size_t N>
    DODECA_INLINE static void set(std::array<V, N>& x, int k, const V& digit) {
        x[k] = digit;
    }
    template <class T, class U>
    DODECA_INLINE static void set(Quadratic<T>& x, int k, const Quadratic<U>& digit) {
        set(x.low, k, digit.low);
        set(x.high, k, digit.high);
    }
};

/// `Whole`, a kernel set of Fp2 or Fp4 over `Fp`, with its linear kernels run digit by digit.
template <class Whole, class Fp>
struct Digitwise : Whole {
    static constexpr Offers offers{.fused_sums = true, .one_pass = true};
    using Access = DigitAccess<Fp>;
    /// The same field, on a single digit.
    using One =
        std::conditional_t<Whole::degree == 2, typename Access::InFp2, typename Access::InFp4>;
    using Narrow = typename Whole::Digits;
    using Wide = typename Whole::WideDigits;

    /// The value whose digits are `fn` of those of the x. The loops stay rolled, to spare the
    /// instruction cache.
    template <class Result = Wide, class Fn, class... X>
    DODECA_KERNEL static Result digitwise(Fn fn, const X&... x) {
        Result result;
        for (int k = 0; k < 12; ++k) {
            Access::set(result, k, fn(Access::template get<false>(x, k)...));
        }
        if constexpr (std::is_same_v<Result, Wide>) {
            for (int k = 12; k < 23; ++k) {
                Access::set(result, k, fn(Access::template get<true>(x, k)...));
            }
        }
        return result;
    }

    // Each linear kernel is its namesake in `One`, on every digit.

    template <class T, class U>
    DODECA_INLINE static T add(const T& x, const U& y) {
        return digitwise<T>([](const auto&... d) DODECA_FLATTEN { return One::add(d...); }, x, y);
    }
    template <class T, class U>
    DODECA_INLINE static T sub(const T& x, const U& y) {
        return digitwise<T>([](const auto&... d) DODECA_FLATTEN { return One::sub(d...); }, x, y);
    }
    template <int K, class T>
    DODECA_INLINE static T scale(const T& x) {
        return digitwise<T>([](const auto& d) DODECA_FLATTEN { return One::template scale<K>(d); },
                            x);
    }
    template <class T>
    DODECA_INLINE static T turn(const T& x) {
        return digitwise<T>([](const auto& d) DODECA_FLATTEN { return One::turn(d); }, x);
    }
    DODECA_INLINE static Narrow conjugate(const Narrow& a) {
        return digitwise<Narrow>([](const auto& d) DODECA_FLATTEN { return One::conjugate(d); }, a);
    }
    DODECA_INLINE static Wide add_turned(const Wide& x, const Wide& y) {
        return digitwise(
            [](const auto&... d) DODECA_FLATTEN { return dodeca::add_turned<One>(d...); }, x, y);
    }
    DODECA_INLINE static Wide sub_both(const Wide& x, const Wide& y, const Wide& z) {
        return digitwise(
            [](const auto&... d) DODECA_FLATTEN { return dodeca::sub_both<One>(d...); }, x, y, z);
    }

    /// The product with these parts. Reading their digits does the sums.
    template <class Parts>
    DODECA_INLINE static Wide finished(const Parts& parts) {
        return digitwise([](const auto& d) DODECA_FLATTEN { return d; }, parts);
    }
};

}  // namespace dodeca::poly
