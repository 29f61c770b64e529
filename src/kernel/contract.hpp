// What a backend supplies.
//
// A backend is a chain of three kernel sets, for Fp4, Fp2 and Fp, each naming the next as `Base`.
// Kernels work on bare `Digits`, or on the `WideDigits` of a sum of products, and check nothing:
// field/value.hpp calls them only within bounds. kernel/quadratic.hpp builds the kernels of an
// extension, for backends that have no better.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "base/compiler.hpp"
#include "base/mask.hpp"
#include "kernel/bound.hpp"

namespace dodeca {

/// How an element is held. The first two are on doubles, and so go under the proof.
enum class Representation : std::uint8_t { digits, residues, integers };

/// The optional parts that a kernel set has. Formulas go by this declaration and never search for
/// a name, so a part that is declared and misspelt does not compile.
struct Offers {
    /// `sub_both(x, y, z)` is x − y − z, and `add_turned(x, y)` is x + turn(y), on wide digits.
    bool fused_sums = false;
    /// `Twin` has kernels for two elements of Fp2 at once: see field/both.hpp.
    bool twin = false;
    /// `Batch` is a chain with a separate element in each lane.
    bool batch = false;
    /// `Slice` has kernels for the part `slice(x, s)` of an element: see field/layers.hpp.
    bool slices = false;
    /// `accumulate<Sign>(sum, a, b)` is sum ± a·b, for the cost of the product alone.
    bool accumulation = false;
    /// `One` has the linear kernels of a single digit: see field/one_pass.hpp.
    bool one_pass = false;
    /// `plus_times<K>(y, x)` is y + K·x, for the cost of the sum alone.
    bool multiply_add = false;
    /// `from_integers(x)` converts both parts of Fp2 for the cost of one.
    bool joint_conversion = false;
    /// `multiply_loosely(a, b)` and `square_loosely(a)` replace a by a product that is reduced, but
    /// perhaps not below p. They and `mul` take such digits: see field/powers.hpp.
    bool loose_products = false;
};

template <class R>
inline constexpr Bound reduced = Bound::uniform(R::degree, 1);

template <class R>
concept StatesItsLimits = requires(Bound bound) {
    typename R::Curve;
    requires R::degree == 1 || R::degree == 2 || R::degree == 4;
    { R::offers } -> std::convertible_to<Offers>;
    { R::lanes } -> std::convertible_to<std::size_t>;    // The separate elements in a value.
    { R::budget } -> std::convertible_to<int>;           // The units that wide digits can hold.
    { R::short_limit } -> std::convertible_to<int>;      // The magnitude that `shorten` can take.
    { R::adds_mixed } -> std::convertible_to<bool>;      // Whether wide ± narrow has a kernel.
    { R::mul_peak(bound, bound) } -> std::same_as<int>;  // The most units on a product's way.
    { R::sqr_peak(bound) } -> std::same_as<int>;
};

template <class R, class T>
concept LinearOn = requires(const T& x) {
    { R::add(x, x) } -> std::same_as<T>;
    { R::sub(x, x) } -> std::same_as<T>;
    { R::template scale<3>(x) } -> std::same_as<T>;
};

/// Everything that is offered is there, and nothing that is there goes unused.
template <class R, class Wide = typename R::WideDigits>
concept KeepsItsOffers =
    R::offers.fused_sums == requires(const Wide& x) { R::sub_both(x, x, x); } &&
    R::offers.fused_sums == requires(const Wide& x) { R::add_turned(x, x); } &&
    R::offers.twin == requires { typename R::Twin; } &&
    R::offers.batch == requires { typename R::Batch; } &&
    R::offers.slices == requires { typename R::Slice; } &&
    R::offers.one_pass == requires { typename R::One; };

/// Products take the bounds of their operands, and `reduce` its units. Both reductions return
/// magnitude 1.
template <class R, class Narrow = typename R::Digits, class Wide = typename R::WideDigits>
concept KernelSet = StatesItsLimits<R> && KeepsItsOffers<R> && LinearOn<R, Narrow> &&
                    LinearOn<R, Wide> && requires(const Narrow& a, const Wide& x, Mask mask) {
                        { R::select(mask, a, a) } -> std::same_as<Narrow>;
                        { R::template mul<reduced<R>, reduced<R>>(a, a) } -> std::same_as<Wide>;
                        { R::template sqr<reduced<R>>(a) } -> std::same_as<Wide>;
                        { R::template reduce<1>(x) } -> std::same_as<Narrow>;
                        { R::shorten(a) } -> std::same_as<Narrow>;
                    };

template <class R>
concept PrimeKernels = KernelSet<R> && R::degree == 1 && requires(const typename R::Integer& n) {
    { R::representation } -> std::convertible_to<Representation>;
    { R::to_integer(R::from_integer(n)) } -> std::same_as<typename R::Integer>;
    { R::template constant<typename R::Curve::Integer{1}>() } -> std::same_as<typename R::Digits>;
};

/// low + high·i over Fp, or low + high·s over Fp2.
template <class R, class Base = typename R::Base, class Narrow = typename R::Digits>
concept ExtensionKernels =
    KernelSet<R> && R::degree == 2 * Base::degree &&
    requires(const Narrow& a, const typename R::WideDigits& x, const typename Base::Digits& b) {
        { R::join(R::low(a), R::high(a)) } -> std::same_as<Narrow>;
        { R::conjugate(a) } -> std::same_as<Narrow>;  // Negates the high part.
        { R::turn(a) } -> std::same_as<Narrow>;       // Multiplies by ξ in Fp2, and by s in Fp4.
        R::turn(x);
        R::template mul_base<reduced<R>, reduced<Base>>(a, b);
    };

template <class F>
concept Backend = ExtensionKernels<F> && ExtensionKernels<typename F::Base> &&
                  PrimeKernels<typename F::Base::Base>;

/// x − y − z.
template <class R, class T>
DODECA_INLINE T sub_both(const T& x, const T& y, const T& z) {
    if constexpr (R::offers.fused_sums) {
        return R::sub_both(x, y, z);
    } else {
        return R::sub(R::sub(x, y), z);
    }
}

/// x + turn(y).
template <class R, class T>
DODECA_INLINE T add_turned(const T& x, const T& y) {
    if constexpr (R::offers.fused_sums) {
        return R::add_turned(x, y);
    } else {
        return R::add(x, R::turn(y));
    }
}

}  // namespace dodeca
