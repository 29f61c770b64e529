// What the arithmetic needs from the compiler.
#pragma once

#include <cfloat>
#include <limits>

#if !defined(__GNUC__) && !defined(__clang__)
#error "dodeca needs the extensions of GCC or Clang: name one of them in CXX"
#endif
#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "dodeca cannot run on a big-endian CPU: choose a little-endian target"
#endif

// A carry rounds by adding and subtracting a constant. A compiler that may reassociate deletes
// that, and one that computes in a wider format rounds at the wrong bit.
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__)
#error "dodeca needs exact IEEE 754 arithmetic: drop -ffast-math, -Ofast and -fassociative-math"
#endif
#if FLT_EVAL_METHOD != 0 && (defined(__i386__) || defined(__x86_64__))
#error "dodeca cannot use x87 doubles: add -msse2 -mfpmath=sse to CXXFLAGS (in Go, CGO_CXXFLAGS)"
#elif FLT_EVAL_METHOD != 0
#error "dodeca needs doubles to be evaluated as doubles: choose a target with FLT_EVAL_METHOD 0"
#endif
static_assert(std::numeric_limits<double>::is_iec559, "dodeca needs IEEE 754 doubles");

// Clang has no macro for -fassociative-math. From version 15 the second pragma makes it an error.
#if defined(__clang__)
#pragma clang fp reassociate(off)
#if __clang_major__ >= 15
inline void dodeca_needs_exact_ieee_754_arithmetic() {
#pragma clang fp eval_method(source)
}
#endif
#endif

// Speed hints, with no effect on results. The bounds checker builds without them.
#if defined(DODECA_NO_HINTS)
#define DODECA_INLINE inline
#define DODECA_FLATTEN
#define DODECA_UNROLL
#define DODECA_ROLLED
#else
#define DODECA_INLINE [[gnu::always_inline]] inline
#define DODECA_FLATTEN __attribute__((always_inline))
// Long loops must stay within the CPU's cache of decoded instructions.
#define DODECA_ROLLED _Pragma("GCC unroll 1")
#if defined(__clang__)  // Given a count, it would unroll before it has inlined the loop's bounds.
#define DODECA_UNROLL _Pragma("clang loop unroll(full)")
#else
#define DODECA_UNROLL _Pragma("GCC unroll 32")
#endif
#endif
#define DODECA_KERNEL [[gnu::noinline]]

// A kernel whose values the proof of machine code works out. It finds the kernel by its symbol, so
// there must be one copy, which takes its arguments as they are declared.
#if defined(__clang__)
#define DODECA_PROVED_KERNEL DODECA_KERNEL
#else
#define DODECA_PROVED_KERNEL [[gnu::noinline, gnu::noclone]]
#endif

// A kernel whose statements stand in a good order. GCC would move each to its only use, which turns
// rows of independent operations into chains, and would hand values from one round of a loop to a
// later one through many registers.
#if defined(__clang__) || defined(DODECA_NO_HINTS)
#define DODECA_ORDERED_KERNEL DODECA_KERNEL
#else
#define DODECA_ORDERED_KERNEL \
    [[gnu::noinline, gnu::optimize("no-tree-ter", "no-predictive-commoning", "fp-contract=off")]]
#endif

// One that also has its whole formula inlined, however the pieces are declared.
#if defined(DODECA_NO_HINTS)
#define DODECA_LAYER
#else
#define DODECA_LAYER [[gnu::flatten]] DODECA_ORDERED_KERNEL
#endif

namespace dodeca {

// Under cgo GCC leaves some uses of std::min and std::max as calls, of functions that the backends
// would share.
template <class T>
DODECA_INLINE constexpr T smaller(T a, T b) {
    return b < a ? b : a;
}
template <class T>
DODECA_INLINE constexpr T larger(T a, T b) {
    return b > a ? b : a;
}

/// Keeps x in memory at this point. Without it, compilers hold too many digits in registers, and
/// spill the sums instead.
template <class T>
DODECA_INLINE void keep_in_memory(const T& x) {
    asm volatile("" : : "r"(&x) : "memory");
}

}  // namespace dodeca
