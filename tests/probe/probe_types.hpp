// What the probes need of probe_library.cpp. All that is no template is there, to be compiled once.
#pragma once

#include <cstdint>
#include <string>

namespace dodeca::check {

/// The way into a probe, or the way out. It carries one word for each digit.
struct Port;

/// Says that the next words are one element of Fp.
void begin_element(Port& port, int bound, bool wide);

/// The way in returns its next word. The way out keeps `word`, and returns it.
std::uint64_t pass(Port& port, std::uint64_t word);

/// Those of one (curve, backend).
struct Probes;

using Run = void (*)(Port& in, Port& out);

void add_probe(Probes& probes, const std::string& name, Run run);

}  // namespace dodeca::check
