// mont-adx: integers in Montgomery form, with MULX, ADCX and ADOX.
#pragma once

#include "fp_mont/assembled.hpp"
#include "fp_mont/kernels.hpp"
#include "tower/quadratic.hpp"

namespace dodeca::mont {

/// The functions of one curve. generate.py writes the specialisations.
template <class Parameters>
struct AdxCode;

template <class Curve>
using AdxWords = AssembledWords<Curve, AdxCode<typename Curve::Parameters>>;

/// Fp2, with whole operations in assembly where the calls into Fp would cost too much.
template <class C, class Generic = Fp2Over<FpKernels<C, AdxWords<C>>>>
struct AdxFp2Kernels : Generic {
    using Code = AdxCode<typename C::Parameters>;
    using Narrow = typename Generic::Digits;
    using Wide = typename Generic::WideDigits;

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
        return scale_by_adding<AdxFp2Kernels, K>(a);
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

namespace dodeca::backends {

struct mont_adx {
    template <class Curve>
    using Words = mont::AdxWords<Curve>;

    template <class Curve>
    using Shipped = Fp4Over<mont::AdxFp2Kernels<Curve>>;
};

}  // namespace dodeca::backends
