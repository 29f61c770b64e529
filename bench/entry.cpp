// The field rows of one (curve, backend). As in the paper, a product in Fp2 includes its reduction.
#include "pairing/lines.hpp"
#include "rows.hpp"
#include "this_entry.hpp"
#include "tower/cyclotomic.hpp"

namespace dodeca::bench::rows {
namespace {

using F = ThisBackend::Shipped<ThisCurve>;

struct Operands {
    Fp2<F> a = from_integers<Fp2Of<F>>(ThisCurve::g2[0]);
    Fp2<F> b = from_integers<Fp2Of<F>>(ThisCurve::g2[1]);
    Fp<F> scalar = from_integers<FpOf<F>>(ThisCurve::g1[1]);
    decltype(a + b) sum = a + b;
};

template <class T, class Formula>
Row row(const std::string& name, const T& operands, Formula formula) {
    return {name, [formula, x = operands]() mutable {
                touch(x);
                auto result = formula(x);
                touch(result);
            }};
}

/// The two kernels that most of a pairing's time goes to, in the kernel set R.
template <class R>
void add_kernel_rows(std::vector<Row>& rows, const std::string& field) {
    const Element<R> a = one<R>();
    if constexpr (!decltype(a * a)::wide) return;  // The budget is too small to keep them apart.
    rows.push_back(row(field + " product, unreduced", a, [](const auto& x) { return x * x; }));
    rows.push_back(row(field + " reduction", a * a, [](const auto& x) { return settle(x); }));
}

/// On residues the kernels are whole formulas, each of one or two layers.
template <class R>
void add_layer_rows(std::vector<Row>& rows) {
    struct Inputs {
        Fp12<R> f = cubic_one<R>();
        Step<R> step{};
        G1Affine<R> p{};
        G2Affine<R> q{};
    };
    using X = const Inputs&;
    const Inputs inputs;
    rows.insert(
        rows.end(),
        {
            row("Fp12 product", inputs, [](X x) { return x.f * x.f; }),
            row("Fp12 square", inputs, [](X x) { return square(x.f); }),
            row("line product", inputs, [](X x) { return x.f * x.step.line; }),
            row("cyclotomic square", inputs, [](X x) { return cyclotomic_square(x.f); }),
            row("doubling step", inputs, [](X x) { return doubling_step<R>(x.step.point, x.p); }),
            row("addition step", inputs,
                [](X x) { return addition_step<R>(x.step.point, x.q, x.p); }),
        });
}

template <class R>
void add_kernel_rows(std::vector<Row>& rows) {
    add_kernel_rows<R>(rows, "Fp4");
    if constexpr (HasSlices<R>) add_layer_rows<R>(rows);
    if constexpr (HasBatch<R>) add_kernel_rows<FpOf<typename R::Batch>>(rows, "batch Fp");
}

}  // namespace

// NOLINTNEXTLINE(misc-use-internal-linkage): the list of entries declares it.
std::vector<Row> DODECA_ENTRY() {
    using X = const Operands&;
    std::vector<Row> rows{
        row("Fp2 product", Operands{}, [](X x) { return settle(x.a * x.b); }),
        row("Fp2 square", Operands{}, [](X x) { return settle(square(x.a)); }),
        row("Fp2 by Fp", Operands{}, [](X x) { return settle(x.a * x.scalar); }),
        row("Fp2 short reduction", Operands{}, [](X x) { return settle(x.sum); }),
        row("Fp2 inverse", Operands{}, [](X x) { return inverse<Fp2Of<F>>(x.a); }),
    };
    add_kernel_rows<F>(rows);
    return rows;
}

}  // namespace dodeca::bench::rows
