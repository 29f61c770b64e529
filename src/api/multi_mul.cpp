// The C entry point of sums of multiples in G1.
#include <algorithm>
#include <array>
#include <span>

#include "api/groups.hpp"
#include "dodeca.h"

namespace dodeca::api {
namespace {

dodeca_g1 sum_of_multiples(const Engine& engine, std::span<const dodeca_g1> points,
                           const std::uint8_t* scalars, std::size_t length) {
    const CurveRecord& curve = *engine.curve;
    const PointTables& tables = *engine.integers->points;
    const std::size_t bits = 8 * std::min(length, curve.order_bytes);

    auto sum = make_identity<dodeca_g1>(curve);
    for (std::size_t done = 0; done < points.size(); done += most_terms) {
        const auto terms = points.subspan(done, std::min(most_terms, points.size() - done));
        std::array<Number, most_terms> numbers{};
        for (std::size_t k = 0; k < terms.size(); ++k) {
            numbers[k] = read_scalar(curve, {scalars + (done + k) * length, length});
        }
        dodeca_g1 part = sum;
        if (terms.size() == 1 && 3 * length > 2 * curve.order_bytes) {
            tables.g1_powers.repeat(part, terms[0], numbers[0]);  // It splits a long scalar in two.
        } else {
            tables.multi_mul(part, terms, numbers.data(), bits);
        }
        if (done > 0) tables.g1.combine(part, part, sum);
        sum = part;
    }
    return sum;
}

}  // namespace
}  // namespace dodeca::api

namespace api = dodeca::api;

dodeca_status dodeca_g1_multi_mul(const dodeca_curve* curve, dodeca_g1* out,
                                  const dodeca_g1* points, size_t count, const uint8_t* scalars,
                                  size_t length) {
    if (count != 0 && (points == nullptr || (scalars == nullptr && length != 0))) {
        return DODECA_ERROR_NULL;
    }
    return api::call(curve, out, api::frames::many_points, [&](const api::Engine& engine) {
        for (const dodeca_g1& point : std::span(points, count)) {
            const dodeca_status status = api::check_tag(*engine.curve, &point);
            if (status != DODECA_OK) return status;
        }
        *out = api::sum_of_multiples(engine, {points, count}, scalars, length);
        return DODECA_OK;
    });
}
