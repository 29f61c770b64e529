// Points in any format: our own, or a Layout. The format must suit the curve.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "encoding/layout.hpp"
#include "field/roots.hpp"

namespace dodeca::api {

template <class Object>
std::size_t size_in(const CurveRecord& curve, dodeca_format format, bool is_compressed) {
    if (!is_compressed) return encoded_size<Object>(curve);
    return compressed_size<Object>(curve) - (format == DODECA_FORMAT_DODECA ? 0 : 1);
}

template <class Object>
void write_point(const Engine& engine, std::uint8_t* out, const Object& a, dodeca_format format,
                 bool is_compressed) {
    const CurveRecord& curve = *engine.curve;
    if (format != DODECA_FORMAT_DODECA) {
        Layout<Object>(engine, format_on(curve, format), is_compressed).write(out, a);
        return;
    }
    const Numbers<Object> numbers = numbers_of(a);
    if (is_compressed) {
        const std::array y{numbers[numbers.size() / 2], numbers.back()};
        // Only infinity has y = 0, since the groups have odd order.
        *out++ = select(is_zero(y[0]) & is_zero(y[1]), 0, 2 + (is_odd(y).bits & 1U));
    }
    write_numbers<Object>(curve, out, numbers, is_compressed ? numbers.size() / 2 : numbers.size());
}

/// Reads a point, compressed or not, that may lie anywhere in its field.
template <class Object>
dodeca_status read_candidate(const Engine& engine, Object& candidate, Bytes bytes,
                             dodeca_format format) {
    if (format == DODECA_FORMAT_DODECA) return read_object(engine, candidate, bytes);
    const Layout<Object> layout(engine, format_on(*engine.curve, format),
                                bytes.size() < encoded_size<Object>(*engine.curve));
    if (bytes.size() != layout.size()) return DODECA_ERROR_LENGTH;
    return layout.read(candidate, bytes.data());
}

/// Writes `out` only if the point is a member of its group.
template <class Object>
dodeca_status read_member(const Engine& engine, Object& out, Bytes bytes, dodeca_format format) {
    Object candidate;
    const dodeca_status status = read_candidate(engine, candidate, bytes, format);
    return status == DODECA_OK ? admit(engine, out, candidate) : status;
}

}  // namespace dodeca::api
