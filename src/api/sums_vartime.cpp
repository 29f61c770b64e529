// The C entry points of sums of multiples of public points, in variable time.
#include <algorithm>
#include <span>

#include "api/lists.hpp"
#include "dispatch/schedule.hpp"
#include "dodeca.h"

namespace dodeca::api {
namespace {

/// Fewer points do not repay a thread.
constexpr std::size_t fewest_for_thread = 512;

/// Each thread sums a part of the points. The scratch holds the sum of each part, all the scalars,
/// and then what each part needs for its buckets.
template <class Object>
struct Plan {
    std::size_t parts = 0, scratch_of_part = 0, scratch = 0;

    Plan(const Engine& engine, std::size_t count, std::size_t threads) {
        const ListTable<Object>& table = *long_work_of<Object>(engine).lists;
        if (count < table.buckets.fewest_points) return;
        scratch = SIZE_MAX;
        if (count > longest_list) return;
        const std::size_t most = std::min<std::size_t>(threads, DODECA_MAX_THREADS);
        parts = std::clamp<std::size_t>(count / fewest_for_thread, 1, most);
        const std::size_t longest_part = start_of_part(1, parts, count) + 1;
        scratch_of_part = alignment + table.scratch_of_buckets(longest_part);
        scratch = alignment + count * sizeof(Number) + parts * (sizeof(Object) + scratch_of_part);
    }
};

template <class Object>
Object sum_in_buckets(const Engine& engine, std::span<const Object> points, Scalars scalars,
                      const Plan<Object>& plan, void* scratch) {
    const ListTable<Object>& table = *long_work_of<Object>(engine).lists;
    const std::span sums(aligned<Object>(scratch), plan.parts);
    auto* const numbers = reinterpret_cast<Number*>(sums.data() + sums.size());
    auto* const rooms = reinterpret_cast<char*>(numbers + points.size());
    in_parts(plan.parts, 0, [&](std::size_t part) {
        const std::size_t start = start_of_part(part, plan.parts, points.size());
        const std::size_t count = start_of_part(part + 1, plan.parts, points.size()) - start;
        unsigned bits = 0;
        for (std::size_t k = start; k < start + count; ++k) {
            numbers[k] = read_scalar_vartime(*engine.curve, scalars[k]);
            bits = std::max(bits, length_vartime(numbers[k]));
        }
        table.multi_mul_vartime(sums[part], points.subspan(start, count), numbers + start,
                                best_windows(count, bits, table.buckets),
                                aligned<void>(rooms + part * plan.scratch_of_part));
    });
    auto sum = make_identity<Object>(*engine.curve);
    long_work_of<Object>(engine).chains->sum(sum, sums);
    return sum;
}

template <class Object>
dodeca_status multi_mul_vartime(const dodeca_curve* curve, Object* out, const Object* first,
                                std::size_t count, Scalars scalars, int threads, void* scratch,
                                std::size_t capacity) {
    if (threads < 1) return DODECA_ERROR_THREADS;
    if (scalars.are_missing(count) || (scratch == nullptr && capacity != 0))
        return DODECA_ERROR_NULL;
    const auto body = [&](const Engine& engine, std::span<const Object> points) {
        const Plan<Object> plan(engine, count, threads);
        if (capacity < plan.scratch || count > longest_list) return DODECA_ERROR_SHORT_BUFFER;
        const auto few = [&](Object& part, std::span<const Object> terms, const Number* numbers) {
            few_multiples_vartime(engine, part, terms, numbers);
        };
        *out = plan.parts > 0 ? sum_in_buckets(engine, points, scalars, plan, scratch)
                              : sum_by_few(engine, points, scalars, few);
        return DODECA_OK;
    };
    return call_on_points(curve, out, frames::nothing_secret, first, count, body);
}

template <class Object>
std::size_t scratch_of_sum(const dodeca_curve* curve, std::size_t count, int threads) {
    const auto engine = curve != nullptr ? engine_of(*curve) : std::nullopt;
    return engine && threads >= 1 ? Plan<Object>(*engine, count, threads).scratch : 0;
}

}  // namespace
}  // namespace dodeca::api

namespace api = dodeca::api;

size_t dodeca_g1_multi_mul_vartime_scratch(const dodeca_curve* curve, size_t count, int threads) {
    return api::scratch_of_sum<dodeca_g1>(curve, count, threads);
}
dodeca_status dodeca_g1_multi_mul_vartime(const dodeca_curve* curve, dodeca_g1* out,
                                          const dodeca_g1* points, size_t count,
                                          const uint8_t* scalars, size_t length, int threads,
                                          void* scratch, size_t capacity) {
    return api::multi_mul_vartime(curve, out, points, count, {scalars, length}, threads, scratch,
                                  capacity);
}

size_t dodeca_g2_multi_mul_vartime_scratch(const dodeca_curve* curve, size_t count, int threads) {
    return api::scratch_of_sum<dodeca_g2>(curve, count, threads);
}
dodeca_status dodeca_g2_multi_mul_vartime(const dodeca_curve* curve, dodeca_g2* out,
                                          const dodeca_g2* points, size_t count,
                                          const uint8_t* scalars, size_t length, int threads,
                                          void* scratch, size_t capacity) {
    return api::multi_mul_vartime(curve, out, points, count, {scalars, length}, threads, scratch,
                                  capacity);
}
