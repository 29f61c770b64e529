// The C entry points of Ethereum's precompiles on alt_bn128 (EIP-196 and EIP-197).
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "api/codecs.hpp"
#include "api/lists.hpp"
#include "dodeca.h"

namespace dodeca::api {
namespace {

constexpr std::size_t word_bytes = DODECA_ETH_WORD_BYTES;
constexpr std::size_t point_bytes = DODECA_ETH_POINT_BYTES;

enum class Time : std::uint8_t { constant, variable };

/// The arguments of a contract.
struct Call {
    const dodeca_curve* curve;
    std::uint8_t* out;
    std::size_t capacity;
    const std::uint8_t* input;
    std::size_t length;

    /// Returns `body(engine)` if they are in order, for an output of that size.
    template <class Body>
    [[nodiscard]] dodeca_status run(std::size_t size, Frames frames, Body body) const {
        if (input == nullptr && length != 0) return DODECA_ERROR_NULL;
        return call(curve, out, frames, [&](const Engine& engine) {
            if (std::string_view(engine.curve->name) != "alt_bn128")
                return DODECA_ERROR_MIXED_CURVES;
            return capacity < size ? DODECA_ERROR_SHORT_BUFFER : body(engine);
        });
    }

    /// Call data reads as if endless zeros followed it.
    template <std::size_t N>
    [[nodiscard]] std::array<std::uint8_t, N> padded() const {
        std::array<std::uint8_t, N> bytes{};
        std::copy_n(input, std::min(length, N), bytes.begin());
        return bytes;
    }

    [[nodiscard]] dodeca_status finish(const Engine& engine, const dodeca_g1& point) const {
        write_numbers<dodeca_g1>(*engine.curve, out, numbers_of(point), numbers_in<dodeca_g1>);
        return DODECA_OK;
    }
};

dodeca_status ecadd(const Call& call, Time time) {
    const Frames depth = time == Time::constant ? frames::power<dodeca_g1> : frames::nothing_secret;
    return call.run(point_bytes, depth, [&](const Engine& engine) {
        const auto bytes = call.padded<2 * point_bytes>();
        dodeca_g1 a;
        dodeca_g1 b;
        dodeca_status status = read_member(engine, a, Bytes(bytes).first(point_bytes));
        if (status == DODECA_OK) status = read_member(engine, b, Bytes(bytes).last(point_bytes));
        if (status != DODECA_OK) return status;
        const PointTables& tables = *engine.integers->points;
        (time == Time::constant ? tables.g1.combine : tables.g1.add_vartime)(a, a, b);
        return call.finish(engine, a);
    });
}

dodeca_status ecmul(const Call& call, Time time) {
    const Frames depth = time == Time::constant ? frames::power<dodeca_g1> : frames::nothing_secret;
    return call.run(point_bytes, depth, [&](const Engine& engine) {
        const auto bytes = call.padded<point_bytes + word_bytes>();
        dodeca_g1 a;
        const dodeca_status status = read_member(engine, a, Bytes(bytes).first(point_bytes));
        if (status != DODECA_OK) return status;
        const Number scalar = read_scalar(*engine.curve, Bytes(bytes).last(word_bytes));
        if (time == Time::constant) {
            repeat_in(engine, a, a, scalar);
        } else {
            few_multiples_vartime<dodeca_g1>(engine, a, {&a, 1}, &scalar);
        }
        return call.finish(engine, a);
    });
}

dodeca_status ecpairing(const Call& call) {
    return call.run(word_bytes, frames::copy<dodeca_g1>, [&](const Engine& /*engine*/) {
        int is_one = 0;
        const dodeca_status status =
            dodeca_pairing_check_encoded(call.curve, &is_one, call.input, call.length, nullptr, 0);
        if (status == DODECA_OK)
            write_big_endian({call.out, word_bytes}, {static_cast<unsigned>(is_one)});
        return status;
    });
}

}  // namespace
}  // namespace dodeca::api

namespace api = dodeca::api;

dodeca_status dodeca_eth_ecadd(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                               const uint8_t* input, size_t length) {
    return api::ecadd({curve, out, capacity, input, length}, api::Time::constant);
}
dodeca_status dodeca_eth_ecadd_vartime(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                       const uint8_t* input, size_t length) {
    return api::ecadd({curve, out, capacity, input, length}, api::Time::variable);
}
dodeca_status dodeca_eth_ecmul(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                               const uint8_t* input, size_t length) {
    return api::ecmul({curve, out, capacity, input, length}, api::Time::constant);
}
dodeca_status dodeca_eth_ecmul_vartime(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                       const uint8_t* input, size_t length) {
    return api::ecmul({curve, out, capacity, input, length}, api::Time::variable);
}
dodeca_status dodeca_eth_ecpairing(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                   const uint8_t* input, size_t length) {
    return api::ecpairing({curve, out, capacity, input, length});
}
