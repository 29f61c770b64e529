// What the entry points share that take lists of points and of scalars.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "api/call.hpp"
#include "protocol/sum.hpp"

namespace dodeca::api {

/// Big-endian integers of one length, end to end.
struct Scalars {
    const std::uint8_t* bytes;
    std::size_t length;

    [[nodiscard]] bool are_missing(std::size_t count) const {
        return bytes == nullptr && count != 0 && length != 0;
    }
    [[nodiscard]] Bytes operator[](std::size_t k) const { return {bytes + k * length, length}; }
    [[nodiscard]] Number at(const CurveRecord& curve, std::size_t k) const {
        return read_scalar(curve, (*this)[k]);
    }
};

template <class T>
T* aligned(void* scratch) {
    const std::size_t gap = (0 - reinterpret_cast<std::uintptr_t>(scratch)) % alignment;
    return reinterpret_cast<T*>(static_cast<char*>(scratch) + gap);
}

/// Returns `body(engine, points)` if the call and all its points are in order.
template <class Object, class Body>
dodeca_status call_on_points(const dodeca_curve* curve, const void* out, Frames frames,
                             const Object* first, std::size_t count, Body body) {
    if (first == nullptr && count != 0) return DODECA_ERROR_NULL;
    const std::span points(first, count);
    return call(curve, out, frames, [&](const Engine& engine) {
        for (const Object& point : points) {
            const dodeca_status status = check_tag(*engine.curve, &point);
            if (status != DODECA_OK) return status;
        }
        return body(engine, points);
    });
}

/// A sum of multiples, from those of `most_terms` at a time, by `few(part, points, numbers)`.
template <class Object, class Few>
Object sum_by_few(const Engine& engine, std::span<const Object> points, Scalars scalars, Few few) {
    auto sum = make_identity<Object>(*engine.curve);
    for (std::size_t done = 0; done < points.size(); done += most_terms) {
        const auto terms = points.subspan(done, std::min(most_terms, points.size() - done));
        std::array<Number, most_terms> numbers{};
        for (std::size_t k = 0; k < terms.size(); ++k)
            numbers[k] = scalars.at(*engine.curve, done + k);
        Object part = sum;
        few(part, terms, numbers.data());
        if (done > 0) group_of<Object>(engine).combine(part, part, sum);
        sum = part;
    }
    return sum;
}

}  // namespace dodeca::api
