// Each operation has a stand-in here, which returns new unknowns and notes what they mean. The code
// between operations runs as it is. It may negate a value or apply an endomorphism, so an argument
// is recognised by comparing it with the images of what was returned.
#include "formulas/chains.hpp"

#include <array>
#include <deque>
#include <utility>

#include "formulas/groups.hpp"
#include "formulas/layout.hpp"

namespace dodeca::check {
namespace {

using namespace textbook;

/// Finds what a value means by its unknowns.
template <class Record>
class Records {
   public:
    const Record& add(const Polynomial& unknowns, Record record) {
        for (const unsigned x : unknowns.unknowns()) places_[x] = all_.size();
        return all_.emplace_back(std::move(record));
    }
    [[nodiscard]] const Record* find(const Polynomial& value) const {
        for (const unsigned x : value.unknowns()) {
            if (const auto found = places_.find(x); found != places_.end())
                return &all_[found->second];
        }
        return nullptr;
    }
    [[nodiscard]] const Record& of(const Polynomial& value) const {
        const Record* record = find(value);
        insist(record != nullptr, "a value is not the result of an operation");
        return *record;
    }

   private:
    std::deque<Record> all_;
    std::map<unsigned, std::size_t> places_;
};

// Exponents.

/// f to an exponent, for the argument f ≠ 0.
struct Power {
    Polynomial value;
    Big exponent;
    bool needs_cyclotomic = false;  ///< It is that only if f is in the cyclotomic subgroup.
    bool keeps_zero = true;         ///< It is 0 where f is.
};

class Powers {
   public:
    Big order = p_to_the(12) - 1;
    Big cyclotomic_order = p_to_the(4) - p_to_the(2) + 1;
    /// The quotient of the two sides of each comparison, and the value that stands for it.
    std::vector<Power> comparisons;
    std::vector<bool> refuses_zero;

    Run setting() {
        Run run{.arguments = made({.exponent = 1})};
        auto& on = run.stand_ins;
        on["Fp12 product"] = [this](const Values& x) {
            return made(product(of(cubic_in(x)), of(cubic_in(x, 3)), 1));
        };
        on["Fp12 inverse"] = [this](const Values& x) {
            const Power a = of(cubic_in(x));
            return made({{}, -a.exponent, a.needs_cyclotomic, false});
        };
        on["Fp12 cyclotomic square"] = [this](const Values& x) {
            const Power a = as_cyclotomic(of(cubic_in(x)));
            return made(product(a, a, 1));
        };
        on["Fp12 compressed square"] = [this](const Values& x) {
            const Power a = compressed(x, 0);
            const Values c = made(product(a, a, 1));
            return Values{c[1], c[2]};
        };
        on["Fp12 missing coefficients"] = [this](const Values& x) {
            Values all;
            for (std::size_t k = 0; k < x.size(); k += 2)
                all.push_back(compressed(x, k).value.coefficient(3));
            return all;
        };
        on["Fp12 decompression"] = [this](const Values& x) {
            const Power a = compressed(x, 0);
            insist(x.at(2) == a.value.coefficient(3), "a value gets another's coefficient");
            return made(a);
        };
        on["Fp12 comparison"] = [this](const Values& x) {
            const Power a = of(cubic_in(x));
            const Polynomial other = cubic_in(x, 3);
            refuses_zero.push_back(a.keeps_zero && other == 1);
            comparisons.push_back(product(a, of(other), -1));
            return Values{comparisons.back().value = Polynomial::any(1)};
        };
        return run;
    }

    [[nodiscard]] Power of(const Polynomial& value, bool is_compressed = false) const {
        if (value == 1) return {1, 0, false, false};
        Power a = records_.of(value);
        for (int n = 0; n < 12; ++n) {
            if (is_compressed ? value == a.value - as_cubic(a.value)[0] : value == a.value)
                return a;
            a.value = frobenius(a.value);
            a.exponent *= tower().p;
        }
        refuse("a value is no power of the argument");
    }

