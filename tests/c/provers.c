#include "provers.h"

#include <string.h>

#define BN "alt_bn128"
#define BLS "bls12_381"
#define IN(folder, key, proof) {folder "/vk." key, folder "/proof." proof, folder "/public.bin"}

const triple triples[] = {
    {BN, 0, IN("gnark-0", "bin", "raw")},
    {BN, 0, IN("gnark-0", "raw", "bin")},
    {BN, 1, IN("gnark-1-secret", "bin", "bin")},
    {BN, 2, IN("gnark-2-public", "bin", "raw")},
    {BN, 2, IN("gnark-2-public", "raw", "bin")},
    {BN, 2, {"gnark-hashes/vk.bin", "gnark-hashes/keccak.bin", "gnark-0/public.bin"}},
    {BN, 2, {"gnark-hashes/vk.bin", "gnark-hashes/sha256.bin", "gnark-0/public.bin"}},
    {BN, 0, IN("gnark-0.10", "bin", "raw")},
    {BN, 0, IN("gnark-0.10", "raw", "bin")},
    {BN, 2, IN("gnark-0.15", "bin", "solidity")},
    {BN, 0, IN("arkworks", "bin", "raw")},
    {BN, 0, IN("arkworks", "raw", "bin")},
    {BN, 0, IN("arkworks-0.3", "raw", "raw")},
    {BLS, 0, IN("gnark-bls12-381", "bin", "raw")},
    {BLS, 2, IN("gnark-bls12-381-2-public", "raw", "bin")},
    {BLS, 0, IN("arkworks-bls12-381", "bin", "raw")},
    {BLS, 0, IN("arkworks-bls12-381", "raw", "bin")},
    {BLS, 0, IN("arkworks-0.3-bls12-381", "bin", "raw")},
    {BLS, 0, IN("arkworks-0.3-bls12-381", "raw", "bin")},
};
const size_t triple_count = sizeof triples / sizeof *triples;

bool is_built(const char* curve) { return dodeca_backend_at(curve, 0) != NULL; }

buffer load(const char* name) {
    char path[4096];
    uint8_t bytes[8192];
    CHECK((size_t)snprintf(path, sizeof path, "%s/%s", DODECA_PROVERS, name) < sizeof path);
    FILE* file = fopen(path, "rb");
    check_at(file != NULL, __FILE__, __LINE__, path);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    CHECK(size < sizeof bytes && fclose(file) == 0);
    return copy_of((buffer){bytes, size});
}

static void check_report(dodeca_status status, const dodeca_groth16_fault* fault) {
    CHECK(fault->status == status && memchr(fault->message, 0, sizeof fault->message) != NULL);
    CHECK((fault->message[0] == 0) == (status == DODECA_OK));
}

buffer plain_form(const dodeca_curve* curve, dodeca_groth16_part part, buffer bytes,
                  dodeca_groth16_fault* fault) {
    const buffer room = new_buffer(2 * bytes.size + 16);
    size_t size = 0;
    check_report(dodeca_groth16_read_vartime(curve, room.data, room.size, &size, part, bytes.data,
                                             bytes.size, DODECA_FORMAT_DODECA, fault),
                 fault);
    CHECK(fault->status == DODECA_OK || fault->status >= DODECA_ERROR_LENGTH);
    const buffer plain = copy_of((buffer){room.data, size});
    free(room.data);
    return plain;
}

dodeca_groth16_key* new_key(const dodeca_curve* curve, buffer bytes, unsigned options,
                            dodeca_groth16_fault* fault) {
    const buffer memory = new_buffer(dodeca_groth16_key_size(bytes.data, bytes.size, options));
    dodeca_groth16_key* key = (void*)memory.data;
    check_report(dodeca_groth16_key_init_vartime(curve, key, memory.size, bytes.data, bytes.size,
                                                 options, fault),
                 fault);
    if (fault->status == DODECA_OK) return key;
    dodeca_groth16_info info;
    CHECK(dodeca_groth16_key_info(key, &info) == DODECA_ERROR_BAD_OBJECT);
    free(key);
    return NULL;
}

dodeca_groth16_claim claim_of(buffer proof, buffer inputs) {
    return (dodeca_groth16_claim){proof.data, proof.size, inputs.data,
                                  inputs.size / DODECA_GROTH16_INPUT_BYTES};
}

dodeca_status verify(const dodeca_groth16_key* key, dodeca_groth16_claim claim,
                     dodeca_groth16_fault* fault) {
    const buffer scratch = new_buffer(1 + dodeca_groth16_scratch(key, 1));
    check_report(dodeca_groth16_verify(key, &claim, scratch.data + 1, scratch.size - 1, fault),
                 fault);
    free(scratch.data);
    return fault->status;
}

