// The kernels of one (curve, backend), under names that estimate.py can find.
#include "kernels.hpp"

#include "group/chords.hpp"
#include "pairing/lines.hpp"
#include "this_entry.hpp"
#include "tower/cyclotomic.hpp"

namespace dodeca::kernels::DODECA_ENTRY {
namespace {

/// Through a pointer, so that the kernel keeps its name and knows nothing of its operands. Zeros
/// take the same path as any others.
template <class Result, class... Operands>
void call(Result (*kernel)(const Operands&...)) {
    keep_in_memory(kernel);
    kernel(Operands{}...);
}

template <class R>
using Two = std::array<Point<R>, 2>;

/// Two additions of a long list. On integers each is a chord, with its three products of a shared
/// inversion.
template <class R>
Two<R> two_sums(const Two<R>& a) {
    if constexpr (!HasSlices<R>) {
        Two<R> sums = a;
        for (auto& [x, y, z] : sums) {
            Chord<R> chord;
            const Element<R> run = chord.through({x, y}, {y, z});
            const Affine<R> sum = chord.sum(settle(settle(settle(run * z) * x) * y));
            x = sum.x;
            y = sum.y;
        }
        return sums;
    } else if constexpr (R::degree == 1) {
        return each_sum<R>(a, a);
    } else {
        return {a[0] + a[1], a[1] + a[0]};
    }
}

template <class F, class R = Fp2Of<F>>
struct Kernels {
    using Narrow = const typename R::Digits&;
    using Wide = const typename R::WideDigits&;
    using Scalar = const typename R::Base::Digits&;
    using X = const Fp12<F>&;
    using P = const Point<FpOf<F>>&;
    using T = const G2Point<F>&;
    static constexpr Bound one = reduced<R>;

    static auto product(Narrow a, Narrow b) { return R::template mul<one, one>(a, b); }
    static auto large_product(Narrow a, Narrow b) {
        return R::template mul<R::budget / R::mul_peak(one, one) * one, one>(a, b);
    }
    static auto square(Narrow a) { return R::template sqr<one>(a); }
    static auto product_by_fp(Narrow a, Scalar b) {
        return R::template mul_base<one, reduced<typename R::Base>>(a, b);
    }
    static auto reduction(Wide h) { return R::template reduce<R::mul_peak(one, one)>(h); }

    static auto fp12_product(X a, X b) { return a * b; }
    static auto fp12_square(X a) { return dodeca::square(a); }
    static auto cyclotomic_square(X a) { return dodeca::cyclotomic_square(a); }
    static auto line_product(X a, const Line<F>& line) { return a * line; }
    static auto doubling_step(T t, const G1Affine<F>& p) { return dodeca::doubling_step<F>(t, p); }
    static auto g1_step(P a, P b) { return doubled(a) + b; }
    static auto g2_step(T a, T b) { return doubled(a) + b; }
    static auto g1_lists(const Two<FpOf<F>>& a) { return two_sums<FpOf<F>>(a); }
    static auto g2_lists(const Two<R>& a) { return two_sums<R>(a); }

    static void run() {
        if constexpr (ThisDeclaration::representation == Representation::residues) {
            call(reduction);
            call(fp12_product);
            call(cyclotomic_square);
        } else if constexpr (ThisDeclaration::representation == Representation::digits) {
            call(reduction);
            call(product);
            call(large_product);
            call(square);
            call(product_by_fp);
        }
        call(fp12_square);
        call(line_product);
        call(doubling_step);
        if constexpr (ThisDeclaration::representation != Representation::digits) {
            call(g1_step);
            call(g2_step);
            call(g1_lists);
            call(g2_lists);
        }
    }
};

}  // namespace

void run() { Kernels<ThisBackend::Shipped<ThisCurve>>::run(); }

}  // namespace dodeca::kernels::DODECA_ENTRY
