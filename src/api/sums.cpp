// The C entry points of sums of points, and of their multiples, in constant time.
#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "api/lists.hpp"
#include "dodeca.h"

namespace dodeca::api {
namespace {

template <class Object>
void few_multiples(const Engine& engine, Object& out, std::span<const Object> points,
                   const Number* scalars, std::size_t length) {
    const std::size_t order_bytes = engine.curve->order_bytes;
    if (points.size() == 1 && 3 * length > 2 * order_bytes) {
        repeat_in(engine, out, points[0], scalars[0]);  // It splits a long scalar.
    } else {
        const unsigned bits = 8 * std::min(length, order_bytes);
        long_work_of<Object>(engine).chains->multi_mul(out, points, scalars, bits);
    }
}

template <class Object>
dodeca_status multi_mul(const dodeca_curve* curve, Object* out, const Object* first,
                        std::size_t count, Scalars scalars) {
    if (scalars.are_missing(count)) return DODECA_ERROR_NULL;
    const auto body = [&](const Engine& engine, std::span<const Object> points) {
        const auto few = [&](Object& part, std::span<const Object> terms, const Number* numbers) {
            few_multiples(engine, part, terms, numbers, scalars.length);
        };
        *out = sum_by_few(engine, points, scalars, few);
        return DODECA_OK;
    };
    return call_on_points(curve, out, frames::many_multiples<Object>, first, count, body);
}

template <class Object>
dodeca_status sum(const dodeca_curve* curve, Object* out, const Object* first, std::size_t count) {
    const auto body = [&](const Engine& engine, std::span<const Object> points) {
        long_work_of<Object>(engine).chains->sum(*out, points);
        out->tag = tag_of<Object>(*engine.curve);
        return DODECA_OK;
    };
    return call_on_points(curve, out, frames::power<Object>, first, count, body);
}

/// The scratch holds the scalars, and then the table.
template <class Object>
std::size_t scratch_of_multiples(const Engine& engine, std::size_t count) {
    if (count > longest_list) return SIZE_MAX;
    const ListTable<Object>& table = *long_work_of<Object>(engine).lists;
    return alignment + count * sizeof(Number) +
           (count >= table.fewest_for_table ? alignment + table.scratch_of_table : 0);
}

template <class Object>
std::size_t scratch_of_multiples(const dodeca_curve* curve, std::size_t count) {
    const auto engine = curve != nullptr ? engine_of(*curve) : std::nullopt;
    return engine ? scratch_of_multiples<Object>(*engine, count) : 0;
}

template <class Object>
dodeca_status multiples(const dodeca_curve* curve, Object* out, const Object* a, Scalars scalars,
                        std::size_t count, void* scratch, std::size_t capacity) {
    if (scalars.are_missing(count) || scratch == nullptr) return DODECA_ERROR_NULL;
    const auto body = [&](const Engine& engine) {
        const std::size_t needed = scratch_of_multiples<Object>(engine, count);
        if (capacity < needed || count > longest_list) return DODECA_ERROR_SHORT_BUFFER;
        const Object base = *a;
        const std::span numbers(aligned<Number>(scratch), count);
        for (std::size_t k = 0; k < count; ++k) numbers[k] = scalars.at(*engine.curve, k);
        const ListTable<Object>& table = *long_work_of<Object>(engine).lists;
        if (count >= table.fewest_for_table) {
            table.multiples(out, base, numbers, aligned<void>(numbers.data() + count));
        } else {
            for (std::size_t k = 0; k < count; ++k) {
                repeat_in(engine, out[k], base, numbers[k]);
            }
        }
        for (Object& multiple : std::span(out, count)) multiple.tag = base.tag;
        std::memset(scratch, 0, needed);
        keep_in_memory(*static_cast<char*>(scratch));
        return DODECA_OK;
    };
    const void* needed = count == 0 ? static_cast<const void*>(curve) : out;
    return call(curve, needed, frames::many_multiples<Object>, body, a);
}

}  // namespace
}  // namespace dodeca::api

namespace api = dodeca::api;

dodeca_status dodeca_g1_sum(const dodeca_curve* curve, dodeca_g1* out, const dodeca_g1* points,
                            size_t count) {
    return api::sum(curve, out, points, count);
}
dodeca_status dodeca_g1_multi_mul(const dodeca_curve* curve, dodeca_g1* out,
                                  const dodeca_g1* points, size_t count, const uint8_t* scalars,
                                  size_t length) {
    return api::multi_mul(curve, out, points, count, {scalars, length});
}
size_t dodeca_g1_multiples_scratch(const dodeca_curve* curve, size_t count) {
    return api::scratch_of_multiples<dodeca_g1>(curve, count);
}
dodeca_status dodeca_g1_multiples(const dodeca_curve* curve, dodeca_g1* out, const dodeca_g1* a,
                                  size_t count, const uint8_t* scalars, size_t length,
                                  void* scratch, size_t capacity) {
    return api::multiples(curve, out, a, {scalars, length}, count, scratch, capacity);
}

dodeca_status dodeca_g2_sum(const dodeca_curve* curve, dodeca_g2* out, const dodeca_g2* points,
                            size_t count) {
    return api::sum(curve, out, points, count);
}
dodeca_status dodeca_g2_multi_mul(const dodeca_curve* curve, dodeca_g2* out,
                                  const dodeca_g2* points, size_t count, const uint8_t* scalars,
                                  size_t length) {
    return api::multi_mul(curve, out, points, count, {scalars, length});
}
size_t dodeca_g2_multiples_scratch(const dodeca_curve* curve, size_t count) {
    return api::scratch_of_multiples<dodeca_g2>(curve, count);
}
dodeca_status dodeca_g2_multiples(const dodeca_curve* curve, dodeca_g2* out, const dodeca_g2* a,
                                  size_t count, const uint8_t* scalars, size_t length,
                                  void* scratch, size_t capacity) {
    return api::multiples(curve, out, a, {scalars, length}, count, scratch, capacity);
}
