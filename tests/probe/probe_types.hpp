// What the probes need of probe_library.cpp. All that is no template is there, to be compiled once.
// The calls are virtual, so that the checker can hold the model's probes without that file.
#pragma once

#include <cstdint>
#include <string>

namespace dodeca::check {

/// The way into a probe, or the way out. It carries one word for each digit.
struct Port {
    /// Says that the next words are one element of Fp.
    virtual void begin_element(int bound, bool wide) = 0;
    /// The way in returns its next word. The way out keeps `word`, and returns it.
    virtual std::uint64_t pass(std::uint64_t word) = 0;
    virtual ~Port() = default;
};

using Run = void (*)(Port& in, Port& out);

/// Those of one (curve, backend).
struct Probes {
    virtual void add(const std::string& name, Run run) = 0;
    virtual ~Probes() = default;
};

}  // namespace dodeca::check
