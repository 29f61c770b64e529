// The two functions of tests/probe/probe_library.cpp, over standard input and output. A request
// is one line:
//     <curve> <backend> <index>                     answered by the probe's description
//     <curve> <backend> <index> <count> <words>     answered by the `count` words of its result
// with all numbers in hexadecimal. An empty answer means that there is no such probe.
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

extern "C" const char* dodeca_probe_describe(const char* entry, std::size_t index);
extern "C" void dodeca_probe_run(const char* entry, std::size_t index, const std::uint64_t* in,
                                 std::uint64_t* out);

int main() {
    std::ios::sync_with_stdio(false);
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream request(line);
        std::string entry;
        std::string backend;
        std::size_t index = 0;
        request >> std::hex >> entry >> backend >> index;
        entry += " " + backend;

        if (std::size_t count = 0; request >> count) {
            const std::vector<std::uint64_t> in(std::istream_iterator<std::uint64_t>(request), {});
            std::vector<std::uint64_t> out(count);
            dodeca_probe_run(entry.c_str(), index, in.data(), out.data());
            for (const std::uint64_t word : out) std::cout << std::hex << word << ' ';
        } else if (const char* description = dodeca_probe_describe(entry.c_str(), index)) {
            std::cout << description;
        }
        std::cout << '\n' << std::flush;
    }
}
