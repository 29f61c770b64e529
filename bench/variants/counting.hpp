// A field that counts its operations, and books them to the step that runs.
#pragma once

#include <string>
#include <type_traits>
#include <utility>

#include "fp_mont/kernels.hpp"
#include "kernel/quadratic.hpp"
#include "subject.hpp"
#include "tower/fields.hpp"

namespace dodeca::variants {

/// The operations since the innermost step began, and those of the steps that have ended.
inline Count unbooked;
inline Tally booked;

/// Books what happens while it lives, except in the steps within.
class Booking {
   public:
    explicit Booking(OperationName name)
        : account_(&booked[std::string(name.subject) + " " + name.action]),
          outer_(std::exchange(unbooked, {})) {}
    ~Booking() { *account_ += std::exchange(unbooked, outer_); }
    Booking(const Booking&) = delete;
    Booking& operator=(const Booking&) = delete;

   private:
    Count* account_;
    Count outer_;
};

template <class Action>
Tally tally_of(Action action) {
    booked.clear();
    unbooked = {};
    action();
    booked["other"] = unbooked;
    return booked;
}

/// The kernel set R of Fp. Inversions and tests for zero go by way of integers, and are not
/// counted.
template <class R>
struct CountingFp : R {
    using Digits = typename R::Digits;
    using WideDigits = typename R::WideDigits;
    static constexpr bool counts = true;

    template <class T>
    static T add(const T& x, const T& y) {
        unbooked.additions += widths_in<T>;
        return R::add(x, y);
    }
    template <class T>
    static T sub(const T& x, const T& y) {
        unbooked.additions += widths_in<T>;
        return R::sub(x, y);
    }
    template <int K>
    static Digits scale(const Digits& x) {
        return mont::scale_by_adding<CountingFp, K>(x);
    }
    /// A wide value takes any factor in one pass, which counts as an addition.
    template <int K>
    static WideDigits scale(const WideDigits& x) {
        if constexpr (K <= 2) {
            return mont::scale_by_adding<CountingFp, K>(x);
        } else {
            unbooked.additions += widths_in<WideDigits>;
            return R::template scale<K>(x);
        }
    }

    template <Bound A, Bound B>
    static WideDigits mul(const Digits& a, const Digits& b) {
        ++unbooked.multiplications;
        return R::template mul<A, B>(a, b);
    }
    template <Bound A>
    static WideDigits sqr(const Digits& a) {
        ++unbooked.multiplications;
        return R::template sqr<A>(a);
    }
    template <int Units>
    static Digits reduce(const WideDigits& h) {
        ++unbooked.reductions;
        return R::template reduce<Units>(h);
    }

   private:
    template <class T>
    static constexpr int widths_in = std::is_same_v<T, Digits> ? 1 : 2;
};

/// The kernel set R of Fp2. The papers count its products and squares whole, without the additions
/// inside them.
template <class R>
struct CountingFp2 : R {
    using Digits = typename R::Digits;
    using WideDigits = typename R::WideDigits;

    template <Bound A, Bound B>
    static WideDigits mul(const Digits& a, const Digits& b) {
        return as_one(unbooked.products, [&] { return R::template mul<A, B>(a, b); });
    }
    template <Bound A>
    static WideDigits sqr(const Digits& a) {
        return as_one(unbooked.squares, [&] { return R::template sqr<A>(a); });
    }

   private:
    template <class Kernel>
    static WideDigits as_one(int& count, Kernel kernel) {
        const int additions = unbooked.additions;
        const WideDigits result = kernel();
        unbooked.additions = additions;
        ++count;
        return result;
    }
};

/// Fp2 in assembly would hide its products. It has as many as `Fp2Over`.
template <class F>
using Counting = Fp4Over<CountingFp2<Fp2Over<CountingFp<FpOf<F>>>>>;

}  // namespace dodeca::variants

template <class R>
    requires(dodeca::PrimeField<R>::Kernels::counts)
struct dodeca::Runner<R> {
    template <class Formula, class... Args>
    static auto run(OperationName name, Formula formula, const Args&... args) {
        const variants::Booking booking(name);
        return formula(args...);
    }
};
