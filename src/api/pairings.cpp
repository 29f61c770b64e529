// The C entry points of the pairing.
#include <algorithm>

#include "api/groups.hpp"
#include "dispatch/schedule.hpp"
#include "dodeca.h"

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
                            const dodeca_pair_input* first, std::size_t count, Body body) {
    if (first == nullptr && count != 0) return DODECA_ERROR_NULL;
    const Pairs pairs(first, count);
    const Frames depth = count < fewest_lanes ? frames::pairing : frames::many_pairings;
    return call(curve, out, depth, [&](const Engine& engine) {
        for (const dodeca_pair_input& pair : pairs) {
            const dodeca_status status = check_pair(*engine.curve, pair);
            if (status != DODECA_OK) return status;
        }
        body(engine, pairs);
        return DODECA_OK;
    });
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
    };
    const void* needed = count == 0 ? static_cast<const void*>(curve) : out;
    return api::call_on_pairs(curve, needed, pairs, count, body);
}

dodeca_status dodeca_pair_product(const dodeca_curve* curve, dodeca_gt* out,
                                  const dodeca_pair_input* pairs, size_t count) {
    const auto body = [&](const api::Engine& engine, api::Pairs checked) {
        *out = api::product_of(engine, checked);
    };
    return api::call_on_pairs(curve, out, pairs, count, body);
}

dodeca_status dodeca_pairing_check(const dodeca_curve* curve, int* out,
                                   const dodeca_pair_input* pairs, size_t count) {
    const auto body = [&](const api::Engine& engine, api::Pairs checked) {
        *out = api::same_numbers(api::product_of(engine, checked),
                                 api::make_identity<dodeca_gt>(*engine.curve));
    };
    return api::call_on_pairs(curve, out, pairs, count, body);
}
