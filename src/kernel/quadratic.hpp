// The kernels of Fp2 from those of Fp, and of Fp4 from those of Fp2 (see kernel/contract.hpp).
#pragma once

#include <algorithm>

#include "base/mask.hpp"
#include "kernel/contract.hpp"

namespace dodeca {

/// low + high·i in Fp2, and low + high·s in Fp4.
template <class T>
struct Quadratic {
    T low, high;
};

/// The three products of Karatsuba's method.
template <class T>
struct KaratsubaParts {
    T of_lows, of_highs, of_sums;
};
template <class T>
KaratsubaParts(T, T, T) -> KaratsubaParts<T>;

/// The two products of a square in Fp2: re·im, and (re + im)(re + i²·im).
template <class T>
struct SquareParts {
    T mixed, of_sums;
};

/// What the two extensions share. Products are left wide.
template <class R>
struct QuadraticOver {
    using Base = R;
    using Curve = typename R::Curve;
    using Digits = Quadratic<typename R::Digits>;
    using WideDigits = Quadratic<typename R::WideDigits>;
    static constexpr int degree = 2 * R::degree;
    static constexpr int budget = R::budget;
    static constexpr int short_limit = R::short_limit;
    static constexpr std::size_t lanes = R::lanes;
    static constexpr bool adds_mixed = R::adds_mixed;
    static constexpr Offers offers{.multiply_add = R::offers.multiply_add};

    static constexpr Bound folded(Bound a) { return a.low(degree) + a.high(degree); }
    static constexpr int mul_peak(Bound a, Bound b) {
        return std::max(product_bound<Curve>(a, b).largest(), R::mul_peak(folded(a), folded(b)));
    }
    static constexpr int sqr_peak(Bound a) {
        return std::max(product_bound<Curve>(a, a).largest(), R::sqr_peak(folded(a)));
    }

    template <class T, class U>
    static Quadratic<T> add(const Quadratic<T>& x, const Quadratic<U>& y) {
        return {R::add(x.low, y.low), R::add(x.high, y.high)};
    }
    template <class T, class U>
    static Quadratic<T> sub(const Quadratic<T>& x, const Quadratic<U>& y) {
        return {R::sub(x.low, y.low), R::sub(x.high, y.high)};
    }
    template <int K, class T>
    static Quadratic<T> scale(const Quadratic<T>& x) {
        return {R::template scale<K>(x.low), R::template scale<K>(x.high)};
    }
    template <int K, class T>
    DODECA_INLINE static Quadratic<T> plus_times(const Quadratic<T>& y, const Quadratic<T>& x) {
        return {R::template plus_times<K>(y.low, x.low), R::template plus_times<K>(y.high, x.high)};
    }
    static Digits conjugate(const Digits& a) { return {a.low, R::template scale<-1>(a.high)}; }
    DODECA_INLINE static Digits select(Mask mask, const Digits& a, const Digits& b) {
        return {R::select(mask, a.low, b.low), R::select(mask, a.high, b.high)};
    }

    template <Bound A, Bound B>
    static auto mul_parts(const Digits& a, const Digits& b) {
        return KaratsubaParts{
            R::template mul<A.low(degree), B.low(degree)>(a.low, b.low),
            R::template mul<A.high(degree), B.high(degree)>(a.high, b.high),
            R::template mul<folded(A), folded(B)>(R::add(a.low, a.high), R::add(b.low, b.high))};
    }
    DODECA_INLINE static WideDigits finish(const KaratsubaParts<typename R::WideDigits>& parts) {
        const auto& [of_lows, of_highs, of_sums] = parts;
        if constexpr (degree == 2) {
            return {add_multiple<Curve::i_squared>(of_lows, of_highs),
                    sub_both<R>(of_sums, of_lows, of_highs)};
        } else {
            return {add_turned<R>(of_lows, of_highs), sub_both<R>(of_sums, of_lows, of_highs)};
        }
    }
    template <Bound A, Bound B>
    static WideDigits mul(const Digits& a, const Digits& b) {
        return finish(mul_parts<A, B>(a, b));
    }
    template <Bound A, Bound B>
    static WideDigits mul_base(const Digits& a, const typename R::Digits& b) {
        return {R::template mul<A.low(degree), B>(a.low, b),
                R::template mul<A.high(degree), B>(a.high, b)};
    }

