#include "formulas/identities.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "formulas/layout.hpp"

namespace dodeca::check {
namespace {

using namespace textbook;

/// Code, and the degree of the field that its name begins with.
class Formula {
   public:
    Formula(Code code, int degree, Calls& place) : code(code), degree(degree), place_(&place) {}

    Code code;
    int degree;

    [[nodiscard]] Run run(Run setting = {}) const {
        setting.perform(code);
        *place_ = setting.place;
        return setting;
    }
    /// For code that compares nothing, so that one run on unknowns gives all its values.
    const Run& general() {
        if (!general_) general_ = run();
        insist(general_->tested.empty(), "the formula compares or inverts a value");
        return *general_;
    }
    const Values& arguments() { return general().arguments; }
    const Values& results() { return general().results; }
    Values operator()(const Values& values) {
        Values all;
        for (const Polynomial& result : results()) all.push_back(result.at(arguments(), values));
        return all;
    }

   private:
    Calls* place_;
    std::optional<Run> general_;
};

void require_equal(const Polynomial& found, const Polynomial& expected,
                   const Equations& known = {}) {
    insist(known.reduce(found - expected).is_zero(), "a result differs from its definition");
}

void require_results(const Values& found, const Values& expected) {
    insist(found.size() == expected.size(), "the formula has other results");
    for (std::size_t k = 0; k < found.size(); ++k) require_equal(found[k], expected[k]);
}

/// Whether they differ by a factor in Fp2 that cannot be 0.
bool are_associates(const Polynomial& a, const Polynomial& b, const Equations& known = {}) {
    const Polynomial reduced = known.reduce(a).up_to_units();
    return !reduced.is_zero() && reduced == known.reduce(b).up_to_units();
}

/// The run has inverted the norm of x and nothing else, so its inverses exist wherever x is not 0.
/// Returns the product of that norm and its inverse.
Polynomial one_by_inverting(const Run& run, const Polynomial& x, int degree) {
    insist(run.inversions.size() == 1 && run.tested.size() == 1, "there is not one inversion");
    const auto& [of, inverse] = run.inversions[0];
    require_equal(of, norm(x, degree));
    return of * inverse;
}

// The kernels.

Values kernel(std::string_view action, const Values& x, int degree) {
    const Polynomial turn = degree == 2 ? w(3) * w(3) : w(3);
    const Polynomial& a = x.at(0);
    if (action == "reduce" || action == "shorten") return {a};
    if (action == "negate") return {-a};
    if (action == "select") return {a, x.at(1)};
    if (action == "join") return {a + (degree == 2 ? tower().i : w(3)) * x.at(1)};
    if (action == "split")
        return degree == 2 ? a.parts(2) : Values{a.coefficient(0), a.coefficient(3)};
    if (action == "add") return {a + x.at(1)};
    if (action == "sub") return {a - x.at(1)};
    if (action == "sub_both") return {a - x.at(1) - x.at(2)};
    if (action == "scale") return {-3 * a};
    if (action == "mul") return {a * x.at(1)};
    if (action == "sqr") return {a * a};
    if (action == "conjugate") return {frobenius(a, degree / 2)};
    if (action == "turn") return {turn * a};
    if (action == "add_turned") return {a + turn * x.at(1)};
    if (action == "both_mul") return {a * x.at(1), x.at(2) * x.at(3)};
    if (action == "both_sqr") return {a * a, x.at(1) * x.at(1)};
    refuse("it has no definition: add one to bounds-checker/formulas/identities.cpp");
}

// The tower.

void product(Formula& f) {
    require_equal(cubic_in(f.results(), 0, f.degree),
                  cubic_in(f.arguments(), 0, f.degree) * cubic_in(f.arguments(), 3, f.degree));
}

void square(Formula& f) {
    const Polynomial a = cubic_in(f.arguments(), 0, f.degree);
    require_equal(cubic_in(f.results(), 0, f.degree), a * a);
}

void line_product(Formula& f) {
    require_equal(cubic_in(f.results()), cubic_in(f.arguments()) * line_in(f.arguments(), 3));
}

template <int N>
void frobenius_map(Formula& f) {
    require_equal(cubic_in(f.results()), frobenius(cubic_in(f.arguments()), N));
}

void inverse_in_fp6(Formula& f) {
    const Run run = f.run();
    const Polynomial a = cubic_in(run.arguments, 0, 6);
    require_equal(cubic_in(run.results, 0, 6) * a, one_by_inverting(run, a, 6));
}

/// 1/a is ā/(a·ā), where ā is the conjugate over Fp6.
void inverse_in_fp12(Formula& f) {
    const Values inverse{Polynomial::any(2), Polynomial::any(2), Polynomial::any(2)};
    Values inverted;
    const auto invert = [&](const Values& x) {
        inverted.push_back(cubic_in(x, 0, 6));
        return Values(inverse);
    };
    const Run run = f.run({.stand_ins = {{"Fp6 inverse", invert}}});
    insist(run.tested.empty(), "the formula compares a value");
    const Polynomial a = cubic_in(run.arguments);
    require_results(inverted, {a * frobenius(a, 6)});
    require_equal(cubic_in(run.results), frobenius(a, 6) * cubic_in(inverse, 0, 6));
}

void comparison(Formula& f) {
    require_condition(f.code, {}, [](const Run& run) {
        return run.where_zero(cubic_in(run.arguments) - cubic_in(run.arguments, 3));
    });
}

// The cyclotomic subgroup.

Equations in_subgroup(const Polynomial& f) {
    Equations known;
    known.add(cyclotomic(f));
    known.add(unitary(f));
    return known;
}

/// It holds at 0 too, since it does without the second equation.
void cyclotomic_square(Formula& f) {
    const Polynomial a = cubic_in(f.arguments());
    Equations known;
    known.add(cyclotomic(a));
    require_equal(cubic_in(f.results()), a * a, known);
}

void compressed_square(Formula& f) {
    const Polynomial a = Polynomial::any(12);
    const Values c = as_cubic(a);
    const Values found = f({c[1], c[2]});
    require_equal(cubic_in({as_cubic(a * a)[0], found.at(0), found.at(1)}), a * a, in_subgroup(a));
}

void decompression(Formula& f) {
    const Polynomial a = Polynomial::any(12);
    const Values c = as_cubic(a);
    require_equal(cubic_in(f({c[1], c[2], a.coefficient(3)})), a, in_subgroup(a));
}

/// The fraction is the coefficient of w³. Each case of c1 = g2 + g3·w³ decides every test.
void decompression_fraction(Formula& f) {
    const auto require_case = [&](const Values& c, const Polynomial& not_zero) {
        const Run run = f.run({.arguments = {c[1], c[2]}});
        for (const Polynomial& x : run.tested) {
            insist(are_associates(x, 1), "a test may go either way");
        }
        insist(run.inversions.empty() && are_associates(run.results.at(1), not_zero),
               "the denominator may be 0");
        require_equal(run.results[0], c[0].coefficient(3) * run.results[1],
                      in_subgroup(cubic_in(c)));
    };
    const Polynomial re = Polynomial::any_unit(1);
    const Polynomial im = tower().i * Polynomial::any_unit(1);
    for (const Polynomial& g : {re, im, re + im}) {
        require_case({Polynomial::any(4), g + Polynomial::any(2) * w(3), Polynomial::any(4)}, g);
        require_case({Polynomial::any(4), g * w(3), Polynomial::any(4)}, g);
    }
    // If c1 is 0, then so is c2, by this equation. Fp4 meets the subgroup only in 1.
    const Polynomial c2 = Polynomial::any(4);
    require_equal(c2 * c2, 0, in_subgroup(cubic_in({Polynomial::any(4), 0, c2})));
    require_case({1, 0, 0}, 1);
}

/// Each fraction is divided out, by one inversion.
void missing_coefficients(Formula& f) {
    Values given;
    Values fractions;
    Polynomial denominators = 1;
    const auto fraction = [&](const Values& c) {
        given.insert(given.end(), c.begin(), c.end());
        const Values both{Polynomial::any(2), Polynomial::any(2)};
        fractions.insert(fractions.end(), both.begin(), both.end());
        denominators = denominators * both[1];
        return Values(both);
    };
    const Run run = f.run({.stand_ins = {{"Fp12 decompression fraction", fraction}}});
    require_results(given, run.arguments);
    const Polynomial one = one_by_inverting(run, denominators, 2);
    for (std::size_t k = 0; k < fractions.size(); k += 2) {
        require_equal(run.results.at(k / 2) * fractions[k + 1], fractions[k] * one);
    }
}

// The group law. Both curves have odd order, so no point has y = 0.

class Curve {
   public:
    explicit Curve(int degree) : degree_(degree) {}