   private:
    static Power product(const Power& a, const Power& b, int sign) {
        return {{},
                a.exponent + sign * b.exponent,
                a.needs_cyclotomic || b.needs_cyclotomic,
                a.keeps_zero || b.keeps_zero};
    }
    Values made(Power a) {
        const Polynomial value = a.value = Polynomial::any(12);
        a.exponent = remainder_of(a.exponent, order);
        records_.add(value, std::move(a));
        return as_cubic(value);
    }
    [[nodiscard]] Power as_cyclotomic(Power a) const {
        a.needs_cyclotomic |= a.exponent * cyclotomic_order % order != 0;
        return a;
    }
    [[nodiscard]] Power compressed(const Values& x, std::size_t first) const {
        Power a = as_cyclotomic(of(cubic_in({0, x.at(first), x.at(first + 1)}), true));
        a.keeps_zero = false;
        return a;
    }

    Records<Power> records_;
};

/// The exponent of the code, over (p¹² − 1)/order.
Big power_of_pairing(Code code) {
    Powers powers;
    Run run = powers.setting();
    run.perform(code);
    const Power result = powers.of(cubic_in(run.results));
    insist(run.tested.empty(), "the chain compares a value");
    insist(!result.needs_cyclotomic, "a cyclotomic square is taken outside that subgroup");
    const Big order = family().order;
    const Big exponent = powers.order / order;
    insist(result.exponent % exponent == 0, "the exponent is no multiple of (p^12 - 1)/r");
    return result.exponent / exponent % order;
}

void final_exponentiation(Code code) {
    insist(power_of_pairing(code) == family().power, "the exponent is not that of the pairing");
}

void cheaper_final_exponentiation(Code code) {
    insist(power_of_pairing(code) % r() != 0, "the exponent takes all of GT to 1");
}

/// The group of Fp12 is cyclic, so fᵉ = 1 just where the order of f divides e.
void gt_membership(Code code) {
    Powers powers;
    require_condition(code, powers.setting(), [&](const Run& run) {
        insist(powers.comparisons.size() == 2, "there are not two comparisons");
        const std::size_t first = powers.comparisons[0].needs_cyclotomic ? 1 : 0;
        const Power& any = powers.comparisons[first];
        const Power& member = powers.comparisons[1 - first];
        insist(!any.needs_cyclotomic && gcd(any.exponent, powers.order) == powers.cyclotomic_order,
               "no comparison tests for the cyclotomic subgroup");
        insist(gcd(member.exponent, powers.cyclotomic_order) == r(),
               "the exponent does not tell GT from the rest");
        insist(powers.refuses_zero[1 - first], "0 may pass");
        return run.where_zero(any.value) & run.where_zero(member.value);
    });
}

// Polynomials in the endomorphism θ, which is φ on the curve and ψ on the twist.

/// a + b·θ, times the argument number `base`.
struct Multiple {
    Point value;
    Big a, b;
    std::size_t base = 0;

    /// On G2.
    [[nodiscard]] Big scalar() const { return remainder_of(a + b * tower().p, r()); }
};

class Multiples {
   public:
    explicit Multiples(int degree)
        : degree_(degree), trace_(degree == 1 ? -1 : trace()), norm_(degree == 1 ? 1 : tower().p) {}

    Values made(Multiple m, bool is_affine = false) {
        const auto any = [&] { return Polynomial::any(degree_); };
        const auto [x, y, z] = m.value = {any(), any(), is_affine ? 1 : any()};
        records_.add(x + y + z, std::move(m));
        return {x, y, z};
    }
    static Multiple sum_of(const Multiple& m, const Multiple& n, int sign = 1) {
        insist(m.base == n.base, "the points of two pairs are added");
        return {{}, m.a + sign * n.a, m.b + sign * n.b, m.base};
    }

    [[nodiscard]] const Multiple& with_unknown_of(const Polynomial& x) const {
        return records_.of(x);
    }
    [[nodiscard]] Multiple of(const Point& value) const {
        Multiple m = records_.of(value.x);
        for (int n = 0; n < 6; ++n) {
            if (value == m.value) return m;
            if (value == -m.value) return {value, -m.a, -m.b, m.base};
            m = {endomorphism(m.value, degree_), -m.b * norm_, m.a + m.b * trace_, m.base};
        }
        refuse("a point is no image of the argument");
    }

