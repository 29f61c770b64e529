// From bytes to members of the groups, with every check, in constant time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "encoding/numbers.hpp"

/// Returns `bits`, which stop being secret here. It is a function of its own, so that the test for
/// leaks can take its place.
extern "C" std::uint64_t dodeca_declassify(std::uint64_t bits);

namespace dodeca::api {

/// Makes a secret condition public. Only decoding does that, for its status.
inline bool verdict(Mask mask) { return dodeca_declassify(mask.bits) != 0; }

template <std::size_t N>
Mask all_below(const std::array<Number, N>& numbers, const Number& limit) {
    Mask below = Mask::from_bit(1);
    for (const Number& x : numbers) below = below & is_less(x, limit);
    return below;
}

template <class Object>
void assign_if(Mask mask, Object& out, const Object& a) {
    for (std::size_t n = 0; n < numbers_in<Object>; ++n) {
        for (std::size_t k = 0; k < DODECA_LIMBS; ++k) {
            out.limbs[n][k] = select(mask, a.limbs[n][k], out.limbs[n][k]);
        }
    }
}

/// Reads a point of the curve, which may lie outside the subgroup.
template <class Object>
dodeca_status decompress(const Engine& engine, Object& point, Bytes bytes) {
    std::uint64_t any = 0;
    for (const std::uint8_t byte : bytes) any |= byte;
    const Mask is_infinity = Mask::if_zero(any);
    if (!verdict(Mask::if_zero((bytes[0] >> 1U) ^ 1U) | is_infinity)) return DODECA_ERROR_PREFIX;

    const auto numbers = read_numbers<Object>(*engine.curve, &bytes[1], numbers_in<Object> / 2);
    if (!verdict(all_below(numbers, engine.curve->p))) return DODECA_ERROR_RANGE;
    point = make_object<Object>(*engine.curve, numbers);
    const Mask has_y = group_of<Object>(engine).find_y(point, Mask::from_bit(bytes[0] & 1U));
    assign_if(is_infinity, point, make_identity<Object>(*engine.curve));
    return verdict(has_y | is_infinity) ? DODECA_OK : DODECA_ERROR_NOT_ON_CURVE;
}

/// Reads an object that may lie anywhere in its field.
template <class Object>
dodeca_status read_object(const Engine& engine, Object& object, Bytes bytes) {
    if constexpr (!std::is_same_v<Object, dodeca_gt>) {
        if (bytes.size() == compressed_size<Object>(*engine.curve)) {
            return decompress(engine, object, bytes);
        }
    }
    if (bytes.size() != encoded_size<Object>(*engine.curve)) return DODECA_ERROR_LENGTH;
    const auto numbers = read_numbers<Object>(*engine.curve, bytes.data(), numbers_in<Object>);
    if (!verdict(all_below(numbers, engine.curve->p))) return DODECA_ERROR_RANGE;
    object = make_object<Object>(*engine.curve, numbers);
    return DODECA_OK;
}

/// Writes the candidate to `out` if it is a member of its group.
template <class Object>
dodeca_status admit(const Engine& engine, Object& out, const Object& candidate) {
    const Membership membership = membership_of(engine, candidate);
    if (!verdict(membership.on_curve)) return DODECA_ERROR_NOT_ON_CURVE;
    if (!verdict(membership.in_subgroup)) return DODECA_ERROR_NOT_IN_SUBGROUP;
    out = candidate;
    return DODECA_OK;
}

template <class Object>
dodeca_status read_member(const Engine& engine, Object& out, Bytes bytes) {
    Object candidate;
    const dodeca_status status = read_object(engine, candidate, bytes);
    return status == DODECA_OK ? admit(engine, out, candidate) : status;
}

}  // namespace dodeca::api
