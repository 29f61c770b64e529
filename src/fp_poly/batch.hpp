// Products in Fp2 and Fp4 for a batch, which has one element in each lane (see
// kernel/contract.hpp).
//
// With a = a₀ + a₁·x, where x is i in Fp2 and s in Fp4, Karatsuba's method is
//
//   a·b = (a₀b₀ + x²·a₁b₁) + ((a₀ + a₁)(b₀ + b₁) − a₀b₀ − a₁b₁)·x.
//
// kernel/quadratic.hpp has it in two steps: the three products, called the parts, and the sums that
// finish them. A batch is too large for registers, so each of those sums would be a pass through
// memory. Here `finished` does them all in one loop over the digits: see digitwise.hpp.
#pragma once

#include "fp_poly/digitwise.hpp"
#include "fp_poly/kernels.hpp"
#include "kernel/quadratic.hpp"

namespace dodeca::poly {

/// Fp2 = Fp[i]. Products are left wide.
template <class Fp>
struct BatchFp2 : Digitwise<Fp2Over<Fp>, Fp> {
    using Narrow = typename BatchFp2::Digits;

    /// Karatsuba's method, in three products in Fp.
    template <Bound A, Bound B>
    static auto mul(const Narrow& a, const Narrow& b) {
        return BatchFp2::finished(BatchFp2::template mul_parts<A, B>(a, b));
    }
    /// a² = (a₀ + a₁)(a₀ + i²·a₁) − (1 + i²)·a₀a₁ + 2a₀a₁·i, in two.
    template <Bound A>
    static auto sqr(const Narrow& a) {
        return BatchFp2::finished(BatchFp2::template sqr_parts<A>(a));
    }
};

/// Fp2, whose products stop at their parts, so that their sums can join the loop of Fp4.
template <class Fp>
struct UnfinishedFp2 : BatchFp2<Fp> {
    using Narrow = typename UnfinishedFp2::Digits;

    template <Bound A, Bound B>
    static auto mul(const Narrow& a, const Narrow& b) {
        return UnfinishedFp2::template mul_parts<A, B>(a, b);
    }
    template <Bound A>
    static auto sqr(const Narrow& a) {
        return UnfinishedFp2::template sqr_parts<A>(a);
    }
};

/// Fp4 = Fp2[s]/(s² − ξ). Products are left wide.
template <class Fp>
struct BatchFp4 : Digitwise<Fp4Over<BatchFp2<Fp>>, Fp> {
    using Narrow = typename BatchFp4::Digits;
    using Unfinished = Fp4Over<UnfinishedFp2<Fp>>;

    /// Karatsuba's method at both levels: nine products in Fp, then one loop.
    template <Bound A, Bound B>
    static auto mul(const Narrow& a, const Narrow& b) {
        return BatchFp4::finished(Unfinished::template mul_parts<A, B>(a, b));
    }
    /// a² = (a₀² + ξ·a₁²) + ((a₀ + a₁)² − a₀² − a₁²)·s: six products in Fp, then one loop.
    template <Bound A>
    static auto sqr(const Narrow& a) {
        return BatchFp4::finished(unfinished_sqr<A>(a));
    }
    /// Those six products alone, for `of_square` in field/one_pass.hpp, which has more sums to put
    /// in the loop.
    template <Bound A>
    static auto unfinished_sqr(const Narrow& a) {
        return Unfinished::template sqr_parts<A>(a);
    }
};

}  // namespace dodeca::poly