    /// If a + b·θ takes a point to infinity, then so does its norm, which is an integer.
    void require_kernel_is_subgroup(const Multiple& m) const {
        const Big norm = m.a * m.a + m.a * m.b * trace_ + m.b * m.b * norm_;
        insist(gcd(norm, points_of(degree_)) == r(), "a point outside the subgroup may pass");
        if (degree_ == 2 || m.b == 0) {
            insist(m.scalar() == 0, "the points of the subgroup do not pass");
            return;
        }
        const Point g = generator(1);
        insist(multiple_of(g, remainder_of(-m.a, r())) ==
                   multiple_of(endomorphism(g, 1), remainder_of(m.b, r())),
               "the points of the subgroup do not pass");
    }

   private:
    int degree_;
    Big trace_, norm_;  ///< of θ
    Records<Multiple> records_;
};

template <int Degree>
void membership(Code code) {
    Multiples points(Degree);
    Run setting{.arguments = points.made({.a = 1})};
    const std::string group = Degree == 1 ? "G1" : "G2";
    setting.stand_ins[group + " sum"] = [&](const Values& x) {
        return points.made(Multiples::sum_of(points.of(point_in(x)), points.of(point_in(x, 3))));
    };
    setting.stand_ins[group + " double"] = [&](const Values& x) {
        const Multiple m = points.of(point_in(x));
        return points.made(Multiples::sum_of(m, m));
    };
    require_condition(code, setting, [&](const Run& run) {
        if (run.tested.empty()) {
            insist(points_of(Degree) == r(), "a point outside the subgroup may pass");
            return ~std::uint64_t{0};
        }
        const Multiple& last = points.with_unknown_of(run.tested[0]);
        points.require_kernel_is_subgroup(last);
        return run.where_zero(last.value.z);
    });
}

// Divisors.

/// A sum of the points k·Q, for the Q in G2 of each pair, up to the divisors of vertical lines. So
/// (−A) counts as −(A), and infinity as nothing.
struct Divisor {
    std::map<std::pair<std::size_t, Big>, Big> counts;

    void add(std::size_t pair, const Big& k, const Big& count) {
        const Big plus = remainder_of(k, r());
        const Big minus = remainder_of(-k, r());
        if (plus == 0) return;
        const std::pair key{pair, plus < minus ? plus : minus};
        counts[key] += plus < minus ? count : -count;
        if (counts[key] == 0) counts.erase(key);
    }
    void add(const Divisor& other, int factor) {
        for (const auto& [key, count] : other.counts) add(key.first, key.second, factor * count);
    }
};

/// A function's value at P, up to a factor that the final exponentiation removes.
struct Function {
    Polynomial value;
    Divisor divisor;
    std::size_t pair = 0;  ///< of a line
};

/// The code takes P and Q of each pair.
class Loop {
   public:
    Multiples points{2};

    Run setting(std::size_t pairs) {
        Run run;
        for (std::size_t pair = 0; pair < pairs; ++pair) {
            const Point p{Polynomial::any(1), Polynomial::any_unit(1)};
            const Values q = points.made({.a = 1, .base = pair}, true);
            run.arguments.insert(run.arguments.end(), {p.x, p.y, q[0], q[1]});
            at_.push_back(p);
        }
        auto& on = run.stand_ins;
        on["Miller doubling step"] = [this](const Values& x) {
            const Multiple t = points.of(point_in(x));
            return step(t, t, affine_in(x, 3));
        };
        on["Miller addition step"] = [this](const Values& x) {
            const Multiple t = points.of(point_in(x));
            const Multiple q = points.of(affine_in(x, 3));
            insist(t.scalar() != q.scalar(), "an addition step meets T = Q");
            return step(t, q, affine_in(x, 5));
        };
        on["Fp12 square"] = [this](const Values& x) { return product(cubic_in(x), cubic_in(x)); };
        on["Fp12 line product"] = on["Fp12 prepared line product"] = [this](const Values& x) {
            return product(cubic_in(x), line_in(x, 3));
        };
        return run;
    }

