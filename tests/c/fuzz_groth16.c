/* libFuzzer's target for the readers of Groth16. An input is the number of a triple, that of a
 * part, and the bytes to put in the place of that part. With DODECA_SEEDS set to a folder, the
 * program first writes the real files there in this form. */
#include <string.h>

#include "provers.h"

static long valid, wrong, malformed;

static void print_counts(void) {
    printf("%ld valid, %ld wrong, %ld malformed\n", valid, wrong, malformed);
}

static void write_seed(const char* folder, size_t number, int part, const char* form,
                       buffer bytes) {
    char path[4096];
    CHECK((size_t)snprintf(path, sizeof path, "%s/%zu-%d.%s", folder, number, part, form) <
          sizeof path);
    FILE* file = fopen(path, "wb");
    CHECK(file != NULL);
    CHECK(fputc((int)number, file) != EOF && fputc(part, file) != EOF);
    CHECK(fwrite(bytes.data, 1, bytes.size, file) == bytes.size && fclose(file) == 0);
    free(bytes.data);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer sets the types. */
int LLVMFuzzerInitialize(int* argc, char*** argv) {
    (void)argc, (void)argv;
    const char* folder = getenv("DODECA_SEEDS");
    for (size_t k = 0; folder != NULL && k < triple_count; ++k) {
        for (int part = 0; is_built(triples[k].curve) && part < 3; ++part) {
            dodeca_groth16_fault fault;
            const buffer file = load(triples[k].names[part]);
            write_seed(folder, k, part, "plain", plain_form(NULL, part, file, &fault));
            write_seed(folder, k, part, "file", file);
        }
    }
    return atexit(print_counts);
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    if (size < 2 || !is_built(triples[data[0] % triple_count].curve)) return 0;
    const buffer bytes = copy_of((buffer){(uint8_t*)data + 2, size - 2});
    const dodeca_status verdict = check_in_place_of(data[0] % triple_count, data[1] % 3, bytes);
    valid += verdict == DODECA_OK;
    wrong += verdict == DODECA_ERROR_WRONG_PROOF;
    malformed += verdict != DODECA_OK && verdict != DODECA_ERROR_WRONG_PROOF;
    free(bytes.data);
    return 0;
}
