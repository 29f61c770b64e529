// Ethereum's precompiled contracts (EIP-196 and EIP-197), on top of the rest of the C API.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "dispatch/wipe.hpp"
#include "dodeca.h"

namespace dodeca::api {
namespace {

constexpr std::size_t word_bytes = DODECA_ETH_WORD_BYTES;
constexpr std::size_t g1_bytes = DODECA_ETH_POINT_BYTES;
constexpr std::size_t g2_bytes = 2 * g1_bytes;
constexpr std::size_t pair_bytes = g1_bytes + g2_bytes;

/// So many decoded pairs wait on the stack, and share a final exponentiation.
constexpr std::size_t pairs_at_once = 32;

// The bytes of this file's own frames. The calls that it makes wipe theirs.
constexpr std::size_t point_frames = 2048;
constexpr std::size_t pairing_frames = 24576;

/// Runs the steps in turn, until one fails.
template <class... Steps>
dodeca_status in_turn(Steps... steps) {
    dodeca_status status = DODECA_OK;
    ((status = status == DODECA_OK ? steps() : status), ...);
    return status;
}

dodeca_status check_call(const dodeca_curve* curve, const std::uint8_t* out, bool has_room,
                         const std::uint8_t* input, std::size_t length) {
    if (out == nullptr || (input == nullptr && length != 0)) return DODECA_ERROR_NULL;
    dodeca_info info;
    const dodeca_status status = dodeca_curve_info(curve, &info);
    if (status != DODECA_OK) return status;
    if (std::string_view(info.curve) != "alt_bn128") return DODECA_ERROR_MIXED_CURVES;
    return has_room ? DODECA_OK : DODECA_ERROR_SHORT_BUFFER;
}

/// Call data reads as if endless zeros followed it.
template <std::size_t N>
std::array<std::uint8_t, N> padded(const std::uint8_t* input, std::size_t length) {
    std::array<std::uint8_t, N> bytes{};
    std::copy_n(input, std::min(length, N), bytes.begin());
    return bytes;
}

/// The product of up to `pairs_at_once` encoded pairs.
dodeca_status product_of(const dodeca_curve* curve, dodeca_gt& product, const std::uint8_t* input,
                         std::size_t count) {
    std::array<dodeca_g1, pairs_at_once> ps;
    std::array<dodeca_g2, pairs_at_once> qs;
    std::array<dodeca_pair_input, pairs_at_once> pairs{};
    for (std::size_t k = 0; k < count; ++k) {
        const std::uint8_t* pair = input + k * pair_bytes;
        const dodeca_status status =
            in_turn([&] { return dodeca_g1_decode(curve, &ps[k], pair, g1_bytes); },
                    [&] { return dodeca_g2_decode(curve, &qs[k], pair + g1_bytes, g2_bytes); });
        if (status != DODECA_OK) return status;
        pairs[k] = {&ps[k], &qs[k], nullptr};
    }
    return dodeca_pair_product(curve, &product, pairs.data(), count);
}

dodeca_status product_is_one(const dodeca_curve* curve, int& is_one, const std::uint8_t* input,
                             std::size_t count) {
    dodeca_gt one;
    dodeca_status status = dodeca_gt_identity(curve, &one);
    dodeca_gt product = one;
    for (std::size_t done = 0; done < count && status == DODECA_OK; done += pairs_at_once) {
        const std::size_t now = std::min(pairs_at_once, count - done);
        dodeca_gt factor;
        status = in_turn([&] { return product_of(curve, factor, input + done * pair_bytes, now); },
                         [&] { return dodeca_gt_mul(curve, &product, &product, &factor); });
    }
    return status == DODECA_OK ? dodeca_gt_equal(curve, &is_one, &product, &one) : status;
}

}  // namespace
}  // namespace dodeca::api

namespace api = dodeca::api;

dodeca_status dodeca_eth_ecadd(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                               const uint8_t* input, size_t length) {
    using api::g1_bytes;
    const dodeca_status status = api::check_call(curve, out, capacity >= g1_bytes, input, length);
    if (status != DODECA_OK) return status;
    return api::wiped(api::point_frames, [&] {
        const auto bytes = api::padded<2 * g1_bytes>(input, length);
        dodeca_g1 a;
        dodeca_g1 b;
        return api::in_turn([&] { return dodeca_g1_decode(curve, &a, bytes.data(), g1_bytes); },
                            [&] { return dodeca_g1_decode(curve, &b, &bytes[g1_bytes], g1_bytes); },
                            [&] { return dodeca_g1_add(curve, &a, &a, &b); },
                            [&] { return dodeca_g1_encode(curve, out, capacity, &a); });
    });
}

dodeca_status dodeca_eth_ecmul(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                               const uint8_t* input, size_t length) {
    using api::g1_bytes, api::word_bytes;
    const dodeca_status status = api::check_call(curve, out, capacity >= g1_bytes, input, length);
    if (status != DODECA_OK) return status;
    return api::wiped(api::point_frames, [&] {
        const auto bytes = api::padded<g1_bytes + word_bytes>(input, length);
        dodeca_g1 a;
        return api::in_turn(
            [&] { return dodeca_g1_decode(curve, &a, bytes.data(), g1_bytes); },
            [&] { return dodeca_g1_mul(curve, &a, &a, &bytes[g1_bytes], word_bytes); },
            [&] { return dodeca_g1_encode(curve, out, capacity, &a); });
    });
}

dodeca_status dodeca_eth_ecpairing(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                   const uint8_t* input, size_t length) {
    using api::pair_bytes, api::word_bytes;
    return api::wiped(api::pairing_frames, [&] {
        int is_one = 0;
        const dodeca_status status = api::in_turn(
            [&] { return api::check_call(curve, out, capacity >= word_bytes, input, length); },
            [&] { return length % pair_bytes == 0 ? DODECA_OK : DODECA_ERROR_LENGTH; },
            [&] { return api::product_is_one(curve, is_one, input, length / pair_bytes); });
        if (status != DODECA_OK) return status;
        std::fill_n(out, word_bytes - 1, 0);
        out[word_bytes - 1] = static_cast<uint8_t>(is_one);
        return DODECA_OK;
    });
}