    [[nodiscard]] Divisor divisor_of(const Polynomial& value) const {
        if (const Function* line = lines_.find(value)) {
            const Polynomial& y = at_.at(line->pair).y;
            insist(known_.reduce(y * value).up_to_units() == line->value.up_to_units(),
                   "a line is not taken at the P of its pair");
            return line->divisor;
        }
        const Function& f = products_.of(value);
        // The product of a value and its conjugate lies in Fp6.
        const bool is_same = value == f.value;
        insist(is_same || value == frobenius(f.value, 6), "a value is no product of lines");
        Divisor divisor;
        divisor.add(f.divisor, is_same ? 1 : -1);
        return divisor;
    }

   private:
    /// The line meets the curve in T, Q and −T − Q. Its terms are y_P, slope·x_P and rest, times
    /// some unit.
    Values step(const Multiple& t, const Multiple& q, const Point& p) {
        const Multiple next = Multiples::sum_of(t, q);
        insist(t.scalar() != 0 && q.scalar() != 0 && next.scalar() != 0, "a step meets infinity");
        const Polynomial slope = Polynomial::any(2);
        const Polynomial rest = Polynomial::any(2);
        const Point& own = at_.at(t.base);
        Function line{line_in({own.y, slope * own.x, rest}, 0), {}, t.base};
        line.divisor.add(t.base, t.scalar(), 1);
        line.divisor.add(t.base, q.scalar(), 1);
        line.divisor.add(t.base, -next.scalar(), 1);
        lines_.add(slope + rest, std::move(line));

        const Polynomial unit = Polynomial::any_unit(2);
        Values results = points.made(next);
        results.insert(results.end(), {unit * p.y, unit * slope * p.x, unit * rest});
        return results;
    }
    Values product(const Polynomial& a, const Polynomial& b) {
        // Prepared lines are divided by their first terms, and may be divided by y_P.
        for (const auto& all = current_run()->inversions; inversions_ < all.size(); ++inversions_) {
            const auto& [of, inverse] = all[inversions_];
            insist(of.up_to_units() == 1, "a value that may be 0 is inverted");
            known_.add(of * inverse - 1);
        }
        Function f{Polynomial::any(12), divisor_of(a)};
        f.divisor.add(divisor_of(b), 1);
        return as_cubic(products_.add(f.value, f).value);
    }

    std::vector<Point> at_;
    Records<Function> lines_, products_;
    Equations known_;
    std::size_t inversions_ = 0;
};

template <std::size_t Pairs>
void miller_loop(Code code) {
    Loop loop;
    Run run = loop.setting(Pairs);
    run.perform(code);
    insist(!run.has_compared, "the loop compares a value");
    const std::vector<Big> c = family().c;
    Divisor difference = loop.divisor_of(cubic_in(run.results));
    for (std::size_t pair = 0; pair < Pairs; ++pair) {
        for (std::size_t k = 0; k < c.size(); ++k) difference.add(pair, p_to_the(k), -c[k]);
    }
    insist(difference.counts.empty(), "the divisor is not that of the pairing");
}

/// The code returns where the loop ends, where it should, and its verdict.
void membership_by_loop(Code code) {
    Loop loop;
    require_condition(code, loop.setting(1), [&](const Run& run) {
        const Point t = point_in(run.results);
        const Point end = affine_in(run.results, 3);
        loop.points.require_kernel_is_subgroup(
            Multiples::sum_of(loop.points.of(t), loop.points.of(end), -1));
        return ~run.where_zero(t.z) & run.where_zero(end.x * t.z - t.x) &
               run.where_zero(end.y * t.z - t.y);
    });
}

constexpr std::array<Chain, 10> all_chains{{
    {"final exponentiation", final_exponentiation},
    {"final exponentiation without compression", final_exponentiation},
    {"final exponentiation for a test", cheaper_final_exponentiation},
    {"Miller loop", miller_loop<1>},
    {"Miller loops, prepared and plain", miller_loop<2>},
    {"Miller loop, prepared but not divided", miller_loop<1>},
    {"G1 membership", membership<1>},
    {"G2 membership", membership<2>},
    {"G2 membership by the Miller loop", membership_by_loop},
    {"GT membership", gt_membership},
}};

}  // namespace

std::span<const Chain> chains() { return all_chains; }

}  // namespace dodeca::check
