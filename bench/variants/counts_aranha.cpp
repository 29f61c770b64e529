// The counts on bn254n, beside those of Aranha, Karabina, Longa, Gebotys and López, "Faster
// explicit formulas for computing pairings over ordinary curves", §6.
#include <algorithm>

#include "report.hpp"

namespace dodeca::variants {
namespace {

/// A part of the paper's sum, from its Table 1, with 3 multiplications for a product in Fp2 and 2
/// for a square. It stands beside the steps whose names contain one of `words`.
struct Part {
    std::string name;
    std::vector<std::string> words;
    Count in_paper;
};

std::vector<Part> miller_loop_parts() {
    return {
        {"doubling steps", {"doubling"}, {64 * 25, 64 * 20}},
        {"addition steps", {"addition"}, {6 * 41, 6 * 26}},
        {"products by lines", {"line", "product"}, {66 * 39 + 2 * 21 + 54, 66 * 12 + 2 * 10 + 12}},
        {"squares", {"square"}, {63 * 36, 63 * 12}},
        {"Frobenius maps of Q", {"Frobenius"}, {8, 8}},
    };
}

std::vector<Part> final_exponentiation_parts() {
    return {
        {"compressed squares", {"compressed square"}, {3 * 62 * 12, 3 * 62 * 8}},
        {"cyclotomic squares", {"cyclotomic square"}, {4 * 18, 4 * 12}},
        {"products", {"Fp12 product"}, {21 * 54, 21 * 12}},
        {"the inverse", {"Fp6"}, {93, 48}},
        {"Frobenius maps", {"Frobenius"}, {5 * 15 + 3 * 10, 5 * 15 + 3 * 10}},
        // The shared inversion belongs to no step.
        {"decompression", {"decompression", "other"}, {3 * 39, 3 * 30}},
    };
}

struct Comparison {
    Count here, in_paper;
};

void print(const std::string& name, const Comparison& counts) {
    const auto& [here, in_paper] = counts;
    const auto gap = [](int x) { return (x > 0 ? "+" : "") + std::to_string(x); };
    print_row({name, std::to_string(here.multiplications), std::to_string(in_paper.multiplications),
               gap(here.multiplications - in_paper.multiplications),
               std::to_string(here.reductions), std::to_string(in_paper.reductions),
               gap(here.reductions - in_paper.reductions)});
}

void print_columns(const std::string& title) {
    print_head({title, "multiplications", "paper", "gap", "reductions", "paper", "gap"});
}

Count of_pairing(const Counts& counts) {
    Count sum = total(counts.miller_loop);
    return sum += total(counts.final_exponentiation);
}

/// Prints each part, and any step that the paper has no part for. Returns the paper's sum.
Count print_parts(const std::string& phase, Tally left, const std::vector<Part>& parts) {
    Comparison all{total(left), {}};
    for (const Part& part : parts) {
        Count here;
        std::erase_if(left, [&](const auto& step) {
            const bool belongs = std::ranges::any_of(part.words, [&](const std::string& word) {
                return step.first.find(word) != std::string::npos;
            });
            if (belongs) here += step.second;
            return belongs;
        });
        print(part.name, {here, part.in_paper});
        all.in_paper += part.in_paper;
    }
    for (const auto& [step, count] : left) {
        if (count.multiplications + count.reductions > 0) print(step, {count, {}});
    }
    print("**" + phase + "**", all);
    return all.in_paper;
}

}  // namespace

void print_counts_beside_aranha(const Subject& subject) {
    const Counts& counts = subject.counted.at("counted");
    print_columns("against the paper's Table 2");
    print("Miller loop", {total(counts.miller_loop), {6355, 2670}});
    print("final exponentiation", {total(counts.final_exponentiation), {3648, 1926}});
    print("pairing", {of_pairing(counts), {10003, 4596}});
    print("pairing, eager above Fp2",
          {of_pairing(subject.counted.at("counted eager")), {10003, 7716}});

    print_columns("against its full count");
    Count in_paper = print_parts("Miller loop", counts.miller_loop, miller_loop_parts());
    in_paper += print_parts("final exponentiation", counts.final_exponentiation,
                            final_exponentiation_parts());
    print("**pairing**", {of_pairing(counts), in_paper});
}

}  // namespace dodeca::variants
