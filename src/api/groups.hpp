// The functions of dodeca.h, written once for G1, G2 and GT.
#pragma once

#include <cstddef>
#include <cstdint>

#include "api/encoding.hpp"
#include "api/float_guard.hpp"
#include "api/objects.hpp"

namespace dodeca::api {

/// Checks the pointers and tags of a call, then returns `body(entry)`, run under the guard.
template <class Body, class... Inputs>
dodeca_status call(const dodeca_curve* curve, const void* out, Body body, const Inputs*... inputs) {
    if (curve == nullptr || out == nullptr) return DODECA_ERROR_NULL;
    const Entry* entry = entry_of(*curve);
    if (entry == nullptr) return DODECA_ERROR_BAD_OBJECT;
    for (const dodeca_status status : {DODECA_OK, check_tag(*entry->curve, inputs)...}) {
        if (status != DODECA_OK) return status;
    }
    const FloatGuard guard;
    return body(*entry);
}

/// The same for a `body` that writes the numbers of `out`, and cannot fail.
template <class Object, class Body, class... Inputs>
dodeca_status compute(const dodeca_curve* curve, Object* out, Body body, const Inputs*... inputs) {
    const auto tagged = [&](const Entry& entry) {
        body(entry);
        out->tag = tag_of<Object>(*entry.curve);
        return DODECA_OK;
    };
    return call(curve, out, tagged, inputs...);
}

template <class Object>
dodeca_status generator(const dodeca_curve* curve, Object* out) {
    return compute(curve, out, [&](const Entry& entry) {
        if constexpr (std::is_same_v<Object, dodeca_g1>) {
            *out = make_object<Object>(*entry.curve, entry.curve->g1);
        } else {
            *out = make_object<Object>(*entry.curve, entry.curve->g2);
        }
    });
}

template <class Object>
dodeca_status identity(const dodeca_curve* curve, Object* out) {
    return compute(curve, out, [&](const Entry& /*entry*/) {
        *out = {};
        out->limbs[0][0] = std::is_same_v<Object, dodeca_gt> ? 1 : 0;
    });
}

template <class Object>
dodeca_status combine(const dodeca_curve* curve, Object* out, const Object* a, const Object* b) {
    const auto body = [&](const Entry& entry) { group_of<Object>(entry).combine(*out, *a, *b); };
    return compute(curve, out, body, a, b);
}

template <class Object>
dodeca_status difference(const dodeca_curve* curve, Object* out, const Object* a, const Object* b) {
    const auto body = [&](const Entry& entry) {
        Object inverted;
        group_of<Object>(entry).invert(inverted, *b);
        group_of<Object>(entry).combine(*out, *a, inverted);
    };
    return compute(curve, out, body, a, b);
}

template <class Object>
dodeca_status invert(const dodeca_curve* curve, Object* out, const Object* a) {
    const auto body = [&](const Entry& entry) { group_of<Object>(entry).invert(*out, *a); };
    return compute(curve, out, body, a);
}

template <class Object>
dodeca_status repeat(const dodeca_curve* curve, Object* out, const Object* a,
                     const std::uint8_t* scalar, std::size_t length) {
    if (scalar == nullptr && length != 0) return DODECA_ERROR_NULL;
    const auto body = [&](const Entry& entry) {
        group_of<Object>(entry).repeat(*out, *a, read_scalar(*entry.curve, {scalar, length}));
    };
    return compute(curve, out, body, a);
}

/// Objects hold the least residues of affine coordinates, so equal values have equal limbs.
template <class Object>
dodeca_status equal(const dodeca_curve* curve, int* out, const Object* a, const Object* b) {
    const auto body = [&](const Entry& /*entry*/) {
        std::uint64_t differences = 0;
        for (std::size_t n = 0; n < numbers_in<Object>; ++n) {
            for (std::size_t k = 0; k < DODECA_LIMBS; ++k) {
                differences |= a->limbs[n][k] ^ b->limbs[n][k];
            }
        }
        *out = static_cast<int>(Mask::if_zero(differences).bits & 1U);
        return DODECA_OK;
    };
    return call(curve, out, body, a, b);
}

template <class Object>
dodeca_status encode(const dodeca_curve* curve, std::uint8_t* out, std::size_t capacity,
                     const Object* a) {
    const auto body = [&](const Entry& entry) {
        if (capacity < encoded_size<Object>(*entry.curve)) return DODECA_ERROR_SHORT_BUFFER;
        const Object copy = *a;  // `out` may overlap it.
        write_object(*entry.curve, out, copy);
        return DODECA_OK;
    };
    return call(curve, out, body, a);
}

/// Makes a secret condition public. The status of decoding is the only such place.
inline bool verdict(Mask mask) { return mask.bits != 0; }

template <class Object>
dodeca_status decode(const dodeca_curve* curve, Object* out, const std::uint8_t* bytes,
                     std::size_t length) {
    if (bytes == nullptr && length != 0) return DODECA_ERROR_NULL;
    return call(curve, out, [&](const Entry& entry) {
        const CurveRecord& record = *entry.curve;
        if (length != encoded_size<Object>(record)) return DODECA_ERROR_LENGTH;
        const Numbers<Object> numbers = read_numbers<Object>(record, bytes);
        Mask in_range = Mask::from_bit(1);
        for (const Number& x : numbers) in_range = in_range & is_less(x, record.p);
        if (!verdict(in_range)) return DODECA_ERROR_RANGE;

        const auto candidate = make_object<Object>(record, numbers);
        const Membership membership = group_of<Object>(entry).check(candidate);
        if (!verdict(membership.on_curve)) return DODECA_ERROR_NOT_ON_CURVE;
        if (!verdict(membership.in_subgroup)) return DODECA_ERROR_NOT_IN_SUBGROUP;
        *out = candidate;
        return DODECA_OK;
    });
}

inline dodeca_status pair(const dodeca_curve* curve, dodeca_gt* out, const dodeca_g1* p,
                          const dodeca_g2* q) {
    const auto body = [&](const Entry& entry) { entry.table->pairings(out, p, q, 1); };
    return compute(curve, out, body, p, q);
}

}  // namespace dodeca::api
