// What probe.hpp makes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace dodeca::check {

/// One element of Fp, within an argument or a result.
struct Shape {
    int bound, digits;
    bool wide;
};

struct Probe {
    std::string name;
    std::vector<Shape> inputs, outputs;
    void (*run)(const std::uint64_t* in, std::uint64_t* out);  ///< One word for each digit.
};

}  // namespace dodeca::check
