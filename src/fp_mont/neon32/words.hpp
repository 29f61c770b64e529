// The functions of fp_mont/words.hpp on ARMv7: sums by chains of 32-bit carries, which compilers
// do not find, and products and reductions by pairs.hpp.
#pragma once

#include <cstdint>

#include "fp_mont/neon32/carries.hpp"
#include "fp_mont/neon32/pairs.hpp"

namespace dodeca::mont::neon32 {

template <class Curve>
struct Words : Layout<Curve> {
    using typename Layout<Curve>::Narrow;
    using typename Layout<Curve>::Wide;

    DODECA_KERNEL static Narrow add(const Narrow& a, const Narrow& b) {
        static_assert(Curve::bits % 64 != 0, "the sum needs a spare bit");
        Narrow sum;
        carry_chain<1>(sum, a, b);
        return below_p<Curve>(sum);
    }
    DODECA_KERNEL static Narrow sub(const Narrow& a, const Narrow& b) {
        Narrow difference;
        const Mask negative = carry_chain<-1>(difference, a, b);
        carry_chain<1>(difference, difference, select(negative, Curve::p, Narrow{}));
        return difference;
    }

    DODECA_KERNEL static Wide add(const Wide& a, const Wide& b) {
        Wide sum;
        carry_chain<1>(sum, a, b);
        return sum;
    }
    DODECA_KERNEL static Wide sub(const Wide& a, const Wide& b) {
        Wide difference;
        carry_chain<-1>(difference, a, b);
        return difference;
    }
    static Wide scale(const Wide& a, std::uint64_t factor) {
        return PortableWords<Curve>::scale(a, factor);
    }

    // A pairing multiplies in Fp2 almost only, so these two leave the second lane unused.

    static Wide mul(const Narrow& a, const Narrow& b) { return Pairs<Curve>::mul(a, a, b, b).low; }
    static Narrow reduce(const Wide& t) { return Pairs<Curve>::reduce(t, t).low; }
};

}  // namespace dodeca::mont::neon32
