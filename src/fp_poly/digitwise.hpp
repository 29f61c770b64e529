// Linear maps, one digit at a time.
//
// Sums and small multiples never carry. So for any formula f that is made of them,
//
//   digit k of f(x, y, …) = f(digit k of x, digit k of y, …),
//
// where digit k of a value in Fp2 or Fp4 means digit k of each of its coefficients. Those few
// vectors fit in registers, and the whole value does not. A loop over k thus reads each operand
// once and writes only the result, however many steps f has, and its code is short.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "fp_poly/digits.hpp"
#include "kernel/quadratic.hpp"
#include "lanes/linear.hpp"

namespace dodeca::poly {

/// The linear kernels of R, each of whose digits is one vector, on a single digit. They and the
/// tower over them make the f above. A digit cannot carry, so the budget is one that no formula
/// reaches: see `RunsInOnePass` in field/one_pass.hpp.
template <class R, class V = typename R::Vec>
struct OneDigit : R {
    using Digits = V;
    using WideDigits = V;
    static constexpr int budget = 1 << 20;
    static constexpr Offers offers{.multiply_add = V::fused};

    DODECA_INLINE static V add(const V& x, const V& y) { return x + y; }
    DODECA_INLINE static V sub(const V& x, const V& y) { return x - y; }
    template <int K>
    DODECA_INLINE static V scale(const V& x) {
        return scaled<K>(x);
    }
    template <int K>
    DODECA_INLINE static V plus_times(const V& y, const V& x) {
        return y + K * x;
    }
    DODECA_INLINE static V turn(const V& x) { return R::turn(std::array{x})[0]; }
    DODECA_INLINE static V conjugate(const V& x) { return R::conjugate(std::array{x})[0]; }
};

/// A square whose digits still lack `R::square_from`.
template <class T>
struct UnfinishedSquare {
    T parts;
};

/// Reads and writes digit k of every coefficient in a value of the field `One`. `High` says that k
/// is 12 or more.
template <class One>
struct DigitAccess {
    /// An element has zeros where a wide value has its `High` digits.
    template <bool High, class V, std::size_t N>
    DODECA_INLINE static V get(const std::array<V, N>& x, int k) {
        return High && N == 12 ? V::of(0) : x[k];
    }
    template <bool High, class T>
    DODECA_INLINE static auto get(const Quadratic<T>& x, int k) {
        return typename One::Digits{below<High>(x.low, k), below<High>(x.high, k)};
    }

    // A product is a linear map of its parts, so digit k of it comes from digit k of those.

    template <bool High, class T>
    DODECA_INLINE static auto get(const SquareParts<T>& x, int k) {
        return One::finish(typename One::Parts{x.mixed[k], x.of_sums[k]});
    }
    template <bool High, class T>
    DODECA_INLINE static auto get(const KaratsubaParts<T>& x, int k) {
        return One::finish(KaratsubaParts{below<High>(x.of_lows, k), below<High>(x.of_highs, k),
                                          below<High>(x.of_sums, k)});
    }
    template <bool High, class T>
    DODECA_INLINE static auto get(const UnfinishedSquare<T>& x, int k) {
        return One::square_from(x.parts[k]);
    }

    template <class V, std::size_t N>
    DODECA_INLINE static void set(std::array<V, N>& x, int k, const V& digit) {
        x[k] = digit;
    }
    template <class T, class U>
    DODECA_INLINE static void set(Quadratic<T>& x, int k, const Quadratic<U>& digit) {
        set(x.low, k, digit.low);
        set(x.high, k, digit.high);
    }

   private:
    template <bool High, class T>
    DODECA_INLINE static auto below(const T& x, int k) {
        return DigitAccess<typename One::Base>::template get<High>(x, k);
    }
};

/// The kernel set `Whole`, with its linear kernels run digit by digit. `OnOneDigit` is the same
/// field on a single digit.
template <class Whole, class OnOneDigit>
struct Digitwise : Whole {
    static constexpr Offers offers{.fused_sums = true, .one_pass = true};
    using One = OnOneDigit;
    using Access = DigitAccess<One>;
    using Narrow = typename Whole::Digits;
    using Wide = typename Whole::WideDigits;

    /// The value whose digits are `fn` of those of the x. The loops stay rolled, to spare the
    /// instruction cache.
    template <class Result = Wide, class Fn, class... X>
    DODECA_KERNEL static Result digitwise(Fn fn, const X&... x) {
        Result result;
        constexpr bool has_element = (std::is_same_v<X, Narrow> || ...);
        for (int k = 0; k < (has_element ? 12 : 23); ++k) {
            Access::set(result, k, fn(Access::template get<false>(x, k)...));
        }
        if constexpr (has_element && std::is_same_v<Result, Wide>) {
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

/// Fp4 over `Fp2` by Karatsuba's method: three products or squares in Fp2, then one loop. `One` is
/// Fp2 on a single digit. The squares of `Unfinished` may leave sums of their own to that loop.
template <class Fp2, class One = OneDigit<Fp2>, class Unfinished = Fp2>
struct KaratsubaFp4 : Digitwise<Fp4Over<Fp2>, Fp4Over<One>> {
    using Narrow = typename KaratsubaFp4::Digits;

    template <Bound A, Bound B>
    DODECA_INLINE static auto unfinished_mul(const Narrow& a, const Narrow& b) {
        return KaratsubaFp4::template mul_parts<A, B>(a, b);
    }
    template <Bound A>
    DODECA_INLINE static auto unfinished_sqr(const Narrow& a) {
        return Fp4Over<Unfinished>::template sqr_parts<A>(a);
    }
    template <Bound A, Bound B>
    static auto mul(const Narrow& a, const Narrow& b) {
        return KaratsubaFp4::finished(unfinished_mul<A, B>(a, b));
    }
    template <Bound A>
    static auto sqr(const Narrow& a) {
        return KaratsubaFp4::finished(unfinished_sqr<A>(a));
    }
};

}  // namespace dodeca::poly
