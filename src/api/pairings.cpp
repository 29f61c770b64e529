// The C entry points of the pairing.
#include <algorithm>

#include "api/codecs.hpp"
#include "dispatch/schedule.hpp"
#include "dodeca.h"
#include "protocol/encoded_pairs.hpp"

namespace dodeca::api {
namespace {

dodeca_status check_pair(const CurveRecord& curve, const dodeca_pair_input& pair) {
    if (pair.q != nullptr && pair.prepared != nullptr) return DODECA_ERROR_BAD_OBJECT;
    if (const dodeca_status status = check_tag(curve, pair.p); status != DODECA_OK) return status;
    return pair.prepared != nullptr ? check_tag(curve, pair.prepared) : check_tag(curve, pair.q);
}

/// Runs `body(engine, pairs)` if the call and all its pairs are in order.
template <class Body>
dodeca_status call_on_pairs(const dodeca_curve* curve, const void* out,
                            const dodeca_pair_input* first, std::size_t count, Frames depth,
                            Body body) {
    if (first == nullptr && count != 0) return DODECA_ERROR_NULL;
    const Pairs pairs(first, count);
    return call(curve, out, depth, [&](const Engine& engine) {
        for (const dodeca_pair_input& pair : pairs) {
            const dodeca_status status = check_pair(*engine.curve, pair);
            if (status != DODECA_OK) return status;
        }
        return body(engine, pairs);
    });
}

std::size_t pair_size(const CurveRecord& curve) {
    return encoded_size<dodeca_g1>(curve) + encoded_size<dodeca_g2>(curve);
}

/// Decodes the first pair of `bytes`. It may leave the tests of Q to the Miller loop.
dodeca_status read_pair(const Engine& engine, dodeca_g1& p, dodeca_g2& q, Bytes bytes,
                        bool tests_q) {
    const std::size_t size = encoded_size<dodeca_g1>(*engine.curve);
    const dodeca_status status = read_member(engine, p, bytes.first(size));
    if (status != DODECA_OK) return status;
    const Bytes second = bytes.subspan(size, 2 * size);
    return tests_q ? read_member(engine, q, second) : read_object(engine, q, second);
}

void finish(dodeca_gt& out, const PairingProduct& product) { out = product.value(); }
void finish(int& out, const PairingProduct& product) {
    out = static_cast<int>(product.is_one().bits & 1U);
}

/// Writes the product of all the pairings, or whether it is 1.
template <class Result>
dodeca_status multiply(const dodeca_curve* curve, Result* out, const std::uint8_t* bytes,
                       std::size_t length, const dodeca_pair_input* pairs, std::size_t count) {
    if (bytes == nullptr && length != 0) return DODECA_ERROR_NULL;
    const auto body = [&](const Engine& engine, Pairs decoded) {
        const std::size_t size = pair_size(*engine.curve);
        const auto total = count_in(length, size);
        if (!total) return DODECA_ERROR_LENGTH;
        PairingProduct product(engine);
        const auto read = [&](std::size_t k, dodeca_g1& p, dodeca_g2& q, bool tests_q) {
            return read_pair(engine, p, q, {bytes + k * size, size}, tests_q);
        };
        const dodeca_status status = take_encoded(engine, product, *total, read, decoded);
        if (status == DODECA_OK) finish(*out, product);
        return status;
    };
    const Frames depth = count < fewest_lanes ? frames::short_product : frames::many_pairings;
    return call_on_pairs(curve, out, pairs, count, length != 0 ? frames::encoded_pairings : depth,
                         body);
}

}  // namespace
}  // namespace dodeca::api

namespace api = dodeca::api;

dodeca_status dodeca_g2_prepare(const dodeca_curve* curve, dodeca_g2_prepared* out,
                                const dodeca_g2* q) {
    const auto body = [&](const api::Engine& engine) {
        engine.integers->points->prepare(*out, *q);
    };
    return api::compute(curve, out, api::frames::many_points, body, q);
}

dodeca_status dodeca_pair(const dodeca_curve* curve, dodeca_gt* out, const dodeca_g1* p,
                          const dodeca_g2* q) {
    const dodeca_pair_input pair{p, q, nullptr};
    return dodeca_pair_batch(curve, out, &pair, 1, 1);
}

dodeca_status dodeca_gt_generator(const dodeca_curve* curve, dodeca_gt* out) {
    dodeca_g1 p;
    dodeca_g2 q;
    dodeca_status status = dodeca_g1_generator(curve, &p);
    if (status == DODECA_OK) status = dodeca_g2_generator(curve, &q);
    return status == DODECA_OK ? dodeca_pair(curve, out, &p, &q) : status;
}

dodeca_status dodeca_pair_prepared(const dodeca_curve* curve, dodeca_gt* out, const dodeca_g1* p,
                                   const dodeca_g2_prepared* q) {
    const dodeca_pair_input pair{p, nullptr, q};
    return dodeca_pair_batch(curve, out, &pair, 1, 1);
}

dodeca_status dodeca_pair_batch(const dodeca_curve* curve, dodeca_gt* out,
                                const dodeca_pair_input* pairs, size_t count, int threads) {
    if (threads < 1) return DODECA_ERROR_THREADS;
    const auto body = [&](const api::Engine& engine, api::Pairs checked) {
        api::pair_all(engine, out, checked, std::min<size_t>(threads, DODECA_MAX_THREADS));
        return DODECA_OK;
    };
    const void* needed = count == 0 ? static_cast<const void*>(curve) : out;
    const auto depth =
        count < api::fewest_lanes ? api::frames::pairing : api::frames::many_pairings;
    return api::call_on_pairs(curve, needed, pairs, count, depth, body);
}

dodeca_status dodeca_pair_product(const dodeca_curve* curve, dodeca_gt* out,
                                  const dodeca_pair_input* pairs, size_t count) {
    return api::multiply(curve, out, nullptr, 0, pairs, count);
}

dodeca_status dodeca_pairing_check(const dodeca_curve* curve, int* out,
                                   const dodeca_pair_input* pairs, size_t count) {
    return api::multiply(curve, out, nullptr, 0, pairs, count);
}

dodeca_status dodeca_pair_product_encoded(const dodeca_curve* curve, dodeca_gt* out,
                                          const uint8_t* encoded, size_t length,
                                          const dodeca_pair_input* pairs, size_t count) {
    return api::multiply(curve, out, encoded, length, pairs, count);
}

dodeca_status dodeca_pairing_check_encoded(const dodeca_curve* curve, int* out,
                                           const uint8_t* encoded, size_t length,
                                           const dodeca_pair_input* pairs, size_t count) {
    return api::multiply(curve, out, encoded, length, pairs, count);
}
