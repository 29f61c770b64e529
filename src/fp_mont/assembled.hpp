// The functions of words.hpp, for a backend that has them in assembly.
#pragma once

#include <cstdint>

#include "fp_mont/words.hpp"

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
};

}  // namespace dodeca::mont
