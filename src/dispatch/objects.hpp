// The public structs: their tags, and the numbers in them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "dispatch/choice.hpp"

namespace dodeca::api {

/// How many elements of Fp an object holds: 2, 4 or 12.
template <class Object>
inline constexpr std::size_t numbers_in = std::extent_v<decltype(Object::limbs)>;

template <class Object>
using Numbers = std::array<Number, numbers_in<Object>>;

/// A tag is a fixed pattern and the kind of object in its high half, and the curve in its low half.
template <class Object>
constexpr std::uint64_t tag_of(const CurveRecord& curve) {
    return (std::uint64_t{0xd0de0000} + sizeof(Object)) << 32U | curve.id;
}

template <class Object>
dodeca_status check_tag(const CurveRecord& curve, const Object* object) {
    if (object == nullptr) return DODECA_ERROR_NULL;
    const std::uint64_t difference = object->tag ^ tag_of<Object>(curve);
    if (difference >> 32U != 0) return DODECA_ERROR_BAD_OBJECT;
    return difference == 0 ? DODECA_OK : DODECA_ERROR_MIXED_CURVES;
}

template <class Object>
Object make_object(const CurveRecord& curve, const Numbers<Object>& numbers) {
    Object object{tag_of<Object>(curve), {}};
    for (std::size_t k = 0; k < numbers.size(); ++k) std::ranges::copy(numbers[k], object.limbs[k]);
    return object;
}

template <class Object>
Object make_identity(const CurveRecord& curve) {
    return {tag_of<Object>(curve), {{std::is_same_v<Object, dodeca_gt> ? 1 : 0}}};
}

template <class Object>
Numbers<Object> numbers_of(const Object& object) {
    Numbers<Object> numbers;
    for (std::size_t k = 0; k < numbers.size(); ++k) numbers[k] = std::to_array(object.limbs[k]);
    return numbers;
}

template <class Object>
bool is_infinity_vartime(const Object& point) {
    return numbers_of(point) == Numbers<Object>{};
}

template <class Object>
Object generator_of(const CurveRecord& curve) {
    if constexpr (std::is_same_v<Object, dodeca_g1>) {
        return make_object<Object>(curve, curve.g1);
    } else {
        return make_object<Object>(curve, curve.g2);
    }
}

template <class Object>
const auto& group_of(const Engine& engine) {
    if constexpr (std::is_same_v<Object, dodeca_g1>) {
        return engine.integers->points->g1;
    } else if constexpr (std::is_same_v<Object, dodeca_g2>) {
        return engine.integers->points->g2;
    } else {
        return engine.main->table->gt;
    }
}

template <class Object>
Object minus_generator(const Engine& engine) {
    auto point = generator_of<Object>(*engine.curve);
    group_of<Object>(engine).invert(point, point);
    return point;
}

template <class Object>
const GroupEngine<Object>& long_work_of(const Engine& engine) {
    if constexpr (std::is_same_v<Object, dodeca_g1>) {
        return engine.g1;
    } else {
        return engine.g2;
    }
}

template <class Object>
void repeat_in(const Engine& engine, Object& out, const Object& a, const Number& below_r) {
    if constexpr (std::is_same_v<Object, dodeca_gt>) {
        engine.main->table->gt_powers.repeat(out, a, below_r);
    } else {
        long_work_of<Object>(engine).chains->powers.repeat(out, a, below_r);
    }
}

template <class Object>
Membership membership_of(const Engine& engine, const Object& a) {
    if constexpr (std::is_same_v<Object, dodeca_gt>) {
        return engine.main->table->gt_powers.check(a);
    } else {
        return long_work_of<Object>(engine).checks->powers.check(a);
    }
}

}  // namespace dodeca::api
