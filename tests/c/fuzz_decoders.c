/* The target for libFuzzer. An input is a byte for the curve, one for the backend, one for the
 * function, and then its data. The functions are the decoders of G1, G2 and GT; then on alt_bn128
 * Ethereum's three contracts, and on bls12_381 the decoders of G1 and G2 in Zcash's format.
 * What is refused must leave the output alone. */
#include <string.h>

#include "subject.h"

enum { header = 3, most_curves = 16, most_backends = 16 };

static dodeca_curve handles[most_curves][most_backends];
static size_t curves, backends[most_curves];
static size_t accepted, refused;

static void report(void) { printf("%zu accepted, %zu refused\n", accepted, refused); }

int LLVMFuzzerInitialize(int* argc, char*** argv) { /* NOLINT(readability-non-const-parameter) */
    (void)argc, (void)argv;
    for (; dodeca_curve_at(curves); ++curves) {
        const char* name = dodeca_curve_at(curves);
        for (size_t b = 0; dodeca_backend_at(name, b); ++b) {
            CHECK(curves < most_curves && b < most_backends);
            handles[curves][backends[curves]++] = curve_named(name, dodeca_backend_at(name, b));
        }
    }
    return atexit(report);
}

typedef union {
    dodeca_g1 g1;
    dodeca_g2 g2;
    dodeca_gt gt;
} object;

static dodeca_status decode(const dodeca_curve* c, kind group, object* out, const uint8_t* bytes,
                            size_t length) {
    if (group == g1) return dodeca_g1_decode(c, &out->g1, bytes, length);
    if (group == g2) return dodeca_g2_decode(c, &out->g2, bytes, length);
    return dodeca_gt_decode(c, &out->gt, bytes, length);
}

/* In the form that has exactly the length of `out`. */
static dodeca_status encode(const dodeca_curve* c, kind group, buffer out, const object* a) {
    dodeca_info info;
    OK(dodeca_curve_info(c, &info));
    if (group == g1) {
        if (out.size == info.g1_bytes) return dodeca_g1_encode(c, out.data, out.size, &a->g1);
        CHECK(out.size == info.g1_compressed_bytes);
        return dodeca_g1_compress(c, out.data, out.size, &a->g1);
    }
    if (group == g2) {
        if (out.size == info.g2_bytes) return dodeca_g2_encode(c, out.data, out.size, &a->g2);
        CHECK(out.size == info.g2_compressed_bytes);
        return dodeca_g2_compress(c, out.data, out.size, &a->g2);
    }
    CHECK(out.size == info.gt_bytes);
    return dodeca_gt_encode(c, out.data, out.size, &a->gt);
}

/* What is accepted must encode back to the same bytes. */
static dodeca_status try_decoder(const dodeca_curve* c, kind group, buffer out,
                                 const uint8_t* bytes, size_t length) {
    const dodeca_status status = decode(c, group, (void*)out.data, bytes, length);
    if (status != DODECA_OK) return status;
    const buffer again = new_buffer(length);
    OK(encode(c, group, again, (void*)out.data));
    CHECK(memcmp(again.data, bytes, length) == 0);
    free(again.data);
    return status;
}

static dodeca_status try_zcash(const dodeca_curve* c, kind group, buffer out, const uint8_t* bytes,
                               size_t length) {
    const dodeca_format zcash = DODECA_FORMAT_ZCASH;
    object* a = (void*)out.data;
    const dodeca_status status = group == g1 ? dodeca_g1_decode_as(c, &a->g1, bytes, length, zcash)
                                             : dodeca_g2_decode_as(c, &a->g2, bytes, length, zcash);
    if (status != DODECA_OK) return status;
    const bool is_compressed = bytes[0] >= 0x80;
    const buffer again = new_buffer(length);
    if (group == g1) {
        OK((is_compressed ? dodeca_g1_compress_as : dodeca_g1_encode_as)(c, again.data, length,
                                                                         &a->g1, zcash));
    } else {
        OK((is_compressed ? dodeca_g2_compress_as : dodeca_g2_encode_as)(c, again.data, length,
                                                                         &a->g2, zcash));
    }
    CHECK(memcmp(again.data, bytes, length) == 0);
    free(again.data);
    return status;
}

/* What is accepted must give a point, or 0 or 1. */
static dodeca_status try_contract(const dodeca_curve* c, int number, buffer out,
                                  const uint8_t* input, size_t length) {
    if (number == 2) {
        const uint8_t zeros[DODECA_ETH_WORD_BYTES - 1] = {0};
        const dodeca_status status = dodeca_eth_ecpairing(c, out.data, out.size, input, length);
        CHECK(status != DODECA_OK ||
              (memcmp(out.data, zeros, sizeof zeros) == 0 && out.data[sizeof zeros] <= 1));
        return status;
    }
    const dodeca_status status =
        (number == 0 ? dodeca_eth_ecadd : dodeca_eth_ecmul)(c, out.data, out.size, input, length);
    dodeca_g1 point;
    if (status == DODECA_OK) OK(dodeca_g1_decode(c, &point, out.data, DODECA_ETH_POINT_BYTES));
    return status;
}

static dodeca_status try_function(const char* name, const dodeca_curve* c, int number, buffer out,
                                  const uint8_t* input, size_t length) {
    const bool has_contracts = strcmp(name, "alt_bn128") == 0;
    const int without_contracts = strcmp(name, "bls12_381") == 0 ? 5 : 3;
    const int function = number % (has_contracts ? 6 : without_contracts);
    if (function < 3) return try_decoder(c, g1 + function, out, input, length);
    if (has_contracts) return try_contract(c, function - 3, out, input, length);
    return try_zcash(c, g1 + function - 3, out, input, length);
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    if (size < header) return 0;
    const size_t number = data[0] % curves;
    const dodeca_curve* c = &handles[number][data[1] % backends[number]];
    const buffer out = new_buffer(sizeof(object));
    const dodeca_status status =
        try_function(dodeca_curve_at(number), c, data[2], out, data + header, size - header);
    CHECK(status == DODECA_OK || (status >= DODECA_ERROR_LENGTH && is_untouched(out)));
    ++*(status == DODECA_OK ? &accepted : &refused);
    free(out.data);
    return 0;
}