    Equations known;

    /// Not infinity.
    Point any_point() {
        Point a{Polynomial::any(degree_), Polynomial::any_unit(degree_)};
        known.add(weierstrass(a, degree_));
        return a;
    }
    /// Any homogeneous coordinates of each, and then the further values.
    [[nodiscard]] Values coordinates(const std::vector<Point>& all, const Values& more = {}) const {
        Values list;
        for (const Point& a : all) {
            const Polynomial scale = Polynomial::any_unit(degree_);
            list.insert(list.end(), {a.x * scale, a.y * scale, a.z * scale});
        }
        list.insert(list.end(), more.begin(), more.end());
        return list;
    }

    /// a is the point b, or else (0, 0, 0).
    void require_multiple(const Point& a, const Point& b) const {
        require_equal(a.x * b.y, a.y * b.x, known);
        require_equal(a.x * b.z, a.z * b.x, known);
        require_equal(a.y * b.z, a.z * b.y, known);
    }
    /// a is the point b, since its z, or its y at infinity, is a unit times `not_zero`.
    void require_point(const Point& a, const Point& b, const Polynomial& not_zero = 1) const {
        require_multiple(a, b);
        insist(are_associates(b.z.is_zero() ? a.y : a.z, not_zero, known),
               "the result may be (0, 0, 0)");
    }
    void require_line(const Polynomial& found, const Polynomial& expected) const {
        bool is_it = false;
        for (int k = 0; k < 6; ++k) is_it |= are_associates(found, expected * w(k), known);
        insist(is_it, "the line differs from its definition");
    }