dodeca_status verify_many(const dodeca_groth16_key* key, dodeca_status* verdicts,
                          const dodeca_groth16_claim* claims, size_t count, const uint8_t* seed) {
    const buffer scratch = new_buffer(1 + dodeca_groth16_scratch(key, count));
    const dodeca_status status = dodeca_groth16_verify_many(key, verdicts, claims, count, seed,
                                                            scratch.data + 1, scratch.size - 1);
    free(scratch.data);
    return status;
}

typedef struct {
    dodeca_curve curve;
    dodeca_groth16_key* key;
    buffer plain[3];
} meaning;

static const meaning* meaning_of(size_t number) {
    static meaning all[sizeof triples / sizeof *triples];
    meaning* it = &all[number];
    if (it->key != NULL) return it;
    dodeca_groth16_fault fault;
    it->curve = curve_named(triples[number].curve, NULL);
    for (int part = 0; part < 3; ++part) {
        const buffer file = load(triples[number].names[part]);
        it->plain[part] = plain_form(&it->curve, part, file, &fault);
        OK(fault.status);
        free(file.data);
    }
    it->key = new_key(&it->curve, it->plain[DODECA_GROTH16_KEY], 0, &fault);
    OK(fault.status);
    return it;
}

static dodeca_status verdict_under(const meaning* it, buffer key_bytes, dodeca_status reading) {
    dodeca_groth16_fault fault;
    dodeca_groth16_key* key =
        new_key(&it->curve, key_bytes, DODECA_GROTH16_TRUST | DODECA_GROTH16_NO_TABLES, &fault);
    CHECK(fault.status == reading);
    if (key == NULL) return reading;
    verify(key, claim_of(it->plain[DODECA_GROTH16_PROOF], it->plain[DODECA_GROTH16_INPUTS]),
           &fault);
    free(key);
    return fault.status;
}

/* In a batch, it must get the same verdict, and change none of its neighbour. */
static dodeca_status verdict_on(const meaning* it, dodeca_groth16_claim claim) {
    static const uint8_t seed[DODECA_GROTH16_SEED_BYTES];
    const dodeca_groth16_claim both[] = {
        claim, claim_of(it->plain[DODECA_GROTH16_PROOF], it->plain[DODECA_GROTH16_INPUTS])};
    dodeca_groth16_fault fault;
    dodeca_status verdicts[2];
    const bool holds = verify(it->key, claim, &fault) == DODECA_OK;
    CHECK(verify_many(it->key, verdicts, both, 2, seed) ==
          (holds ? DODECA_OK : DODECA_ERROR_WRONG_PROOF));
    CHECK(verdicts[0] == fault.status && verdicts[1] == DODECA_OK);
    return fault.status;
}

dodeca_status check_in_place_of(size_t number, dodeca_groth16_part part, buffer bytes) {
    const meaning* it = meaning_of(number);
    dodeca_groth16_fault fault;
    const buffer plain = plain_form(&it->curve, part, bytes, &fault);
    const dodeca_status reading = fault.status;
    const bool is_same = reading == DODECA_OK && are_same(plain, it->plain[part]);
    if (reading == DODECA_OK && part != DODECA_GROTH16_INPUTS) {
        const buffer again = plain_form(NULL, part, plain, &fault);
        CHECK(are_same(again, plain) && strcmp(fault.curve, triples[number].curve) == 0);
        free(again.data);
    }

    dodeca_status verdict = reading;
    if (part == DODECA_GROTH16_KEY) {
        verdict = verdict_under(it, bytes, reading);
    } else if (part == DODECA_GROTH16_PROOF) {
        verdict = verdict_on(it, claim_of(bytes, it->plain[DODECA_GROTH16_INPUTS]));
        CHECK(reading == DODECA_OK ||
              (verdict != DODECA_OK && verdict != DODECA_ERROR_WRONG_PROOF));
    } else if (reading == DODECA_OK) {
        verdict = verdict_on(it, claim_of(it->plain[DODECA_GROTH16_PROOF], plain));
    }
    /* A key may change what this proof does not depend on, such as the sign of both G and
     * GSigmaNeg. A proof may hold inputs of its own, which differ. */
    if (is_same) CHECK(verdict == DODECA_OK || verdict == DODECA_ERROR_INCONSISTENT);
    if (!is_same) CHECK(verdict != DODECA_OK || part == DODECA_GROTH16_KEY);
    free(plain.data);
    return verdict;
}
