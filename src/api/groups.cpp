// The C entry points of the groups.
#include "api/groups.hpp"

#include "api/codecs.hpp"
#include "dodeca.h"

namespace api = dodeca::api;

dodeca_status dodeca_g1_generator(const dodeca_curve* curve, dodeca_g1* out) {
    return api::generator(curve, out);
}
dodeca_status dodeca_g1_identity(const dodeca_curve* curve, dodeca_g1* out) {
    return api::identity(curve, out);
}
dodeca_status dodeca_g1_add(const dodeca_curve* curve, dodeca_g1* out, const dodeca_g1* a,
                            const dodeca_g1* b) {
    return api::combine(curve, out, a, b);
}
dodeca_status dodeca_g1_sub(const dodeca_curve* curve, dodeca_g1* out, const dodeca_g1* a,
                            const dodeca_g1* b) {
    return api::difference(curve, out, a, b);
}
dodeca_status dodeca_g1_neg(const dodeca_curve* curve, dodeca_g1* out, const dodeca_g1* a) {
    return api::invert(curve, out, a);
}
dodeca_status dodeca_g1_mul(const dodeca_curve* curve, dodeca_g1* out, const dodeca_g1* a,
                            const uint8_t* scalar, size_t length) {
    return api::repeat(curve, out, a, scalar, length);
}
dodeca_status dodeca_g1_equal(const dodeca_curve* curve, int* out, const dodeca_g1* a,
                              const dodeca_g1* b) {
    return api::equal(curve, out, a, b);
}
dodeca_status dodeca_g1_encode(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                               const dodeca_g1* a) {
    return api::encode(curve, out, capacity, a);
}
dodeca_status dodeca_g1_compress(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                 const dodeca_g1* a) {
    return api::compress(curve, out, capacity, a);
}
dodeca_status dodeca_hash_to_g1(const dodeca_curve* curve, dodeca_g1* out, const uint8_t* message,
                                size_t message_length, const uint8_t* tag, size_t tag_length) {
    return api::hash(curve, out, message, message_length, tag, tag_length);
}
dodeca_status dodeca_map_to_g1(const dodeca_curve* curve, dodeca_g1* out, const uint8_t* element,
                               size_t length) {
    return api::map(curve, out, element, length);
}
dodeca_status dodeca_g1_decode(const dodeca_curve* curve, dodeca_g1* out, const uint8_t* bytes,
                               size_t length) {
    return api::decode(curve, out, bytes, length);
}

dodeca_status dodeca_g2_generator(const dodeca_curve* curve, dodeca_g2* out) {
    return api::generator(curve, out);
}
dodeca_status dodeca_g2_identity(const dodeca_curve* curve, dodeca_g2* out) {
    return api::identity(curve, out);
}
dodeca_status dodeca_g2_add(const dodeca_curve* curve, dodeca_g2* out, const dodeca_g2* a,
                            const dodeca_g2* b) {
    return api::combine(curve, out, a, b);
}
dodeca_status dodeca_g2_sub(const dodeca_curve* curve, dodeca_g2* out, const dodeca_g2* a,
                            const dodeca_g2* b) {
    return api::difference(curve, out, a, b);
}
dodeca_status dodeca_g2_neg(const dodeca_curve* curve, dodeca_g2* out, const dodeca_g2* a) {
    return api::invert(curve, out, a);
}
dodeca_status dodeca_g2_mul(const dodeca_curve* curve, dodeca_g2* out, const dodeca_g2* a,
                            const uint8_t* scalar, size_t length) {
    return api::repeat(curve, out, a, scalar, length);
}
dodeca_status dodeca_g2_equal(const dodeca_curve* curve, int* out, const dodeca_g2* a,
                              const dodeca_g2* b) {
    return api::equal(curve, out, a, b);
}
dodeca_status dodeca_g2_encode(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                               const dodeca_g2* a) {
    return api::encode(curve, out, capacity, a);
}
dodeca_status dodeca_g2_compress(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                 const dodeca_g2* a) {
    return api::compress(curve, out, capacity, a);
}
dodeca_status dodeca_hash_to_g2(const dodeca_curve* curve, dodeca_g2* out, const uint8_t* message,
                                size_t message_length, const uint8_t* tag, size_t tag_length) {
    return api::hash(curve, out, message, message_length, tag, tag_length);
}
dodeca_status dodeca_map_to_g2(const dodeca_curve* curve, dodeca_g2* out, const uint8_t* element,
                               size_t length) {
    return api::map(curve, out, element, length);
}
dodeca_status dodeca_g2_decode(const dodeca_curve* curve, dodeca_g2* out, const uint8_t* bytes,
                               size_t length) {
    return api::decode(curve, out, bytes, length);
}

dodeca_status dodeca_gt_identity(const dodeca_curve* curve, dodeca_gt* out) {
    return api::identity(curve, out);
}
dodeca_status dodeca_gt_mul(const dodeca_curve* curve, dodeca_gt* out, const dodeca_gt* a,
                            const dodeca_gt* b) {
    return api::combine(curve, out, a, b);
}
dodeca_status dodeca_gt_div(const dodeca_curve* curve, dodeca_gt* out, const dodeca_gt* a,
                            const dodeca_gt* b) {
    return api::difference(curve, out, a, b);
}
dodeca_status dodeca_gt_inv(const dodeca_curve* curve, dodeca_gt* out, const dodeca_gt* a) {
    return api::invert(curve, out, a);
}
dodeca_status dodeca_gt_pow(const dodeca_curve* curve, dodeca_gt* out, const dodeca_gt* a,
                            const uint8_t* scalar, size_t length) {
    return api::repeat(curve, out, a, scalar, length);
}
dodeca_status dodeca_gt_equal(const dodeca_curve* curve, int* out, const dodeca_gt* a,
                              const dodeca_gt* b) {
    return api::equal(curve, out, a, b);
}
dodeca_status dodeca_gt_encode(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                               const dodeca_gt* a) {
    return api::encode(curve, out, capacity, a);
}
dodeca_status dodeca_gt_decode(const dodeca_curve* curve, dodeca_gt* out, const uint8_t* bytes,
                               size_t length) {
    return api::decode(curve, out, bytes, length);
}
dodeca_status dodeca_gt_to_mcl(const dodeca_curve* curve, dodeca_gt* out, const dodeca_gt* a) {
    return api::to_mcl(curve, out, a);
}
