// EIP-2537: the groups and the pairing of BLS12-381, on public data. `Object` is dodeca_g1 or
// dodeca_g2.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "eth/call.hpp"
#include "protocol/encoded_pairs.hpp"
#include "protocol/hashing.hpp"
#include "protocol/sum.hpp"

namespace dodeca::eth {

// An element of Fp is zeros and then a big-endian number. Real parts come first, as in our objects.
inline constexpr std::size_t padding_bytes = 16;
inline constexpr std::size_t number_bytes = 48;
inline constexpr std::size_t fp_bytes = padding_bytes + number_bytes;

template <class Object>
inline constexpr std::size_t point_bytes = api::numbers_in<Object> * fp_bytes;
template <class Object>
inline constexpr std::size_t element_bytes = point_bytes<Object> / 2;
template <class Object>
inline constexpr std::size_t term_bytes = point_bytes<Object> + DODECA_ETH_WORD_BYTES;
inline constexpr std::size_t pair_bytes = point_bytes<dodeca_g1> + point_bytes<dodeca_g2>;

inline dodeca_status read_elements(Call& call, std::span<Number> numbers, std::size_t place) {
    Bytes bytes = call.at(place, numbers.size() * fp_bytes);
    for (Number& x : numbers) {
        if (api::read_big_endian(bytes.first(padding_bytes)) != Number{})
            return DODECA_ERROR_PADDING;
        x = api::read_big_endian(bytes.subspan(padding_bytes, number_bytes));
        if (is_less(x, call.engine.curve->p).bits == 0) return DODECA_ERROR_RANGE;
        bytes = bytes.subspan(fp_bytes);
    }
    return DODECA_OK;
}

/// Where a point must lie.
enum class Within : std::uint8_t { field, curve, subgroup };

template <class Object>
dodeca_status read_point(Call& call, Object& point, std::size_t place, Within within) {
    api::Numbers<Object> numbers;
    const dodeca_status status = read_elements(call, numbers, place);
    if (status != DODECA_OK) return status;
    point = api::make_object<Object>(*call.engine.curve, numbers);
    if (within == Within::field || numbers == api::Numbers<Object>{}) return DODECA_OK;
    if (within == Within::subgroup) return api::admit(call.engine, point, point);
    const bool is_on_curve = api::group_of<Object>(call.engine).is_on_curve(point).bits != 0;
    return is_on_curve ? DODECA_OK : DODECA_ERROR_NOT_ON_CURVE;
}

template <class Object>
dodeca_status finish(const Call& call, const Object& point) {
    std::span<std::uint8_t> out = call.out;
    for (const Number& x : api::numbers_of(point)) {
        api::write_big_endian(out.subspan(padding_bytes, number_bytes), x);
        out = out.subspan(fp_bytes);
    }
    return DODECA_OK;
}

/// The terms and the sum may lie outside the subgroup, and leave this function only as bytes.
template <class Object>
dodeca_status add(Call& call) {
    Object a;
    Object b;
    dodeca_status status = read_point(call, a, 0, Within::curve);
    if (status == DODECA_OK) status = read_point(call, b, point_bytes<Object>, Within::curve);
    if (status != DODECA_OK) return status;
    api::group_of<Object>(call.engine).add_vartime(a, a, b);
    return finish(call, a);
}

template <class Object>
std::size_t scratch_of_msm(const Engine& engine, std::size_t terms) {
    api::Scratch measure;
    const api::Sum<Object> sum(engine, measure, terms);
    return measure.size();
}

template <class Object>
dodeca_status msm(Call& call) {
    api::Sum<Object> sum(call.engine, call.scratch, call.items);
    for (std::size_t place = 0; place < call.input.size(); place += term_bytes<Object>) {
        Object point;
        const dodeca_status status = read_point(call, point, place, Within::subgroup);
        if (status != DODECA_OK) return status;
        const Number scalar = api::read_scalar_vartime(
            *call.engine.curve, call.at(place + point_bytes<Object>, DODECA_ETH_WORD_BYTES));
        if (scalar != Number{} && !api::is_infinity_vartime(point)) sum.add(point, scalar);
    }
    return finish(call, sum.take());
}

inline dodeca_status pairing_check(Call& call) {
    const auto read = [&](std::size_t k, dodeca_g1& p, dodeca_g2& q, bool tests_q) {
        const dodeca_status status = read_point(call, p, k * pair_bytes, Within::subgroup);
        if (status != DODECA_OK) return status;
        return read_point(call, q, k * pair_bytes + point_bytes<dodeca_g1>,
                          tests_q ? Within::subgroup : Within::field);
    };
    api::PairingProduct product(call.engine);
    const dodeca_status status = api::take_encoded(call.engine, product, call.items, read);
    if (status == DODECA_OK) call.out.back() = product.is_one().bits & 1U;
    return status;
}

template <class Object>
dodeca_status map(Call& call) {
    constexpr std::size_t degree = api::numbers_in<Object> / 2;
    std::array<Number, degree> parts{};
    const dodeca_status status = read_elements(call, parts, 0);
    if (status != DODECA_OK) return status;
    Object image;
    api::map_element(call.engine, image, parts);
    return finish(call, image);
}

}  // namespace dodeca::eth
