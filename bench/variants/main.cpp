// Checks each variant of the pairing against known answers, then runs the experiments of
// docs/variants.md.
#include <charconv>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string_view>

#include "../machine.hpp"
#include "dispatch/cpu.hpp"
#include "report.hpp"
#include "variant_entries.hpp"

namespace dodeca::variants {

#define DODECA_DECLARE(entry, curve, backend) Subject entry();
DODECA_ENTRIES(DODECA_DECLARE)

namespace {

constexpr const char* usage = "usage: dodeca-variants ANSWERS [ROUNDS]\n";

/// A line of the file that prepare.py writes.
struct Answer {
    std::string curve;
    Input input;
    Output output;
};

template <class Integer>
bool parse(std::string_view text, Integer& x, int base) {
    const char* const end = std::to_address(text.end());
    const auto [last, error] = std::from_chars(std::to_address(text.begin()), end, x, base);
    return error == std::errc{} && last == end;
}

bool read_number(std::istream& line, api::Number& x) {
    constexpr std::size_t limb_digits = 16;
    std::string text;
    if (!(line >> text) || text.size() > limb_digits * x.size()) return false;
    text.insert(0, limb_digits * x.size() - text.size(), '0');
    for (std::size_t k = 0; k < x.size(); ++k) {
        if (!parse(text.substr(limb_digits * k, limb_digits), x[x.size() - 1 - k], 16))
            return false;
    }
    return true;
}

std::vector<Answer> read_answers(const std::string& path) {
    std::ifstream file(path);
    if (!file) throw std::runtime_error("cannot read " + path);
    std::vector<Answer> answers;
    for (std::string text; std::getline(file, text);) {
        std::istringstream line(text);
        Answer& answer = answers.emplace_back();
        bool understood = static_cast<bool>(line >> answer.curve);
        for (api::Number& x : answer.input) understood &= read_number(line, x);
        for (api::Number& x : answer.output) understood &= read_number(line, x);
        if (!understood || line >> text) {
            throw std::runtime_error("line " + std::to_string(answers.size()) + " of " + path +
                                     " is not a curve and 18 hexadecimal numbers");
        }
    }
    return answers;
}

/// Returns a line that says what was checked.
std::string check(const Subject& subject, const std::vector<Answer>& answers) {
    int count = 0;
    std::string wrong;
    std::string all;
    for (const Answer& answer : answers) count += answer.curve == subject.curve ? 1 : 0;
    if (count == 0) throw std::runtime_error("no known answer for " + subject.curve);
    for (const Variant& variant : subject.variants) {
        const auto append_to = [&](std::string& list) {
            list += (list.empty() ? "" : ", ") + variant.name;
        };
        append_to(all);
        for (const Answer& answer : answers) {
            if (answer.curve == subject.curve && variant.pair(answer.input) != answer.output) {
                append_to(wrong);
                break;
            }
        }
    }
    if (!wrong.empty())
        throw std::runtime_error("wrong pairing on " + subject.curve + ": " + wrong);
    return subject.curve + " gave " + std::to_string(count) + " known answers: " + all + "\n";
}

std::vector<Subject> all_subjects() {
    if (!api::is_available(api::Needs::DODECA_NEEDS)) {
        throw std::runtime_error("this CPU cannot run " DODECA_BACKEND
                                 ": try make bench-variants BACKENDS=mont-portable");
    }
#define DODECA_CALL(entry, curve, backend) entry(),
    std::vector<Subject> subjects { DODECA_ENTRIES(DODECA_CALL) };
    if (subjects.empty()) throw std::runtime_error("the build has none of bn254n, bn446 and bn638");
    return subjects;
}

void run(const std::string& path, int rounds) {
    const std::vector<Answer> answers = read_answers(path);
    const std::vector<Subject> subjects = all_subjects();
    std::string checked;
    for (const Subject& subject : subjects) checked += check(subject, answers);
    std::cout << "cpu: " << bench::cpu_name() << "\ncompiler: " << bench::compiler_name()
              << "\nbackend: " DODECA_BACKEND "\nrounds: " << rounds << '\n'
              << checked << std::flush;
    if (!bench::is_emulated()) print_times(subjects, rounds);
    std::cout << "\n## Operation counts\n";
    for (const Subject& subject : subjects) {
        if (subject.curve == "bn254n") print_counts_beside_aranha(subject);
        if (!subject.counted.empty()) print_counts_beside_grewal(subject);
    }
}

}  // namespace
}  // namespace dodeca::variants

int main(int argc, char** argv) try {
    using namespace dodeca::variants;
    int rounds = 401;
    if (argc < 2 || argc > 3 || (argc == 3 && !parse(argv[2], rounds, 10)) || rounds < 1) {
        std::cerr << usage;
        return 2;
    }
    run(argv[1], rounds);
    return EXIT_SUCCESS;
} catch (const std::exception& error) {
    std::cerr << "dodeca-variants: " << error.what() << '\n';
    return EXIT_FAILURE;
}
