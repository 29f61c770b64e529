// The library's templates over symbols. The build compiles this file once for each curve.
#include <array>
#include <vector>

#include "formulas/steps.hpp"
#include "formulas/symbolic.hpp"
#include "group/chords.hpp"
#include "pairing/final_exponentiation.hpp"
#include "pairing/walk.hpp"
#include "source/obligation.hpp"
#include "this_curve.hpp"

namespace dodeca::check {
namespace {

struct Curve : curves::DODECA_CURVE {};
using F = Symbolic<Curve>;
using X = const Fp12<F>&;

/// The same, but with the prepared lines of residues and batches.
struct SameCurve : curves::DODECA_CURVE {};
using Undivided = Symbolic<SameCurve>;

}  // namespace
}  // namespace dodeca::check

template <>
inline constexpr bool dodeca::divides_by_y<dodeca::check::Undivided> = false;

namespace dodeca::check {
namespace {

// These three are no operations, but the chains need stand-ins for them. The templates find them by
// their arguments' namespace, and prefer them.

[[maybe_unused]] Fp12<F> inverse(X f) { return stand_in<Fp12<F>>({"Fp12", "inverse"}, f); }

/// The stand-in returns a value that is 0 if they are equal.
[[maybe_unused]] Mask equal(X a, X b) {
    return is_zero(stand_in<Fp<F>>({"Fp12", "comparison"}, a, b));
}

using Factors = std::array<Compressed<F>, upper_weight<Curve>>;
[[maybe_unused]] auto missing_coefficients(const Factors& all) {
    return stand_in<std::array<Fp2<F>, upper_weight<Curve>>>({"Fp12", "missing coefficients"}, all);
}

/// The next arguments, as a pair without infinity that pairing/walk.hpp reads.
template <class G>
struct Pair {
    static constexpr bool has_residues = false;

    G1Affine<G> first;
    G2Affine<G> second;
    std::vector<Fp2<G>> lines;

    static Pair plain() { return {taken<G1Affine<G>>(), taken<G2Affine<G>>()}; }
    static Pair with_lines() {
        Pair pair = plain();
        each_prepared_line<G>(pair.second, [&](const Fp2<G>& slope, const Fp2<G>& rest) {
            pair.lines.insert(pair.lines.end(), {slope, rest});
        });
        return pair;
    }

    [[nodiscard]] bool prepared() const { return !lines.empty(); }
    static Mask is_idle(std::size_t /*lane*/) { return {0}; }
    static Mask lacks_q(std::size_t /*lane*/) { return {0}; }
    [[nodiscard]] Curve::Integer p(std::size_t /*lane*/, int k) const {
        return to_integers(k == 0 ? first.x : first.y)[0];
    }
    [[nodiscard]] Curve::Integer q(std::size_t /*lane*/, int k) const {
        return to_integers(k < 2 ? second.x : second.y)[k % 2];
    }
    [[nodiscard]] Curve::Integer line(std::size_t /*lane*/, std::size_t n, int k) const {
        return to_integers(lines.at(2 * n + k / 2))[k % 2];
    }
};

/// The code of a Miller loop on the pairs that these functions make.
template <class G, auto... make_pair>
void loop_on() {
    using Walk = WalkOfPairs<G, Pair<G>>;
    std::array<Walk, sizeof...(make_pair)> walks;
    std::size_t count = 0;
    (walks[count++].take(make_pair()), ...);
    give(miller_loop<G, Walk>(walks));
}

void test_by_loop() {
    const auto pair = Pair<F>::plain();
    WalkOfPairs<F, Pair<F>> walk;
    walk.take(pair);
    miller_loop<F, decltype(walk)>({&walk, 1});
    give(walk.point());
    give(Curve::Family::end_of_loop(pair.second));
    give(ends_as_in_g2(pair.second, walk.point()));
}

class Catalogue {
   public:
    std::vector<NamedCode> all;

    template <class Function>
    void add(const char* name, Function function) {
        all.push_back({name, code_of(function)});
    }

