// The C functions through which tests/probes.py reaches the probes.
#include <cstddef>
#include <map>
#include <string>

#include "dodeca.h"
#include "entries.hpp"
#include "probe_types.hpp"

namespace dodeca::check {

namespace probes {
#define DODECA_DECLARE(entry, curve, backend) std::vector<Probe> entry();
DODECA_ENTRIES(DODECA_DECLARE)
}  // namespace probes

namespace {

/// Runs no code of other entries, which this CPU may not have.
const std::vector<Probe>& probes_named(const std::string& entry_name) {
#define DODECA_ROW(entry, curve, backend) {curve " " backend, probes::entry},
    static const std::map<std::string, std::vector<Probe> (*)()> makers {
        DODECA_ENTRIES(DODECA_ROW)
    };
    static std::map<std::string, std::vector<Probe>> made;
    if (!made.contains(entry_name)) made[entry_name] = makers.at(entry_name)();
    return made[entry_name];
}

}  // namespace

/// "name;shapes;shapes" with "bound,digits,wide " for each shape, or null past the last probe.
extern "C" DODECA_API const char* dodeca_probe_describe(const char* entry, std::size_t index) {
    const auto& all = probes_named(entry);
    if (index >= all.size()) return nullptr;
    static std::string text;
    text = all[index].name;
    for (const auto* shapes : {&all[index].inputs, &all[index].outputs}) {
        text += ';';
        for (const auto& [bound, digits, wide] : *shapes) {
            text += std::to_string(bound) + ',' + std::to_string(digits) + (wide ? ",1 " : ",0 ");
        }
    }
    return text.c_str();
}

extern "C" DODECA_API void dodeca_probe_run(const char* entry, std::size_t index,
                                            const std::uint64_t* in, std::uint64_t* out) {
    probes_named(entry).at(index).run(in, out);
}

}  // namespace dodeca::check
