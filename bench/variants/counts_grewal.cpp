// The counts on three curves, beside those of Azarderakhsh, Grewal et al., §5.
#include "report.hpp"

namespace dodeca::variants {
namespace {

/// A sum in the paper's units.
struct Stated {
    int products, squares, reductions, additions;  ///< in Fp2
    int products_in_fp, additions_in_fp;
    int inversions = 0;  ///< in Fp2

    /// By its Table 3. An inversion has 4 multiplications and 3 reductions, and a product in Fp
    /// comes with its reduction.
    [[nodiscard]] Count in_fp() const {
        return {.multiplications = 3 * products + 2 * squares + products_in_fp + 4 * inversions,
                .reductions = 2 * reductions + products_in_fp + 3 * inversions,
                .additions = 2 * additions + additions_in_fp,
                .products = products,
                .squares = squares};
    }
};

struct InPaper {
    Stated step, step_in_seven_squares;          ///< Table 3
    Stated square, compressed_square;            ///< Table 3
    Stated loop, loop_in_seven_squares, affine;  ///< Tables 5 and 4
    Stated final_exponentiation;                 ///< §5.2
};

InPaper in_paper(const std::string& curve) {
    const Stated step{3, 6, 8, 30, 4, 1};
    const Stated step_in_seven_squares{2, 7, 8, 34, 4, 1};
    const Stated square{12, 0, 6, 78, 0, 0};
    const Stated compressed_square{0, 6, 4, 33, 0, 1};
    const std::map<std::string, InPaper> all{{"bn254n",
                                              {{3, 6, 8, 21, 4, 0},
                                               {2, 7, 8, 25, 4, 0},
                                               {12, 0, 6, 73, 0, 0},
                                               {0, 6, 4, 31, 0, 0},
                                               {1904, 394, 1371, 9306, 284, 3},
                                               {1841, 457, 1371, 9516, 284, 3},
                                               {1658, 134, 942, 8398, 540, 132, 70},
                                               {386, 1164, 949, 7978, 30, 15, 4}}},
                                             {"bn446",
                                              {step,
                                               step_in_seven_squares,
                                               square,
                                               compressed_square,
                                               {3262, 682, 2345, 18268, 472, 117},
                                               {3151, 793, 2345, 18601, 472, 117},
                                               {2872, 230, 1610, 15790, 920, 231, 118},
                                               {386, 2034, 1525, 13359, 30, 345, 4}}},
                                             {"bn638",
                                              {step,
                                               step_in_seven_squares,
                                               square,
                                               compressed_square,
                                               {4708, 980, 3557, 26556, 676, 166},
                                               {4548, 1140, 3557, 27206, 676, 166},
                                               {4143, 330, 2324, 22830, 1340, 333, 169},
                                               {436, 2880, 2149, 18513, 30, 489, 4}}}};
    return all.at(curve);
}

void print(const std::string& name, const Count& here, const Stated& stated) {
    const auto cell = [&](int Count::* kind) {
        return std::to_string(here.*kind) + " (" + std::to_string(stated.in_fp().*kind) + ")";
    };
    print_row({name, cell(&Count::products), cell(&Count::squares), cell(&Count::multiplications),
               cell(&Count::reductions), cell(&Count::additions)});
}

}  // namespace

void print_counts_beside_grewal(const Subject& subject) {
    const InPaper paper = in_paper(subject.curve);
    const Counts& usual = subject.counted.at("counted");
    const Counts& seven = subject.counted.at("counted seven squares");
    const Counts& affine = subject.counted.at("counted affine");
    print_head({subject.curve + ", here (and in Grewal et al.)", "products in Fp2",
                "squares in Fp2", "multiplications", "reductions", "additions"});
    print("doubling step", usual.doubling_step, paper.step);
    print("doubling step, seven squares", seven.doubling_step, paper.step_in_seven_squares);
    print("square in Fp12", usual.square, paper.square);
    print("compressed square", usual.compressed_square, paper.compressed_square);
    print("Miller loop", total(usual.miller_loop), paper.loop);
    print("Miller loop, seven squares", total(seven.miller_loop), paper.loop_in_seven_squares);
    print("Miller loop, affine", total(affine.miller_loop), paper.affine);
    print("final exponentiation", total(usual.final_exponentiation), paper.final_exponentiation);
}

}  // namespace dodeca::variants
