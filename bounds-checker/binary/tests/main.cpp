#include <iomanip>
#include <iostream>

#include "binary/caller.hpp"
#include "binary/reals.hpp"
#include "binary/tests/tests.hpp"
#include "dodeca.h"

namespace dodeca::binary {
namespace {

std::vector<std::uint8_t> from_hex(const std::string& text) {
    std::vector<std::uint8_t> bytes(text.size() / 2);
    for (std::size_t k = 0; k < bytes.size(); ++k)
        bytes[k] = std::stoi(text.substr(2 * k, 2), nullptr, 16);
    return bytes;
}

/// Prints e(P, Q) as the interpreter gets it: prepared, and as the last of a batch.
void print_pairings(const std::vector<std::string>& arguments) {
    const Image image(arguments.at(0));
    const auto machine = Machine::of(image);
    start_reals({.care = Care::concrete});
    Caller c(*machine, arguments.at(1), arguments.at(2));
    const auto first = from_hex(arguments.at(3));
    const auto second = from_hex(arguments.at(4));
    const u64 count = std::stoi(arguments.at(5));
    const u64 p = c.make<dodeca_g1>("dodeca_g1_decode", {c.bytes(first), first.size()});
    const u64 q = c.make<dodeca_g2>("dodeca_g2_decode", {c.bytes(second), second.size()});
    const u64 prepared = c.make<dodeca_g2_prepared>("dodeca_g2_prepare", {q});
    const u64 batch = c.zeros(count * sizeof(dodeca_gt));
    c.call("dodeca_pair_batch", {batch, c.pairs(count, p, q), count, 1});
    for (const u64 value : {c.make<dodeca_gt>("dodeca_pair_prepared", {p, prepared}),
                            batch + (count - 1) * sizeof(dodeca_gt)}) {
        const u64 size = 6 * first.size();
        const u64 encoded = c.zeros(size);
        c.call("dodeca_gt_encode", {encoded, size, value});
        for (u64 k = 0; k < size; ++k) {
            std::cout << std::hex << std::setfill('0') << std::setw(2)
                      << public_value(machine->memory.load(encoded + k, 1), "the answer");
        }
        std::cout << '\n';
    }
}

}  // namespace
}  // namespace dodeca::binary

int main(int argc, char** argv) try {
    const std::string test = argc > 1 ? argv[1] : "";
    const std::vector<std::string> rest(argv + std::min(argc, 2), argv + argc);
    if (test == "instructions") {
        dodeca::binary::test_instructions(rest.back(), rest);
    } else if (test == "programs") {
        dodeca::binary::test_random_programs();
    } else if (test == "pair") {
        dodeca::binary::print_pairings(rest);
    } else {
        throw std::runtime_error(
            "usage: instructions [EMULATOR] PROGRAM | programs | pair LIBRARY CURVE BACKEND P Q "
            "COUNT");
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
