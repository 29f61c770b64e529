// The functions of words.hpp, for a backend that has them in assembly.
#pragma once

#include <cstdint>

#include "fp_mont/kernels.hpp"
#include "fp_mont/words.hpp"
#include "kernel/quadratic.hpp"

namespace dodeca::mont {

/// The result of `function(&result, operands...)`. A result overlaps no operand.
template <class Result, class Function, class... Operands>
DODECA_INLINE Result result_of(Function function, Operands... operands) {
    Result result;
    function(&result, operands...);
    return result;
}

/// `Code` names the assembled functions.
template <class Curve, class Code>
struct AssembledWords : Layout<Curve> {
    using typename Layout<Curve>::Narrow;
    using typename Layout<Curve>::Wide;

    static Narrow add(const Narrow& a, const Narrow& b) {
        return result_of<Narrow>(Code::add, &a, &b);
    }
    static Narrow sub(const Narrow& a, const Narrow& b) {
        return result_of<Narrow>(Code::sub, &a, &b);
    }
    static Wide add(const Wide& a, const Wide& b) {
        return result_of<Wide>(Code::add_wide, &a, &b);
    }
    static Wide sub(const Wide& a, const Wide& b) {
        return result_of<Wide>(Code::sub_wide, &a, &b);
    }
    static Wide scale(const Wide& a, std::uint64_t factor) {
        return result_of<Wide>(Code::scale_wide, &a, factor);
    }
    static Wide mul(const Narrow& a, const Narrow& b) { return result_of<Wide>(Code::mul, &a, &b); }
    static Narrow reduce(const Wide& t) { return result_of<Narrow>(Code::reduce, &t); }

    static constexpr bool has_loose_products = requires { Code::square_loosely; };
    static void multiply_loosely(Narrow& a, const Narrow& b) { Code::multiply_loosely(&a, &b); }
    static void square_loosely(Narrow& a) { Code::square_loosely(&a); }
};

/// Fp2, with whole operations in assembly where the calls into Fp would cost too much.
template <class C, class Code, class Generic = Fp2Over<FpKernels<C, AssembledWords<C, Code>>>>
struct AssembledFp2 : Generic {
    using Narrow = typename Generic::Digits;
    using Wide = typename Generic::WideDigits;
    static constexpr Offers offers{.fused_sums = true};

    static Narrow add(const Narrow& a, const Narrow& b) {
        return result_of<Narrow>(Code::fp2_add, &a, &b);
    }
    static Narrow sub(const Narrow& a, const Narrow& b) {
        return result_of<Narrow>(Code::fp2_sub, &a, &b);
    }
    static Wide add(const Wide& a, const Wide& b) {
        return result_of<Wide>(Code::fp2_add_wide, &a, &b);
    }
    static Wide sub(const Wide& a, const Wide& b) {
        return result_of<Wide>(Code::fp2_sub_wide, &a, &b);
    }
    static Wide sub_both(const Wide& a, const Wide& b, const Wide& c) {
        return result_of<Wide>(Code::fp2_sub_both, &a, &b, &c);
    }

    template <int K>
    static Narrow scale(const Narrow& a) {
        return scale_by_adding<AssembledFp2, K>(a);
    }
    template <int K>
    static Wide scale(const Wide& a) {
        return Generic::template scale<K>(a);
    }

    static Narrow turn(const Narrow& a) { return Generic::turn(a); }
    static Wide turn(const Wide& a) { return result_of<Wide>(Code::fp2_turn, &a); }
    static Wide add_turned(const Wide& a, const Wide& b) {
        return result_of<Wide>(Code::fp2_add_turned, &a, &b);
    }

    template <Bound A, Bound B>
    static Wide mul(const Narrow& a, const Narrow& b) {
        return result_of<Wide>(Code::fp2_mul, &a, &b);
    }
    template <Bound A>
    static Wide sqr(const Narrow& a) {
        if constexpr (C::i_squared == -1) {
            return result_of<Wide>(Code::fp2_sqr, &a);
        } else {
            return Generic::template sqr<A>(a);
        }
    }
    template <int Units>
    static Narrow reduce(const Wide& t) {
        return result_of<Narrow>(Code::fp2_reduce, &t);
    }
};

}  // namespace dodeca::mont