   private:
    int degree_;
};

/// In every case. The code may add several pairs: it takes all the first points, then the second.
void complete_sum(Formula& f) {
    Curve curve(f.degree);
    const Point a = curve.any_point();
    const Point b = curve.any_point();
    const Point twice = sum(a, a, tangent(a));
    const std::size_t count = f.results().size() / 3;
    for (std::size_t k = 0; k < count; ++k) {
        const auto plus = [&](const Point& first, const Point& second) {
            Values all = f.arguments();
            const Values both = curve.coordinates({first, second});
            std::copy_n(both.data(), 3, &all.at(3 * k));
            std::copy_n(&both[3], 3, &all.at(3 * (count + k)));
            return point_in(f(all), 3 * k);
        };
        // The last arguments are the y of a − b and of 2a.
        curve.require_point(plus(a, b), sum(a, b, chord(a, b)), sum(a, -b, chord(a, -b)).y);
        curve.require_point(plus(a, -a), infinity(), twice.y);
        curve.require_point(plus(a, a), twice);
        curve.require_point(plus(a, infinity()), a);
        curve.require_point(plus(infinity(), a), a);
        curve.require_point(plus(infinity(), infinity()), infinity());
    }
}

void complete_double(Formula& f) {
    Curve curve(f.degree);
    const Point a = curve.any_point();
    curve.require_point(point_in(f(curve.coordinates({a}))), sum(a, a, tangent(a)));
    curve.require_point(point_in(f(curve.coordinates({infinity()}))), infinity());
}

/// The code takes two affine points and the inverse of the run. It returns the run, then the sum.
template <bool IsTangent>
void affine_sum(Formula& f) {
    const Point a = affine_in(f.arguments());
    const Point b = IsTangent ? a : affine_in(f.arguments(), 2);
    const Slope slope = IsTangent ? tangent(a) : chord(a, b);
    Curve curve(f.degree);
    curve.known.add(slope.run * f.arguments().back() - 1);
    require_equal(f.results().at(0), slope.run);
    curve.require_point(affine_in(f.results(), 1), sum(a, b, slope));
}

/// Infinity becomes (0, 0).
void to_affine(Formula& f) {
    const Run run = f.run();
    const auto [x, y, z] = point_in(run.arguments);
    const Polynomial one = one_by_inverting(run, z, f.degree);
    require_results({run.results.at(0) * z, run.results.at(1) * z}, {x * one, y * one});
    const Run at_infinity = f.run({.arguments = {x, y, 0}});
    insist(at_infinity.tested.empty(), "the formula compares a value");
    require_results(at_infinity.results, {0, 0});
}

void on_curve(Formula& f) {
    require_condition(f.code, {}, [&](const Run& run) {
        const Point a = affine_in(run.arguments);
        return run.where_zero(weierstrass(a, f.degree)) |
               (run.where_zero(a.x) & run.where_zero(a.y));
    });
}

template <int N>
void twisted_frobenius(Formula& f) {
    Point image = affine_in(f.arguments());
    for (int n = 0; n < N; ++n) image = endomorphism(image, 2);
    require_results(f.results(), {image.x, image.y});
}

// The steps of the Miller loop. A point outside G2 may meet their exceptions. There the next T is
// right or else (0, 0, 0), which stays, and the line does not matter.

void doubling_step(Formula& f) {
    Curve twist(2);
    const Point t = twist.any_point();
    const Point p{Polynomial::any(1), Polynomial::any(1)};
    const auto step = [&](const Point& from) { return f(twist.coordinates({from}, {p.x, p.y})); };
    const Values next = step(t);
    twist.require_point(point_in(next), sum(t, t, tangent(t)));
    twist.require_line(line_in(next, 3), line(untwisted(t), tangent(untwisted(t)), p));

    twist.require_multiple(point_in(step(infinity())), infinity());
    insist(point_in(step({0, 0, 0})) == Point{0, 0, 0}, "(0, 0, 0) does not stay");
}

void addition_step(Formula& f) {
    Curve twist(2);
    const Point t = twist.any_point();
    const Point q = twist.any_point();
    const Point p{Polynomial::any(1), Polynomial::any(1)};
    const auto step = [&](const Point& from) {
        return f(twist.coordinates({from}, {q.x, q.y, p.x, p.y}));
    };
    const Values next = step(t);
    const Point expected = sum(t, q, chord(t, q));
    twist.require_point(point_in(next), expected, expected.z);
    twist.require_line(line_in(next, 3), line(untwisted(t), chord(untwisted(t), untwisted(q)), p));

    twist.require_multiple(point_in(step(q)), sum(q, q, tangent(q)));
    twist.require_multiple(point_in(step(-q)), infinity());
    twist.require_multiple(point_in(step(infinity())), q);
    insist(point_in(step({0, 0, 0})) == Point{0, 0, 0}, "(0, 0, 0) does not stay");
}

/// The terms are y, slope·x and rest. A monic line has them over y, and is given x/y and 1/y.
void prepared_line(Formula& f) {
    const Polynomial& slope = f.arguments().at(0);
    const Polynomial& rest = f.arguments().at(1);
    const Point p = affine_in(f.arguments(), 2);
    const bool is_monic = f.results().size() == 2;
    require_results(f.results(),
                    is_monic ? Values{slope * p.x, rest * p.y} : Values{p.y, slope * p.x, rest});
}

struct Definition {
    std::string_view subjects, action;
    void (*require)(Formula&);
};

constexpr std::array<Definition, 27> definitions{{
    {"Fp6 Fp12 ", "product", product},
    {"Fp6 Fp12 ", "square", square},
    {"Fp6 ", "inverse", inverse_in_fp6},
    {"Fp12 ", "inverse", inverse_in_fp12},
    {"Fp12 ", "comparison", comparison},
    {"Fp12 ", "line product", line_product},
    {"Fp12 ", "prepared line product", line_product},
    {"Fp12 ", "Frobenius p", frobenius_map<1>},
    {"Fp12 ", "Frobenius p^2", frobenius_map<2>},
    {"Fp12 ", "Frobenius p^3", frobenius_map<3>},
    {"Fp12 ", "cyclotomic square", cyclotomic_square},
    {"Fp12 ", "compressed square", compressed_square},
    {"Fp12 ", "decompression", decompression},
    {"Fp12 ", "decompression fraction", decompression_fraction},
    {"Fp12 ", "missing coefficients", missing_coefficients},
    {"G1 G2 ", "sum", complete_sum},
    {"G1 ", "sums abreast", complete_sum},
    {"G1 G2 ", "double", complete_double},
    {"G1 G2 ", "chord", affine_sum<false>},
    {"G1 G2 ", "tangent", affine_sum<true>},
    {"G1 G2 ", "affine", to_affine},
    {"G1 G2 ", "curve equation", on_curve},
    {"G2 ", "Frobenius p", twisted_frobenius<1>},
    {"G2 ", "Frobenius p^2", twisted_frobenius<2>},
    {"Miller ", "doubling step", doubling_step},
    {"Miller ", "addition step", addition_step},
    {"Miller ", "prepared line", prepared_line},
}};

}  // namespace

void require_identity(const std::string& name, Code code) {
    const std::string title = name.starts_with("batch ") ? name.substr(6) : name;
    const std::string subject = title.substr(0, title.find(' ') + 1);
    const std::string action = title.substr(subject.size());
    const std::size_t digits = subject.find_first_of("0123456789");
    Calls place;
    Formula f(code, digits == std::string::npos ? 1 : std::stoi(subject.substr(digits)), place);
    try {
        const auto* const definition = std::ranges::find_if(definitions, [&](const Definition& d) {
            return d.subjects.find(subject) != std::string::npos && d.action == action;
        });
        if (definition != definitions.end()) {
            definition->require(f);
        } else {
            require_results(f.results(),
                            kernel(action.substr(0, action.find(' ')), f.arguments(), f.degree));
        }
    } catch (Failure& failure) {
        if (!place.empty()) failure.calls = place;
        throw;
    }
}

}  // namespace dodeca::check