    template <int Units>
    static Digits reduce(const WideDigits& h) {
        return {R::template reduce<Units>(h.low), R::template reduce<Units>(h.high)};
    }
    static Digits shorten(const Digits& a) { return {R::shorten(a.low), R::shorten(a.high)}; }

    static const typename R::Digits& low(const Digits& a) { return a.low; }
    static const typename R::Digits& high(const Digits& a) { return a.high; }
    static Digits join(const typename R::Digits& a, const typename R::Digits& b) { return {a, b}; }

   protected:
    /// x + K·y.
    template <int K, class T>
    static T add_multiple(const T& x, const T& y) {
        if constexpr (K == 0) {
            return x;
        } else if constexpr (absolute(K) == 1) {
            return K > 0 ? R::add(x, y) : R::sub(x, y);
        } else {
            return add_multiple<K / absolute(K)>(x, R::template scale<absolute(K)>(y));
        }
    }
};

/// Fp2 = Fp[i]/(i² − i_squared).
template <class R>
struct Fp2Over : QuadraticOver<R> {
    using Shared = QuadraticOver<R>;
    using Curve = typename R::Curve;

    template <class T>
    static Quadratic<T> turn(const Quadratic<T>& x) {
        return {Shared::template add_multiple<Curve::xi_im * Curve::i_squared>(
                    R::template scale<Curve::xi_re>(x.low), x.high),
                Shared::template add_multiple<Curve::xi_im>(R::template scale<Curve::xi_re>(x.high),
                                                            x.low)};
    }

    static constexpr Bound second_factor(Bound a) {
        return a.low(2) + absolute(Curve::i_squared) * a.high(2);
    }
    static constexpr int sqr_peak(Bound a) {
        return R::mul_peak(Shared::folded(a), second_factor(a));
    }

    using Parts = SquareParts<typename R::WideDigits>;
    using Shared::finish;

    template <Bound A>
    static Parts sqr_parts(const typename Shared::Digits& a) {
        return {R::template mul<A.low(2), A.high(2)>(a.low, a.high),
                R::template mul<Shared::folded(A), second_factor(A)>(
                    R::add(a.low, a.high),
                    Shared::template add_multiple<Curve::i_squared>(a.low, a.high))};
    }
    /// (re + im)(re + i²·im) − (1 + i²)·re·im + 2·re·im·i.
    DODECA_INLINE static typename Shared::WideDigits finish(const Parts& parts) {
        return {Shared::template add_multiple<-1 - Curve::i_squared>(parts.of_sums, parts.mixed),
                R::add(parts.mixed, parts.mixed)};
    }
    template <Bound A>
    static typename Shared::WideDigits sqr(const typename Shared::Digits& a) {
        return finish(sqr_parts<A>(a));
    }
};

/// Fp4 = Fp2[s]/(s² − ξ).
template <class R>
struct Fp4Over : QuadraticOver<R> {
    using Shared = QuadraticOver<R>;
    static constexpr Offers offers{.fused_sums = true, .multiply_add = R::offers.multiply_add};

    template <class T>
    static Quadratic<T> turn(const Quadratic<T>& x) {
        return {R::turn(x.high), x.low};
    }
    template <class T>
    static Quadratic<T> add_turned(const Quadratic<T>& x, const Quadratic<T>& y) {
        return {dodeca::add_turned<R>(x.low, y.high), R::add(x.high, y.low)};
    }
    template <class T>
    static Quadratic<T> sub_both(const Quadratic<T>& x, const Quadratic<T>& y,
                                 const Quadratic<T>& z) {
        return {dodeca::sub_both<R>(x.low, y.low, z.low),
                dodeca::sub_both<R>(x.high, y.high, z.high)};
    }

    template <Bound A>
    static auto sqr_parts(const typename Shared::Digits& a) {
        return KaratsubaParts{R::template sqr<A.low(4)>(a.low), R::template sqr<A.high(4)>(a.high),
                              R::template sqr<Shared::folded(A)>(R::add(a.low, a.high))};
    }
    template <Bound A>
    static typename Shared::WideDigits sqr(const typename Shared::Digits& a) {
        return Shared::finish(sqr_parts<A>(a));
    }
};

}  // namespace dodeca
