#include <array>
#include <iomanip>
#include <map>
#include <sstream>

#include "../measure.hpp"
#include "report.hpp"

namespace dodeca::variants {
namespace {

/// The least time in microseconds, by the name of the row.
using Times = std::map<std::string, double>;
using TimesByCurve = std::map<std::string, Times>;

TimesByCurve measured(const std::vector<Subject>& subjects, int rounds) {
    std::vector<const bench::Row*> rows;
    for (const Subject& subject : subjects) {
        for (const bench::Row& row : subject.rows) rows.push_back(&row);
    }
    bench::pin_to_one_core();
    const std::vector<bench::Timing> timings = measure(rows, rounds, bench::CycleCounter());
    TimesByCurve times;
    auto timing = timings.begin();
    for (const Subject& subject : subjects) {
        for (const bench::Row& row : subject.rows) {
            times[subject.curve][row.name] = (timing++)->nanoseconds.minimum / 1000;
        }
    }
    return times;
}

std::string fixed(double x, int places) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(places) << x;
    return text.str();
}

struct Phases {
    double loop, exponentiation, pairing;

    Phases(const Times& times, const std::string& variant)
        : loop(times.at(variant + " Miller loop")),
          exponentiation(times.at(variant + " final exponentiation")),
          pairing(loop + exponentiation) {}
};

void print_techniques(const Times& times) {
    std::cout << "\n## Cyclotomic formulas and lazy reduction\n";
    print_head({"bn254n", "Miller loop, µs", "final exponentiation, µs", "sum, µs", "saved",
                "saved in the paper"});
    const std::array<std::array<const char*, 2>, 3> table_3{
        {{"basic", "0%"}, {"cyclotomic formulas", "5 to 7%"}, {"lazy reduction", "19 to 22%"}}};
    const Phases basic(times, "basic");
    for (const auto& [name, in_paper] : table_3) {
        const Phases t(times, name);
        print_row({name, fixed(t.loop, 1), fixed(t.exponentiation, 1), fixed(t.pairing, 1),
                   fixed(100 * (1 - t.pairing / basic.pairing), 0) + "%", in_paper});
    }
}

void print_coordinates(const std::vector<Subject>& subjects, const TimesByCurve& all) {
    std::cout << "\n## Coordinates\n";
    print_head({"Miller loop, µs", "homogeneous", "Jacobian", "affine", "affine, free inversions"});
    for (const Subject& subject : subjects) {
        if (subject.twist_is_m_type) continue;
        const Times& times = all.at(subject.curve);
        const auto loop = [&](const char* name) { return fixed(Phases(times, name).loop, 1); };
        print_row({subject.curve, loop("homogeneous"), loop("Jacobian"), loop("affine"),
                   fixed(times.at("affine loop without inversions"), 1)});
    }
    print_head({"Fp", "M, ns", "I, ns", "inversions in the loop", "I/M", "affine wins below"});
    for (const Subject& subject : subjects) {
        if (subject.twist_is_m_type) continue;
        const Times& times = all.at(subject.curve);
        const double product = times.at("product");
        const double inverse = times.at("inverse");
        const double lead =
            Phases(times, "homogeneous").loop - times.at("affine loop without inversions");
        print_row({subject.curve, fixed(1000 * product, 1), fixed(1000 * inverse, 0),
                   std::to_string(subject.affine_inversions), fixed(inverse / product, 0),
                   fixed(lead / static_cast<double>(subject.affine_inversions) / product, 1)});
    }
}

void print_doublings(const std::vector<Subject>& subjects, const TimesByCurve& all) {
    std::cout << "\n## The doubling step\n";
    print_head({"Miller loop, µs", "3 products, 6 squares", "2 products, 7 squares", "ratio"});
    for (const Subject& subject : subjects) {
        if (subject.twist_is_m_type) continue;
        const double six = Phases(all.at(subject.curve), "homogeneous").loop;
        const double seven = Phases(all.at(subject.curve), "seven squares").loop;
        print_row({subject.curve, fixed(six, 1), fixed(seven, 1), fixed(seven / six, 3)});
    }
}

void print_twists(const std::vector<Subject>& subjects, const TimesByCurve& all) {
    std::cout << "\n## Twists\n";
    print_head({"curve", "twist", "Miller loop, µs", "final exponentiation, µs", "sum, µs"});
    for (const Subject& subject : subjects) {
        if (!subject.twist_is_m_type) continue;
        const std::string curve = subject.curve.substr(0, subject.curve.rfind('_'));
        const Phases d(all.at(curve), "homogeneous");
        const Phases m(all.at(subject.curve), "homogeneous");
        print_row({curve, "D", fixed(d.loop, 1), fixed(d.exponentiation, 1), fixed(d.pairing, 1)});
        print_row({curve, "M", fixed(m.loop, 1), fixed(m.exponentiation, 1), fixed(m.pairing, 1)});
        print_row({curve, "M/D", fixed(m.loop / d.loop, 2),
                   fixed(m.exponentiation / d.exponentiation, 2), fixed(m.pairing / d.pairing, 2)});
    }
}

}  // namespace

void print_times(const std::vector<Subject>& subjects, int rounds) {
    const TimesByCurve times = measured(subjects, rounds);
    if (times.contains("bn254n")) print_techniques(times.at("bn254n"));
    print_coordinates(subjects, times);
    print_doublings(subjects, times);
    print_twists(subjects, times);
}

}  // namespace dodeca::variants
