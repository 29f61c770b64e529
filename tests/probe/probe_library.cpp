// The C functions through which tests/support/probes.py reaches the probes.
#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "dodeca.h"
#include "entries.hpp"
#include "probe_types.hpp"

namespace dodeca::check {

namespace probes {
#define DODECA_DECLARE(entry, curve, backend) void entry(Probes& all);
DODECA_ENTRIES(DODECA_DECLARE)
}  // namespace probes

namespace {

/// One element of Fp, within an argument or a result.
struct Shape {
    int bound, digits;
    bool wide;
};

struct Words : Port {
    const std::uint64_t* source = nullptr;  ///< Without one, each word stays as it is.
    std::vector<std::uint64_t> words;
    std::vector<Shape> shapes;

    void begin_element(int bound, bool wide) override { shapes.push_back({bound, 0, wide}); }
    std::uint64_t pass(std::uint64_t word) override {
        ++shapes.back().digits;
        return words.emplace_back(source == nullptr ? word : source[words.size()]);
    }
};

struct List : Probes {
    std::vector<std::string> names;
    std::vector<Run> runs;

    void add(const std::string& name, Run run) override {
        names.push_back(name);
        runs.push_back(run);
    }
};

/// Runs no code of other entries, which this CPU may not have.
const List& probes_named(const std::string& entry_name) {
#define DODECA_ROW(entry, curve, backend) {curve " " backend, probes::entry},
    static const std::map<std::string, void (*)(Probes&)> makers { DODECA_ENTRIES(DODECA_ROW) };
    static std::map<std::string, List> made;
    if (!made.contains(entry_name)) makers.at(entry_name)(made[entry_name]);
    return made[entry_name];
}

}  // namespace

/// "name;shapes;shapes" with "bound,digits,wide " for each shape, or null past the last probe.
/// A run on zeros shows the shapes.
extern "C" DODECA_API const char* dodeca_probe_describe(const char* entry, std::size_t index) {
    const List& all = probes_named(entry);
    if (index >= all.runs.size()) return nullptr;
    Words inputs;
    Words outputs;
    all.runs[index](inputs, outputs);
    static std::string text;
    text = all.names[index];
    for (const Words* port : {&inputs, &outputs}) {
        text += ';';
        for (const auto& [bound, digits, wide] : port->shapes) {
            text += std::to_string(bound) + ',' + std::to_string(digits) + (wide ? ",1 " : ",0 ");
        }
    }
    return text.c_str();
}

extern "C" DODECA_API void dodeca_probe_run(const char* entry, std::size_t index,
                                            const std::uint64_t* in, std::uint64_t* out) {
    Words inputs;
    inputs.source = in;
    Words outputs;
    const Run run = probes_named(entry).runs.at(index);
    run(inputs, outputs);
    std::ranges::copy(outputs.words, out);
}

}  // namespace dodeca::check
