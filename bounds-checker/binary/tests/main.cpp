#include <algorithm>
#include <iostream>
#include <stdexcept>

#include "binary/tests/tests.hpp"

int main(int argc, char** argv) try {
    const std::string test = argc > 1 ? argv[1] : "";
    const std::vector<std::string> rest(argv + std::min(argc, 2), argv + argc);
    if (test == "instructions") {
        dodeca::binary::test_instructions(rest.back(), rest);
    } else if (test == "programs") {
        dodeca::binary::test_random_programs();
    } else {
        throw std::runtime_error("usage: instructions [EMULATOR] PROGRAM | programs");
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
