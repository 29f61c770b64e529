// The variants of one curve, on one integer backend.
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <span>
#include <string_view>
#include <tuple>

#include "affine.hpp"
#include "counting.hpp"
#include "eager.hpp"
#include "jacobian.hpp"
#include "pairing/final_exponentiation.hpp"
#include "seven_squares.hpp"
#include "subject.hpp"
#include "this_entry.hpp"

namespace dodeca::variants {
namespace {

using bench::touch;

/// A walk from Q, whose lines are evaluated at P.
template <class F, class Walk>
Walk walk_of(const Input& input) {
    const auto at = [&](std::size_t k) {
        return resized<std::tuple_size_v<ThisCurve::Integer>>(input.at(k));
    };
    Walk walk{};
    walk.p = {from_integers<FpOf<F>>({at(0)}), from_integers<FpOf<F>>({at(1)})};
    walk.q = {from_integers<Fp2Of<F>>({at(2), at(3)}), from_integers<Fp2Of<F>>({at(4), at(5)})};
    return walk;
}

api::Number number_of(const ThisCurve::Integer& x) {
    return resized<std::tuple_size_v<api::Number>>(x);
}

Input generators() {
    const auto& [px, py] = ThisCurve::g1;
    const auto& [qx, qy] = ThisCurve::g2;
    return {number_of(px[0]), number_of(py[0]), number_of(qx[0]),
            number_of(qx[1]), number_of(qy[0]), number_of(qy[1])};
}

template <class F>
Output output_of(const Fp12<F>& f) {
    Output output{};
    std::size_t k = 0;
    for (const Fp2<F>& x : {low(f.c0), low(f.c1), low(f.c2), high(f.c0), high(f.c1), high(f.c2)}) {
        for (const auto& part : to_integers<Fp2Of<F>>(x)) output.at(k++) = number_of(part);
    }
    return output;
}

template <class F, class Walk>
Fp12<F> loop(Walk& walk) {
    return miller_loop<F>(std::span<Walk>(&walk, 1));
}

template <class Operand, class Formula>
bench::Row row(const std::string& name, const Operand& operand, Formula formula) {
    return {name, [x = operand, formula]() mutable {
                touch(x);
                auto result = formula(x);
                touch(result);
            }};
}

template <class F, class Walk, bool Compress>
Output pair(const Input& input) {
    Walk walk = walk_of<F, Walk>(input);
    return output_of(final_exponentiation<F, Compress>(loop<F>(walk)));
}

template <class F, class Walk = HomogeneousWalk<F>, bool Compress = compression_pays<F>>
void add_timed(Subject& subject, const std::string& name) {
    Walk walk = walk_of<F, Walk>(generators());
    subject.variants.push_back({name, pair<F, Walk, Compress>});
    subject.rows.push_back(row(name + " Miller loop", walk, loop<F, Walk>));
    subject.rows.push_back(
        row(name + " final exponentiation", loop<F>(walk), final_exponentiation<F, Compress>));
}

/// Stands for the f of a Miller loop, so that a step is counted without its product.
struct NoProduct {
    void operator*=(const auto& /*line*/) const {}
};

template <class F, class Walk = HomogeneousWalk<F>>
void add_counted(Subject& subject, const std::string& name) {
    Walk walk = walk_of<F, Walk>(generators());
    Fp12<F> f{};
    subject.variants.push_back({name, pair<F, Walk, true>});
    Counts& counts = subject.counted[name];
    counts.miller_loop = tally_of([&] { f = loop<F>(walk); });
    counts.final_exponentiation = tally_of([&] { final_exponentiation<F, true>(f); });
    counts.square = total(tally_of([&] { square(f); }));
    counts.compressed_square = total(tally_of([&] { square(Compressed<F>{f.c1, f.c2}); }));
    const NoProduct none;
    counts.doubling_step = total(tally_of([&] { walk.advance(Move::twice, none); }));
}

/// What an inversion costs, and what the affine loop would cost if it were free. For that the loop
/// looks up the inverses that an earlier run has found.
template <class F>
void add_inversion_rows(Subject& subject) {
    auto walk = walk_of<F, AffineWalk<F>>(generators());
    const auto inverses = std::make_shared<std::vector<Fp<F>>>();
    walk.invert = [=](const Fp<F>& x) { return inverses->emplace_back(inverse<FpOf<F>>(x)); };
    const Output expected = output_of(loop<F>(walk));
    walk.invert = [=, next = std::size_t{0}](const Fp<F>& /*x*/) mutable {
        if (next == inverses->size()) next = 0;
        return (*inverses)[next++];
    };
    if (output_of(loop<F>(walk)) != expected) {
        (void)std::fputs("the affine loop goes wrong with known inverses\n", stderr);
        std::abort();
    }
    subject.affine_inversions = inverses->size();
    subject.rows.push_back(row("affine loop without inversions", walk, loop<F, AffineWalk<F>>));

    const Both<Fp<F>> operands{low(walk.q.x), high(walk.q.x)};
    using X = const Both<Fp<F>>&;
    subject.rows.push_back(
        row("product", operands, [](X x) { return settle(x.first * x.second); }));
    subject.rows.push_back(row("inverse", operands, [](X x) { return inverse<FpOf<F>>(x.first); }));
}

template <class F, class Curve = typename F::Curve>
Subject make_subject() {
    Subject subject{};
    subject.curve = Curve::name;
    subject.twist_is_m_type = Curve::twist_is_m_type;
    add_timed<F>(subject, "homogeneous");
    if constexpr (!Curve::twist_is_m_type) {
        add_timed<F, JacobianWalk<F>>(subject, "Jacobian");
        add_timed<F, AffineWalk<F>>(subject, "affine");
        add_timed<F, SevenSquaresWalk<F>>(subject, "seven squares");
        add_inversion_rows<F>(subject);
        using C = Counting<F>;
        add_counted<C>(subject, "counted");
        add_counted<C, AffineWalk<C>>(subject, "counted affine");
        add_counted<C, SevenSquaresWalk<C>>(subject, "counted seven squares");
    }
    if constexpr (std::string_view(Curve::name) == "bn254n") {
        add_timed<Eager<F>, HomogeneousWalk<Eager<F>>, false>(subject, "basic");
        add_timed<Eager<F>, HomogeneousWalk<Eager<F>>, true>(subject, "cyclotomic formulas");
        add_timed<F, HomogeneousWalk<F>, true>(subject, "lazy reduction");
        add_counted<Eager<Counting<F>>>(subject, "counted eager");
    }
    return subject;
}

}  // namespace

// NOLINTNEXTLINE(misc-use-internal-linkage): the list of entries declares it.
Subject DODECA_ENTRY() { return make_subject<ThisBackend::Shipped<ThisCurve>>(); }

}  // namespace dodeca::variants
