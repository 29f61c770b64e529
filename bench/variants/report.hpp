// The results, as the Markdown tables of docs/variants.md.
#pragma once

#include <iostream>
#include <string>
#include <vector>

#include "subject.hpp"

namespace dodeca::variants {

/// Times every row of every subject against the others, and prints the timed experiments.
void print_times(const std::vector<Subject>& subjects, int rounds);

/// Takes the subject of bn254n.
void print_counts_beside_aranha(const Subject& subject);

/// Takes any subject with a D-type twist.
void print_counts_beside_grewal(const Subject& subject);

inline void print_row(const std::vector<std::string>& cells) {
    for (const std::string& cell : cells) std::cout << "| " << cell << ' ';
    std::cout << "|\n";
}

inline void print_head(const std::vector<std::string>& cells) {
    std::cout << '\n';
    print_row(cells);
    for (std::size_t k = 0; k < cells.size(); ++k) std::cout << "|---";
    std::cout << "|\n";
}

}  // namespace dodeca::variants
