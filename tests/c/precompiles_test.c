/* What Python cannot reach of Ethereum's precompiles by address. */
#include <string.h>

#include "subject.h"

enum { untouched = 7777 };

static dodeca_eth eth;
static uint8_t input[2 * 384];
static size_t written, offset;

static dodeca_status call(unsigned address, size_t length, buffer out, buffer scratch) {
    written = offset = untouched;
    const dodeca_status status =
        dodeca_eth_precompile_vartime(&eth, out.data, out.size, &written, address, input, length,
                                      scratch.data, scratch.size, &offset);
    CHECK((written != untouched) == (status == DODECA_OK));
    CHECK((offset != untouched) == (status >= DODECA_ERROR_LENGTH));
    return status;
}

/* Zeros are infinity, and an element too. The buffers have exactly the sizes that are needed. */
static void test_sizes(unsigned address, size_t length, size_t output_bytes) {
    const size_t size = dodeca_eth_precompile_scratch(&eth, address, length);
    const buffer memory = new_buffer(size + 1);
    const buffer scratch = {memory.data + 1, size};
    const buffer out = new_buffer(output_bytes);
    CHECK((size > 0) == (address == 0x0c || address == 0x0e));
    CHECK(call(address, length, (buffer){out.data, out.size - 1}, scratch) ==
          DODECA_ERROR_SHORT_BUFFER);
    CHECK(call(address, length, (buffer){NULL, out.size}, scratch) == DODECA_ERROR_NULL);
    CHECK(call(address, length, out, (buffer){NULL, 1}) == DODECA_ERROR_NULL);
    CHECK(size == 0 || call(address, length, out, (buffer){scratch.data, size - 1}) ==
                           DODECA_ERROR_SHORT_BUFFER);
    CHECK(address < 0x0a || call(address, 0, out, scratch) == DODECA_ERROR_LENGTH);
    CHECK(address < 8 || call(address, length - 1, out, scratch) == DODECA_ERROR_LENGTH);
    CHECK(is_untouched(out));
    OK(call(address, length, out, scratch));
    CHECK(written == output_bytes);

    OK(call(address, length, (buffer){input, sizeof input}, scratch));
    CHECK(memcmp(input, out.data, out.size) == 0);
    memset(input, 0, sizeof input);
    free(out.data);
    free(memory.data);
}

static void test_offset(unsigned address, size_t length, size_t byte, dodeca_status status,
                        size_t expected) {
    const buffer out = new_buffer(DODECA_ETH_MAX_OUTPUT_BYTES);
    const buffer scratch = new_buffer(dodeca_eth_precompile_scratch(&eth, address, length));
    input[byte] = 0xff;
    CHECK(call(address, length, out, scratch) == status && offset == expected && is_untouched(out));
    input[byte] = 0;
    free(scratch.data);
    free(out.data);
}

static void test_choices(void) {
    uint8_t bytes[DODECA_ETH_MAX_OUTPUT_BYTES] = {0};
    const buffer out = {bytes, sizeof bytes};
    const buffer none = {NULL, 0};
    CHECK(call(6, 0, out, none) == DODECA_ERROR_BAD_OBJECT);
    CHECK(dodeca_eth_verify_kzg_proof(&eth, input, input, input, input) == DODECA_ERROR_BAD_OBJECT);
    CHECK(dodeca_eth_verify_kzg_proof(&eth, input, NULL, input, input) == DODECA_ERROR_NULL);
    CHECK(dodeca_eth_precompile_scratch(&eth, 0x0c, 160) == 0);
    CHECK(dodeca_eth_init(NULL, NULL) == DODECA_ERROR_NULL);
    CHECK(dodeca_eth_init(&eth, "abacus") == DODECA_ERROR_UNKNOWN_BACKEND && eth.tag == 0);
    if (dodeca_eth_init(&eth, "float-portable") == DODECA_OK) { /* It lacks bls12_381. */
        OK(call(6, 0, out, none));
        CHECK(call(0x10, 64, out, none) == DODECA_ERROR_UNSUPPORTED_CURVE);
    }
    OK(dodeca_eth_init(&eth, NULL));
    const unsigned strangers[] = {0, 5, 9, 0x12, 0x106, ~0U};
    for (size_t k = 0; k < sizeof strangers / sizeof *strangers; ++k)
        CHECK(call(strangers[k], 0, out, none) == DODECA_ERROR_UNKNOWN_ADDRESS);
}

int main(void) {
    test_choices();
    test_sizes(6, 128, 64);
    test_sizes(7, 96, 64);
    test_sizes(8, 192, 32);
    test_sizes(0x0b, 256, 128);
    test_sizes(0x0c, 320, 128);
    test_sizes(0x0d, 512, 256);
    test_sizes(0x0e, 576, 256);
    test_sizes(0x0f, 768, 32);
    test_sizes(0x10, 64, 128);
    test_sizes(0x11, 128, 256);
    test_offset(0x0a, 192, 0, DODECA_ERROR_VERSIONED_HASH, 0);
    test_offset(0x0b, 256, 207, DODECA_ERROR_PADDING, 128);
    test_offset(0x0c, 320, 176, DODECA_ERROR_RANGE, 160);
    test_offset(0x0d, 512, 511, DODECA_ERROR_NOT_ON_CURVE, 256);
    test_offset(0x0f, 768, 511, DODECA_ERROR_NOT_ON_CURVE, 384);
    test_offset(0x0f, 768, 383, DODECA_ERROR_NOT_ON_CURVE, 128);
    test_offset(0x11, 128, 64, DODECA_ERROR_PADDING, 0);
    return EXIT_SUCCESS;
}
