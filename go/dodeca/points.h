/* cgo cannot take a C function as a value. So that G1 and G2 can share their Go code, each function
 * here calls that of dodeca.h for the group that `twist` names. */
#include <stdbool.h>

#include "dodeca.h"

#define HEAD bool twist, const dodeca_curve *c
#define EITHER(name, ...) \
    (twist ? dodeca_g2_##name(c, __VA_ARGS__) : dodeca_g1_##name(c, __VA_ARGS__))

static inline dodeca_status point_generator(HEAD, void* out) { return EITHER(generator, out); }
static inline dodeca_status point_identity(HEAD, void* out) { return EITHER(identity, out); }
static inline dodeca_status point_add(HEAD, void* out, const void* a, const void* b) {
    return EITHER(add, out, a, b);
}
static inline dodeca_status point_sub(HEAD, void* out, const void* a, const void* b) {
    return EITHER(sub, out, a, b);
}
static inline dodeca_status point_neg(HEAD, void* out, const void* a) {
    return EITHER(neg, out, a);
}
static inline dodeca_status point_mul(HEAD, void* out, const void* a, const uint8_t* scalar,
                                      size_t length) {
    return EITHER(mul, out, a, scalar, length);
}
static inline dodeca_status point_equal(HEAD, int* out, const void* a, const void* b) {
    return EITHER(equal, out, a, b);
}
static inline dodeca_status point_encode(HEAD, uint8_t* out, size_t capacity, const void* a,
                                         dodeca_format format) {
    return EITHER(encode_as, out, capacity, a, format);
}
static inline dodeca_status point_compress(HEAD, uint8_t* out, size_t capacity, const void* a,
                                           dodeca_format format) {
    return EITHER(compress_as, out, capacity, a, format);
}
static inline dodeca_status point_decode(HEAD, void* out, const uint8_t* bytes, size_t length,
                                         dodeca_format format) {
    return EITHER(decode_as, out, bytes, length, format);
}
static inline dodeca_status point_hash(HEAD, void* out, const dodeca_message* message,
                                       const uint8_t* tag, size_t length) {
    return twist ? dodeca_message_to_g2(c, out, message, tag, length)
                 : dodeca_message_to_g1(c, out, message, tag, length);
}
static inline dodeca_status point_map(HEAD, void* out, const uint8_t* element, size_t length) {
    return twist ? dodeca_map_to_g2(c, out, element, length)
                 : dodeca_map_to_g1(c, out, element, length);
}
static inline dodeca_status point_sum(HEAD, void* out, const void* points, size_t count) {
    return EITHER(sum, out, points, count);
}
static inline dodeca_status point_multi_mul(HEAD, void* out, const void* points, size_t count,
                                            const uint8_t* scalars, size_t length) {
    return EITHER(multi_mul, out, points, count, scalars, length);
}
static inline size_t point_multi_mul_vartime_scratch(HEAD, size_t count, int threads) {
    return EITHER(multi_mul_vartime_scratch, count, threads);
}
static inline dodeca_status point_multi_mul_vartime(HEAD, void* out, const void* points,
                                                    size_t count, const uint8_t* scalars,
                                                    size_t length, int threads, uint8_t* scratch,
                                                    size_t capacity) {
    return EITHER(multi_mul_vartime, out, points, count, scalars, length, threads, scratch,
                  capacity);
}
static inline size_t point_multiples_scratch(HEAD, size_t count) {
    return EITHER(multiples_scratch, count);
}
static inline dodeca_status point_multiples(HEAD, void* out, const void* a, size_t count,
                                            const uint8_t* scalars, size_t length, uint8_t* scratch,
                                            size_t capacity) {
    return EITHER(multiples, out, a, count, scalars, length, scratch, capacity);
}
