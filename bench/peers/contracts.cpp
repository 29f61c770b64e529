// dodeca's side of compare.py for calls so short that Python would take much of their time.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <vector>

#include "dodeca.h"
#include "mcl/serve.hpp"

namespace {

constexpr std::size_t point_bytes = DODECA_ETH_POINT_BYTES;
constexpr std::size_t word_bytes = DODECA_ETH_WORD_BYTES;
constexpr std::size_t inputs = 4096;

void require(dodeca_status status) {
    if (status != DODECA_OK) std::abort();
}

}  // namespace

int main() {
    dodeca_curve curve;
    require(dodeca_curve_init(&curve, "alt_bn128", nullptr));

    // Random multiples of (1, 2), end to end. A point and whatever follows it is call data.
    std::mt19937 random;  // NOLINT(cert-*): the same on every run.
    std::vector<std::uint8_t> points((inputs + 1) * point_bytes);
    for (std::size_t at = 0; at < points.size(); at += point_bytes) {
        std::array<std::uint8_t, point_bytes + word_bytes> data{};
        data[word_bytes - 1] = 1;
        data[point_bytes - 1] = 2;
        std::generate(data.begin() + point_bytes, data.end(), std::ref(random));
        require(dodeca_eth_ecmul(&curve, &points[at], point_bytes, data.data(), data.size()));
    }

    std::size_t calls = 0;
    const auto on_new_inputs = [&](auto contract) {
        return Subject{[&, contract] {
            std::array<std::uint8_t, point_bytes> out{};
            const std::uint8_t* data = &points[calls++ % inputs * point_bytes];
            require(contract(&curve, out.data(), out.size(), data, 2 * point_bytes));
        }};
    };
    serve({
        {"dodeca in C;alt_bn128;ecadd", on_new_inputs(dodeca_eth_ecadd)},
        {"dodeca in C;alt_bn128;ecmul", on_new_inputs(dodeca_eth_ecmul)},
        {"dodeca in C, vartime;alt_bn128;ecadd", on_new_inputs(dodeca_eth_ecadd_vartime)},
        {"dodeca in C, vartime;alt_bn128;ecmul", on_new_inputs(dodeca_eth_ecmul_vartime)},
    });
}