    void add_tower() {
        using Y = const Fp6<F>&;
        add("Fp6 product", [](Y a, Y b) { return a * b; });
        add("Fp6 square", [](Y a) { return square(a); });
        add("Fp6 inverse", [](Y a) { return dodeca::inverse(a); });
        add("Fp12 product", [](X a, X b) { return a * b; });
        add("Fp12 square", [](X a) { return square(a); });
        add("Fp12 inverse", [](X a) { return dodeca::inverse(a); });
        add("Fp12 comparison", [](X a, X b) { return dodeca::equal(a, b); });
        add("Fp12 Frobenius p", [](X a) { return frobenius<1>(a); });
        add("Fp12 Frobenius p^2", [](X a) { return frobenius<2>(a); });
        add("Fp12 Frobenius p^3", [](X a) { return frobenius<3>(a); });
        add("Fp12 cyclotomic square", [](X a) { return cyclotomic_square(a); });
    }

    template <class G>
    void add_compression() {
        if constexpr (compression_pays<G>) {
            using C = const Compressed<G>&;
            using All = const std::array<Compressed<G>, upper_weight<Curve>>&;
            add("Fp12 compressed square", [](C a) { return square(a); });
            add("Fp12 decompression fraction", [](C a) { return missing_coefficient(a); });
            add("Fp12 missing coefficients", [](All a) { return dodeca::missing_coefficients(a); });
            add("Fp12 decompression", [](C a, const Fp2<G>& g1) { return completed(a, g1); });
            add("final exponentiation without compression",
                [](const Fp12<G>& a) { return final_exponentiation<G, false>(a); });
        }
    }

    template <class R>
    void add_group() {
        using P = const Point<R>&;
        using A = const Affine<R>&;
        using RunAndSum = Both<Element<R>, Affine<R>>;
        constexpr bool is_g1 = R::degree == 1;
        add(is_g1 ? "G1 sum" : "G2 sum", [](P a, P b) { return a + b; });
        add(is_g1 ? "G1 double" : "G2 double", [](P a) { return doubled(a); });
        add(is_g1 ? "G1 affine" : "G2 affine", [](P a) { return affine(a); });
        add(is_g1 ? "G1 chord" : "G2 chord", [](A a, A b, const Element<R>& over_run) {
            Chord<R> chord{};
            return RunAndSum{chord.through(a, b), chord.sum(over_run)};
        });
        add(is_g1 ? "G1 tangent" : "G2 tangent", [](A a, const Element<R>& over_run) {
            Chord<R> chord{};
            return RunAndSum{chord.tangent_at(a), chord.sum(over_run)};
        });
        add(is_g1 ? "G1 curve equation" : "G2 curve equation", [](A a) { return is_on_curve(a); });
        if constexpr (!is_g1 || HasGroups<Curve>) {
            add(is_g1 ? "G1 membership" : "G2 membership", [](P a) { return is_in_subgroup(a); });
        }
    }

    void add_pairing() {
        using P = const G1Affine<F>&;
        using T = const G2Point<F>&;
        add("Fp12 line product", [](X a, const Line<F>& line) { return a * line; });
        add("Fp12 prepared line product", [](X a, const MonicLine<F>& line) { return a * line; });
        add("Miller doubling step", [](T t, P p) { return doubling_step<F>(t, p); });
        add("Miller addition step",
            [](T t, const G2Affine<F>& q, P p) { return addition_step<F>(t, q, p); });
        all.push_back({"Miller loop", loop_on<F, Pair<F>::plain>});
        all.push_back(
            {"Miller loops, prepared and plain", loop_on<F, Pair<F>::with_lines, Pair<F>::plain>});
        all.push_back({"Miller loop, prepared but not divided",
                       loop_on<Undivided, Pair<Undivided>::with_lines>});
        if (Curve::loop_tests_g2) all.push_back({"G2 membership by the Miller loop", test_by_loop});
        add("final exponentiation", [](X a) { return final_exponentiation(a); });
        add("final exponentiation for a test", [](X a) { return cheaper_final_exponentiation(a); });
        add("GT membership", [](X a) { return is_in_gt(a); });
    }
};

void oblige_all() {
    Catalogue catalogue;
    catalogue.add_tower();
    catalogue.add_group<FpOf<F>>();
    catalogue.add_group<Fp2Of<F>>();
    catalogue.add_pairing();
    catalogue.add_compression<F>();
    oblige_formulas(parameters_of<Curve>(), catalogue.all);
}

}  // namespace

namespace subjects {
// NOLINTNEXTLINE(misc-use-internal-linkage): the list of entries declares it.
Subject DODECA_ENTRY(const char* curve, const char* backend) {
    return {curve, backend, oblige_all};
}
}  // namespace subjects

}  // namespace dodeca::check
