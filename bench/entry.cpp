// The field rows of one (curve, backend). As in the paper, a product includes its reduction.
#include "rows.hpp"
#include "this_entry.hpp"
#include "tower/fields.hpp"

namespace dodeca::bench::rows {
namespace {

using F = ThisBackend::Shipped<ThisCurve>;

struct Operands {
    Fp2<F> a = from_integers<Fp2Of<F>>(ThisCurve::g2[0]);
    Fp2<F> b = from_integers<Fp2Of<F>>(ThisCurve::g2[1]);
    Fp<F> scalar = from_integers<FpOf<F>>(ThisCurve::g1[1]);
    decltype(a + b) sum = a + b;
};

template <class Formula>
Row row(const char* name, Formula formula) {
    return {name, [formula, x = Operands{}]() mutable {
                touch(x);
                auto result = formula(x);
                touch(result);
            }};
}

}  // namespace

std::vector<Row> DODECA_ENTRY() {
    using X = const Operands&;
    return {
        row("Fp2 product", [](X x) { return settle(x.a * x.b); }),
        row("Fp2 square", [](X x) { return settle(square(x.a)); }),
        row("Fp2 by Fp", [](X x) { return settle(x.a * x.scalar); }),
        row("Fp2 short reduction", [](X x) { return settle(x.sum); }),
        row("Fp2 inverse", [](X x) { return inverse<Fp2Of<F>>(x.a); }),
    };
}

}  // namespace dodeca::bench::rows
