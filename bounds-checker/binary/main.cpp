// The proof of the machine code. docs/proof.md says what it shows.
#include "binary/steps.hpp"
#include "integers/kernels.hpp"
#include "reports/command.hpp"

namespace dodeca::binary {
namespace {

check::Verdict verdict_on(const Image& image, const Entry& entry, const std::string& wanted) {
    const char* const architecture =
        image.architecture() == Architecture::x86_64 ? "amd64" : "aarch64";
    check::Verdict verdict{
        .curve = entry.curve.name, .backend = entry.backend, .architecture = architecture};
    prove_table(verdict.steps, image, entry, wanted);
    prove_calls(verdict.steps, image, entry, wanted);
    integers::prove_kernels(verdict.steps, image, entry, wanted);
    test_answers(verdict.steps, image, entry, wanted);
    if (verdict.steps.empty())
        throw std::runtime_error("no step of " + entry.backend + " has '" + wanted +
                                 "' in its name");
    verdict.sort();
    return verdict;
}

std::vector<check::Job> jobs(const check::Request& request) {
    std::vector<check::Job> all;
    for (const std::string& path : request.libraries) {
        try {
            const auto image = std::make_shared<const Image>(path);
            const std::vector<Entry> entries = entries_in(*image);
            if (entries.empty())
                throw std::runtime_error("it has no table of dodeca's for the chosen curves");
            for (const Entry& entry : entries) {
                all.push_back(
                    {entry.curve.name, entry.backend, [image, entry, step = request.step] {
                         return verdict_on(*image, entry, step);
                     }});
            }
        } catch (const std::exception& error) {
            throw std::runtime_error("cannot read " + path + ": " + error.what());
        }
    }
    return all;
}

}  // namespace
}  // namespace dodeca::binary

int main(int argc, char** argv) {
    const char* const purpose =
        "Proves that no double overflows, and that no branch or address depends on a secret,\n"
        "in the machine code of each libdodeca.a or libdodeca.so, for amd64 or AArch64.";
    return dodeca::check::run({"dodeca-check-binary", purpose, true, dodeca::binary::jobs}, argc,
                              argv);
}
