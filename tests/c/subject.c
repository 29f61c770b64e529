#include "subject.h"

#include <string.h>

enum { pattern = 0xa5 };

buffer new_buffer(size_t size) {
    if (size == 0) return (buffer){NULL, 0};
    const buffer b = {malloc(size), size};
    CHECK(b.data != NULL);
    memset(b.data, pattern, size);
    return b;
}

buffer copy_of(buffer b) {
    const buffer copy = new_buffer(b.size);
    if (b.size > 0) memcpy(copy.data, b.data, b.size);
    return copy;
}

bool is_untouched(buffer b) {
    return b.size == 0 || (b.data[0] == pattern && memcmp(b.data, b.data + 1, b.size - 1) == 0);
}

bool are_same(buffer a, buffer b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

dodeca_curve curve_named(const char* name, const char* backend) {
    dodeca_curve curve;
    OK(dodeca_curve_init(&curve, name, backend));
    return curve;
}

/* The high half of a linear congruential generator. */
uint64_t next_random(uint64_t* state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return *state >> 32U;
}

static void derive_from_scalar(const subject* s, const buffer* x) {
    const dodeca_curve* c = &s->curve;
    dodeca_g1* p = (void*)x[g1].data;
    dodeca_g2* q = (void*)x[g2].data;
    dodeca_gt* e = (void*)x[gt].data;
    OK(dodeca_scalar_reduce(c, (void*)x[modulo_r].data, x[scalar].data, x[scalar].size));
    OK(dodeca_scalar_encode(c, x[below_r].data, x[below_r].size, (void*)x[modulo_r].data));
    OK(dodeca_g1_generator(c, p));
    OK(dodeca_g2_generator(c, q));
    OK(dodeca_g1_mul(c, p, p, x[scalar].data, x[scalar].size));
    OK(dodeca_g2_mul(c, q, q, x[scalar].data, x[scalar].size));
    OK(dodeca_pair(c, e, p, q));
    OK(dodeca_g2_prepare(c, (void*)x[prepared].data, q));
    OK(dodeca_g1_encode(c, x[g1_bytes].data, x[g1_bytes].size, p));
    OK(dodeca_g2_encode(c, x[g2_bytes].data, x[g2_bytes].size, q));
    OK(dodeca_gt_encode(c, x[gt_bytes].data, x[gt_bytes].size, e));
    OK(dodeca_g1_compress(c, x[g1_compressed].data, x[g1_compressed].size, p));
    OK(dodeca_g2_compress(c, x[g2_compressed].data, x[g2_compressed].size, q));
    OK(dodeca_g1_compress_as(c, x[g1_foreign].data, x[g1_foreign].size, p, s->foreign));
    OK(dodeca_g2_compress_as(c, x[g2_foreign].data, x[g2_foreign].size, q, s->foreign));
    memcpy(x[g1_element].data, x[g1_bytes].data, x[g1_element].size);
    memcpy(x[g2_element].data, x[g2_bytes].data, x[g2_element].size);
}

/* Fills `out` with a, b, a, b and so on. */
static void alternate(buffer out, buffer a, buffer b) {
    for (size_t at = 0; at < out.size; at += a.size + b.size) {
        memcpy(out.data + at, a.data, a.size);
        memcpy(out.data + at + a.size, b.data, b.size);
    }
}

subject new_subject(dodeca_curve curve, uint64_t seed) {
    subject s = {.curve = curve};
    OK(dodeca_curve_info(&curve, &s.info));
    const bool has_room = strcmp(s.info.curve, "bn256") != 0;
    s.foreign = has_room ? DODECA_FORMAT_ARKWORKS : DODECA_FORMAT_DODECA;
    if (strcmp(s.info.curve, "bls12_381") == 0) s.foreign = DODECA_FORMAT_ZCASH;
    const size_t sizes[kinds] = {
        [g1] = sizeof(dodeca_g1),
        [g2] = sizeof(dodeca_g2),
        [gt] = sizeof(dodeca_gt),
        [modulo_r] = sizeof(dodeca_scalar),
        [prepared] = sizeof(dodeca_g2_prepared),
        [scalar] = s.info.order_bytes + 2, /* So that it must be reduced. */
        [text] = 300,                      /* As a tag, it must be hashed. */
        [encoded_pairs] = many * (s.info.g1_bytes + s.info.g2_bytes),
        [eth_points] = 2 * s.info.g1_bytes,
        [eth_pairs] = many * (s.info.g1_bytes + s.info.g2_bytes),
        [g1_bytes] = s.info.g1_bytes,
        [g2_bytes] = s.info.g2_bytes,
        [gt_bytes] = s.info.gt_bytes,
        [g1_compressed] = s.info.g1_compressed_bytes,
        [g2_compressed] = s.info.g2_compressed_bytes,
        [g1_foreign] = s.info.g1_compressed_bytes - has_room,
        [g2_foreign] = s.info.g2_compressed_bytes - has_room,
        [g1_signed] = s.info.g1_compressed_bytes - (s.foreign == DODECA_FORMAT_ZCASH),
        [g2_signed] = s.info.g2_compressed_bytes - (s.foreign == DODECA_FORMAT_ZCASH),
        [g1_element] = s.info.g1_bytes / 2,
        [g2_element] = s.info.g2_bytes / 2,
        [below_r] = s.info.order_bytes,
        [eth_word] = DODECA_ETH_WORD_BYTES,
        [verdict] = sizeof(int),
        [g1_table] = many * sizeof(dodeca_g1),
        [g2_table] = longest * sizeof(dodeca_g2),
        [few_values] = few * sizeof(dodeca_gt),
        [many_values] = many * sizeof(dodeca_gt),
    };
    uint64_t state = seed;
    for (int n = 0; n < 2; ++n) {
        buffer* x = s.samples[n];
        for (kind k = nothing; k < kinds; ++k) x[k] = new_buffer(sizes[k]);
        for (kind k = scalar; k <= text; ++k) {
            for (size_t i = 0; i < x[k].size; ++i) x[k].data[i] = seed ? next_random(&state) : 0;
        }
        derive_from_scalar(&s, x);
        alternate(x[eth_points], x[g1_bytes], s.samples[0][g1_bytes]);
        alternate(x[encoded_pairs], x[g1_bytes], x[g2_bytes]);
        alternate(x[eth_pairs], x[g1_bytes], x[g2_bytes]);
    }
    return s;
}

void free_subject(subject* s) {
    for (int n = 0; n < 2; ++n) {
        for (kind k = nothing; k < kinds; ++k) free(s->samples[n][k].data);
    }
}
