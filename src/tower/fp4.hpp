// The kernels of Fp4 = Fp2[s]/(s² − ξ), from those of Fp2 (see field/kernels.hpp).
#pragma once

#include <algorithm>

#include "field/kernels.hpp"
#include "lanes/mask.hpp"

namespace dodeca {

/// low + high·s.
template <class T>
struct Quadratic {
    T low, high;
};

template <class R>
struct Fp4Over {
    using Base = R;
    using Curve = typename R::Curve;
    using Digits = Quadratic<typename R::Digits>;
    using WideDigits = Quadratic<typename R::WideDigits>;
    static constexpr int degree = 4;
    static constexpr int budget = R::budget;
    static constexpr int short_limit = R::short_limit;

    static constexpr int mul_peak(Bound a, Bound b) {
        return std::max(product_bound<Curve>(a, b).largest(),
                        R::mul_peak(a.low(4) + a.high(4), b.low(4) + b.high(4)));
    }
    static constexpr int sqr_peak(Bound a) {
        return std::max(product_bound<Curve>(a, a).largest(), R::sqr_peak(a.low(4) + a.high(4)));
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
    template <class T>
    static Quadratic<T> turn(const Quadratic<T>& x) {
        return {R::turn(x.high), x.low};
    }
    static Digits conjugate(const Digits& a) { return {a.low, R::template scale<-1>(a.high)}; }
    static Digits select(Mask mask, const Digits& a, const Digits& b) {
        return {R::select(mask, a.low, b.low), R::select(mask, a.high, b.high)};
    }

    template <Bound A, Bound B>
    static WideDigits mul(const Digits& a, const Digits& b) {
        return karatsuba(R::template mul<A.low(4), B.low(4)>(a.low, b.low),
                         R::template mul<A.high(4), B.high(4)>(a.high, b.high),
                         R::template mul<A.low(4) + A.high(4), B.low(4) + B.high(4)>(
                             R::add(a.low, a.high), R::add(b.low, b.high)));
    }
    template <Bound A>
    static WideDigits sqr(const Digits& a) {
        return karatsuba(R::template sqr<A.low(4)>(a.low), R::template sqr<A.high(4)>(a.high),
                         R::template sqr<A.low(4) + A.high(4)>(R::add(a.low, a.high)));
    }
    template <Bound A, Bound B>
    static WideDigits mul_base(const Digits& a, const typename R::Digits& b) {
        return {R::template mul<A.low(4), B>(a.low, b), R::template mul<A.high(4), B>(a.high, b)};
    }

    template <int Units>
    static Digits reduce(const WideDigits& h) {
        return {R::template reduce<Units>(h.low), R::template reduce<Units>(h.high)};
    }
    static Digits shorten(const Digits& a) { return {R::shorten(a.low), R::shorten(a.high)}; }

    static const typename R::Digits& low(const Digits& a) { return a.low; }
    static const typename R::Digits& high(const Digits& a) { return a.high; }
    static Digits join(const typename R::Digits& a, const typename R::Digits& b) { return {a, b}; }

   private:
    using Wide = typename R::WideDigits;

    static WideDigits karatsuba(const Wide& of_lows, const Wide& of_highs, const Wide& of_sums) {
        return {R::add(of_lows, R::turn(of_highs)), R::sub(R::sub(of_sums, of_lows), of_highs)};
    }
};

}  // namespace dodeca
