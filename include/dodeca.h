/* dodeca: optimal ate pairings on BLS12-381 and on Barreto-Naehrig (BN) curves.
 *
 * This header is the reference manual of the C interface. These rules hold for every function.
 *
 * Memory.   The caller owns everything. Nothing is allocated. 128 KiB of stack is enough, or
 *           256 KiB for a backend on twelve digits (float-*).
 * State.    There is no set-up. Any number of threads may share any objects that none of them
 *           writes.
 * Failure.  A function that returns anything but DODECA_OK has written nothing. Those that can
 *           describe a fault say what they write.
 * Aliasing. An output may be the same object as any input.
 * Timing.   No branch or address depends on a point, a scalar or a value in GT. Decoding and
 *           comparison reveal their verdict, and lengths are public. The exceptions have
 *           `vartime` or `verify` in their names, and are for public data alone.
 * Floating point.
 *           The caller's rounding mode, exception masks and flags have no effect on results, and
 *           are the same after a call as before it.
 * Objects.  A dodeca_g1, dodeca_g2 or dodeca_gt that this library wrote is a valid member of its
 *           group. It may be copied by assignment and used with any backend of its curve. Its
 *           fields are private: to store or send one, encode it.
 *
 * Every function that returns a status may return
 *   DODECA_ERROR_NULL          for a null pointer (an input of length 0 may be null),
 *   DODECA_ERROR_BAD_OBJECT    for a struct that was never set or belongs to another group,
 *   DODECA_ERROR_MIXED_CURVES  for an object of another curve than `curve`.
 *
 * Encodings. A field element is big-endian, in as many bytes as p needs, and below p.
 *   Fp2     the imaginary part, then the real part
 *   G1, G2  x, then y; infinity is all zeros
 *           compressed: the byte 2 + sgn0(y) of RFC 9380, then x; infinity is all zeros
 *   GT      the coefficients in Fp2 of w^5, w^3, w, w^4, w^2 and 1, where w^6 = xi
 */
#ifndef DODECA_H
#define DODECA_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define DODECA_API __attribute__((visibility("default")))
#else
#define DODECA_API
#endif

/* In C an enum holds any int, and an unknown one gets an error. C++ has to be told so. */
#ifdef __cplusplus
#define DODECA_ANY_INT : int
#else
#define DODECA_ANY_INT
#endif

/* ---- Version --------------------------------------------------------------------------------- */

/* That of this header, and that of the library which is linked. A program that was built against
 * one version works with every later one. */
#define DODECA_VERSION "0.2.0"
DODECA_API const char* dodeca_version(void);

/* ---- Status ---------------------------------------------------------------------------------- */

typedef enum dodeca_status DODECA_ANY_INT {
    DODECA_OK = 0,

    /* Faults of the call. */
    DODECA_ERROR_NULL = 1,
    DODECA_ERROR_BAD_OBJECT = 2,
    DODECA_ERROR_MIXED_CURVES = 3,
    DODECA_ERROR_SHORT_BUFFER = 4,
    DODECA_ERROR_UNKNOWN_CURVE = 5,
    DODECA_ERROR_AMBIGUOUS_CURVE = 6,
    DODECA_ERROR_UNKNOWN_BACKEND = 7,
    DODECA_ERROR_BACKEND_UNAVAILABLE = 8,
    DODECA_ERROR_EMPTY_TAG = 9,
    DODECA_ERROR_THREADS = 10,
    DODECA_ERROR_UNKNOWN_FORMAT = 11,
    DODECA_ERROR_NO_ROOM_FOR_FLAGS = 12,
    DODECA_ERROR_UNKNOWN_HASH = 13,
    DODECA_ERROR_NO_RANDOMNESS = 14,
    DODECA_ERROR_UNSUPPORTED_CURVE = 15,
    DODECA_ERROR_UNKNOWN_OPTION = 16,
    DODECA_ERROR_UNKNOWN_ADDRESS = 17,
    DODECA_ERROR_UNKNOWN_SCHEME = 18,
    DODECA_ERROR_OTHER_SCHEME = 19,

    /* Faults of encoded data. */
    DODECA_ERROR_LENGTH = 32,
    DODECA_ERROR_RANGE = 33,
    DODECA_ERROR_NOT_ON_CURVE = 34,
    DODECA_ERROR_NOT_IN_SUBGROUP = 35,
    DODECA_ERROR_PREFIX = 36,
    DODECA_ERROR_FLAGS = 37,
    DODECA_ERROR_SCALAR_RANGE = 38,
    DODECA_ERROR_PADDING = 39,

    /* Faults of a key, a proof, a signature or their inputs. */
    DODECA_ERROR_WRONG_PROOF = 64,
    DODECA_ERROR_UNRECOGNIZED = 65,
    DODECA_ERROR_OTHER_CURVE = 66,
    DODECA_ERROR_OTHER_PART = 67,
    DODECA_ERROR_FOREIGN = 68,
    DODECA_ERROR_LIMIT = 69,
    DODECA_ERROR_INFINITY = 70,
    DODECA_ERROR_INCONSISTENT = 71,
    DODECA_ERROR_FORGEABLE_KEY = 72,
    DODECA_ERROR_INPUT_COUNT = 73,
    DODECA_ERROR_COMMITMENT_COUNT = 74,
    DODECA_ERROR_VERSIONED_HASH = 75,
    DODECA_ERROR_WRONG_SIGNATURE = 76,
    DODECA_ERROR_REPEATED_MESSAGE = 77,
    DODECA_ERROR_EMPTY_LIST = 78,
    DODECA_ERROR_ZERO_SECRET = 79,
    DODECA_ERROR_SHORT_SEED = 80
} dodeca_status;

/* A static phrase that names the cause. Never null. */
DODECA_API const char* dodeca_status_message(dodeca_status status);

/* ---- Curves and backends --------------------------------------------------------------------- */

/* A curve, and the backend that computes on it. It holds for this machine and this build only. */
typedef struct dodeca_curve {
    uint32_t opaque[4];
} dodeca_curve;

/* The name of curve number `index`, or null past the last. */
DODECA_API const char* dodeca_curve_at(size_t index);

/* The name of backend number `index` among those that run here for the named curve. The
 * first is the default for pairings. Null past the last, and for an unknown curve. All backends
 * give the same results. */
DODECA_API const char* dodeca_backend_at(const char* curve_name, size_t index);

/* Chooses a curve and a backend. A null `backend_name` takes, for each operation, the fastest that
 * runs here. A named backend computes the pairings and GT, and what it can of the work on points;
 * the fastest integer backend does the rest. "bn128" is another name for alt_bn128, and
 * "bls12-381" for bls12_381.
 * This asks the CPU what it can do, which is slow under a hypervisor, so keep the result.
 *   DODECA_ERROR_UNKNOWN_CURVE
 *   DODECA_ERROR_AMBIGUOUS_CURVE      for "bn254", which libraries use for two curves
 *   DODECA_ERROR_UNKNOWN_BACKEND
 *   DODECA_ERROR_BACKEND_UNAVAILABLE  this CPU, system or build cannot run it on this curve */
DODECA_API dodeca_status dodeca_curve_init(dodeca_curve* out, const char* curve_name,
                                           const char* backend_name);

#define DODECA_MAX_FIELD_BYTES 80
#define DODECA_MAX_G1_BYTES (2 * DODECA_MAX_FIELD_BYTES)
#define DODECA_MAX_G2_BYTES (4 * DODECA_MAX_FIELD_BYTES)
#define DODECA_MAX_GT_BYTES (12 * DODECA_MAX_FIELD_BYTES)

/* Facts about a dodeca_curve. The strings are static. */
typedef struct dodeca_info {
    const char* curve;
    const char* backend;
    size_t g1_bytes, g2_bytes, gt_bytes; /* the lengths of encodings */
    size_t g1_compressed_bytes, g2_compressed_bytes;
    size_t order_bytes;
    uint8_t order[DODECA_MAX_FIELD_BYTES]; /* the prime order r of the groups, big-endian */
} dodeca_info;

DODECA_API dodeca_status dodeca_curve_info(const dodeca_curve* curve, dodeca_info* out);

/* Writes the field's modulus p as a big-endian integer, in half of dodeca_info's `g1_bytes`.
 *   DODECA_ERROR_SHORT_BUFFER */
DODECA_API dodeca_status dodeca_field_modulus(const dodeca_curve* curve, uint8_t* out,
                                              size_t capacity);

/* ---- Groups ----------------------------------------------------------------------------------
 *
 * G1, G2 and GT have the same functions. The points are written additively, GT multiplicatively.
 *
 * generator  The curve's standard generator. That of GT is the pairing of the other two.
 * identity   Infinity, or 1.
 * add, sub, neg; mul, div, inv
 *            Right for all inputs: equal, opposite or the identity.
 * mul; pow   `scalar` is an unsigned big-endian integer of any length, taken modulo r. The empty
 *            one is 0. For a negative scalar, negate or invert the result.
 * equal      Sets *out to 1 or 0.
 * encode, compress
 *            Writes the number of bytes that dodeca_info gives, and leaves the rest of `out`.
 *              DODECA_ERROR_SHORT_BUFFER     `capacity` is less than that
 * decode     Accepts exactly what encode or compress can write.
 *              DODECA_ERROR_LENGTH
 *              DODECA_ERROR_PREFIX           the first byte of a compressed point is not 2 or 3
 *              DODECA_ERROR_RANGE            a coordinate is p or more
 *              DODECA_ERROR_NOT_ON_CURVE
 *              DODECA_ERROR_NOT_IN_SUBGROUP  the order of the point or value does not divide r
 */

#define DODECA_LIMBS (DODECA_MAX_FIELD_BYTES / 8)

typedef struct dodeca_g1 {
    uint64_t tag;
    uint64_t limbs[2][DODECA_LIMBS];
} dodeca_g1;

typedef struct dodeca_g2 {
    uint64_t tag;
    uint64_t limbs[4][DODECA_LIMBS];
} dodeca_g2;

typedef struct dodeca_gt {
    uint64_t tag;
    uint64_t limbs[12][DODECA_LIMBS];
} dodeca_gt;

DODECA_API dodeca_status dodeca_g1_generator(const dodeca_curve* curve, dodeca_g1* out);
DODECA_API dodeca_status dodeca_g1_identity(const dodeca_curve* curve, dodeca_g1* out);
DODECA_API dodeca_status dodeca_g1_add(const dodeca_curve* curve, dodeca_g1* out,
                                       const dodeca_g1* a, const dodeca_g1* b);
DODECA_API dodeca_status dodeca_g1_sub(const dodeca_curve* curve, dodeca_g1* out,
                                       const dodeca_g1* a, const dodeca_g1* b);
DODECA_API dodeca_status dodeca_g1_neg(const dodeca_curve* curve, dodeca_g1* out,
                                       const dodeca_g1* a);
DODECA_API dodeca_status dodeca_g1_mul(const dodeca_curve* curve, dodeca_g1* out,
                                       const dodeca_g1* a, const uint8_t* scalar, size_t length);
DODECA_API dodeca_status dodeca_g1_equal(const dodeca_curve* curve, int* out, const dodeca_g1* a,
                                         const dodeca_g1* b);
DODECA_API dodeca_status dodeca_g1_encode(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                          const dodeca_g1* a);
DODECA_API dodeca_status dodeca_g1_compress(const dodeca_curve* curve, uint8_t* out,
                                            size_t capacity, const dodeca_g1* a);
DODECA_API dodeca_status dodeca_g1_decode(const dodeca_curve* curve, dodeca_g1* out,
                                          const uint8_t* bytes, size_t length);

DODECA_API dodeca_status dodeca_g2_generator(const dodeca_curve* curve, dodeca_g2* out);
DODECA_API dodeca_status dodeca_g2_identity(const dodeca_curve* curve, dodeca_g2* out);
DODECA_API dodeca_status dodeca_g2_add(const dodeca_curve* curve, dodeca_g2* out,
                                       const dodeca_g2* a, const dodeca_g2* b);
DODECA_API dodeca_status dodeca_g2_sub(const dodeca_curve* curve, dodeca_g2* out,
                                       const dodeca_g2* a, const dodeca_g2* b);
DODECA_API dodeca_status dodeca_g2_neg(const dodeca_curve* curve, dodeca_g2* out,
                                       const dodeca_g2* a);
DODECA_API dodeca_status dodeca_g2_mul(const dodeca_curve* curve, dodeca_g2* out,
                                       const dodeca_g2* a, const uint8_t* scalar, size_t length);
DODECA_API dodeca_status dodeca_g2_equal(const dodeca_curve* curve, int* out, const dodeca_g2* a,
                                         const dodeca_g2* b);
DODECA_API dodeca_status dodeca_g2_encode(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                          const dodeca_g2* a);
DODECA_API dodeca_status dodeca_g2_compress(const dodeca_curve* curve, uint8_t* out,
                                            size_t capacity, const dodeca_g2* a);
DODECA_API dodeca_status dodeca_g2_decode(const dodeca_curve* curve, dodeca_g2* out,
                                          const uint8_t* bytes, size_t length);

DODECA_API dodeca_status dodeca_gt_generator(const dodeca_curve* curve, dodeca_gt* out);
DODECA_API dodeca_status dodeca_gt_identity(const dodeca_curve* curve, dodeca_gt* out);
DODECA_API dodeca_status dodeca_gt_mul(const dodeca_curve* curve, dodeca_gt* out,
                                       const dodeca_gt* a, const dodeca_gt* b);
DODECA_API dodeca_status dodeca_gt_div(const dodeca_curve* curve, dodeca_gt* out,
                                       const dodeca_gt* a, const dodeca_gt* b);
DODECA_API dodeca_status dodeca_gt_inv(const dodeca_curve* curve, dodeca_gt* out,
                                       const dodeca_gt* a);
DODECA_API dodeca_status dodeca_gt_pow(const dodeca_curve* curve, dodeca_gt* out,
                                       const dodeca_gt* a, const uint8_t* scalar, size_t length);
DODECA_API dodeca_status dodeca_gt_equal(const dodeca_curve* curve, int* out, const dodeca_gt* a,
                                         const dodeca_gt* b);
DODECA_API dodeca_status dodeca_gt_encode(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                          const dodeca_gt* a);
DODECA_API dodeca_status dodeca_gt_decode(const dodeca_curve* curve, dodeca_gt* out,
                                          const uint8_t* bytes, size_t length);

/* Turns our pairing of two points into the one that mcl, gnark and snarkjs compute. On a BN curve
 * that is the power 2u(6u^2 + 3u + 1), and on bls12_381 it changes nothing. */
DODECA_API dodeca_status dodeca_gt_to_mcl(const dodeca_curve* curve, dodeca_gt* out,
                                          const dodeca_gt* a);

/* ---- Scalars ---------------------------------------------------------------------------------
 *
 * Integers modulo r, in constant time. To multiply a point by one, encode it.
 *
 * decode     Reads exactly dodeca_info's `order_bytes`, big-endian.
 *              DODECA_ERROR_LENGTH
 *              DODECA_ERROR_SCALAR_RANGE   the integer is r or more
 * reduce     Reads a big-endian integer of any length, modulo r. The empty one is 0.
 * random     A uniform scalar, from the system's generator.
 *              DODECA_ERROR_NO_RANDOMNESS
 * encode     Writes `order_bytes`.
 *              DODECA_ERROR_SHORT_BUFFER
 * inv        0 has no inverse, and gives 0.
 * equal      Sets *out to 1 or 0.
 */

typedef struct dodeca_scalar {
    uint64_t tag;
    uint64_t limbs[1][DODECA_LIMBS];
} dodeca_scalar;

DODECA_API dodeca_status dodeca_scalar_decode(const dodeca_curve* curve, dodeca_scalar* out,
                                              const uint8_t* bytes, size_t length);
DODECA_API dodeca_status dodeca_scalar_reduce(const dodeca_curve* curve, dodeca_scalar* out,
                                              const uint8_t* bytes, size_t length);
DODECA_API dodeca_status dodeca_scalar_random(const dodeca_curve* curve, dodeca_scalar* out);
DODECA_API dodeca_status dodeca_scalar_encode(const dodeca_curve* curve, uint8_t* out,
                                              size_t capacity, const dodeca_scalar* a);
DODECA_API dodeca_status dodeca_scalar_add(const dodeca_curve* curve, dodeca_scalar* out,
                                           const dodeca_scalar* a, const dodeca_scalar* b);
DODECA_API dodeca_status dodeca_scalar_sub(const dodeca_curve* curve, dodeca_scalar* out,
                                           const dodeca_scalar* a, const dodeca_scalar* b);
DODECA_API dodeca_status dodeca_scalar_neg(const dodeca_curve* curve, dodeca_scalar* out,
                                           const dodeca_scalar* a);
DODECA_API dodeca_status dodeca_scalar_mul(const dodeca_curve* curve, dodeca_scalar* out,
                                           const dodeca_scalar* a, const dodeca_scalar* b);
DODECA_API dodeca_status dodeca_scalar_inv(const dodeca_curve* curve, dodeca_scalar* out,
                                           const dodeca_scalar* a);
DODECA_API dodeca_status dodeca_scalar_equal(const dodeca_curve* curve, int* out,
                                             const dodeca_scalar* a, const dodeca_scalar* b);

/* ---- Sums and multiples ----------------------------------------------------------------------
 *
 * `scalars` holds `count` scalars of `length` bytes each, read as dodeca_g1_mul reads one. The
 * empty sum is infinity.
 *
 * `scratch` is memory for one call at a time, at any address, and overlaps no other argument. The
 * function that ends in _scratch says how many bytes a call needs, which is enough for any shorter
 * list too. It grows linearly with `count`. It is 0 for arguments that the call refuses anyway.
 *   DODECA_ERROR_SHORT_BUFFER  `capacity` is less than that
 */

/* The sum of the points, with one inversion. */
DODECA_API dodeca_status dodeca_g1_sum(const dodeca_curve* curve, dodeca_g1* out,
                                       const dodeca_g1* points, size_t count);
DODECA_API dodeca_status dodeca_g2_sum(const dodeca_curve* curve, dodeca_g2* out,
                                       const dodeca_g2* points, size_t count);

/* The sum of scalar k times points[k], for less than their separate cost. In G1, a smaller `length`
 * takes less time. */
DODECA_API dodeca_status dodeca_g1_multi_mul(const dodeca_curve* curve, dodeca_g1* out,
                                             const dodeca_g1* points, size_t count,
                                             const uint8_t* scalars, size_t length);
DODECA_API dodeca_status dodeca_g2_multi_mul(const dodeca_curve* curve, dodeca_g2* out,
                                             const dodeca_g2* points, size_t count,
                                             const uint8_t* scalars, size_t length);

/* The same for public points and scalars, and much faster for many. It uses up to `threads`
 * threads, as dodeca_pair_batch does. A short list needs no scratch. DODECA_ERROR_THREADS */
DODECA_API size_t dodeca_g1_multi_mul_vartime_scratch(const dodeca_curve* curve, size_t count,
                                                      int threads);
DODECA_API dodeca_status dodeca_g1_multi_mul_vartime(const dodeca_curve* curve, dodeca_g1* out,
                                                     const dodeca_g1* points, size_t count,
                                                     const uint8_t* scalars, size_t length,
                                                     int threads, void* scratch, size_t capacity);
DODECA_API size_t dodeca_g2_multi_mul_vartime_scratch(const dodeca_curve* curve, size_t count,
                                                      int threads);
DODECA_API dodeca_status dodeca_g2_multi_mul_vartime(const dodeca_curve* curve, dodeca_g2* out,
                                                     const dodeca_g2* points, size_t count,
                                                     const uint8_t* scalars, size_t length,
                                                     int threads, void* scratch, size_t capacity);

/* Sets out[k] to scalar k times a. Many multiples share one table. It wipes what it wrote to the
 * scratch. */
DODECA_API size_t dodeca_g1_multiples_scratch(const dodeca_curve* curve, size_t count);
DODECA_API dodeca_status dodeca_g1_multiples(const dodeca_curve* curve, dodeca_g1* out,
                                             const dodeca_g1* a, size_t count,
                                             const uint8_t* scalars, size_t length, void* scratch,
                                             size_t capacity);
DODECA_API size_t dodeca_g2_multiples_scratch(const dodeca_curve* curve, size_t count);
DODECA_API dodeca_status dodeca_g2_multiples(const dodeca_curve* curve, dodeca_g2* out,
                                             const dodeca_g2* a, size_t count,
                                             const uint8_t* scalars, size_t length, void* scratch,
                                             size_t capacity);

/* ---- Other libraries' points -----------------------------------------------------------------
 *
 * encode, compress and decode, in the bytes of another library. docs/formats.md describes them.
 * An uncompressed point is as long as ours, and a compressed one half as long as that. Decoding
 * reads either, and accepts exactly what the other two can write. On bls12_381, gnark, arkworks and
 * Solana have Zcash's format.
 *   DODECA_ERROR_UNKNOWN_FORMAT
 *   DODECA_ERROR_NO_ROOM_FOR_FLAGS  p leaves too few bits: Zcash takes three, the others two
 *   DODECA_ERROR_FLAGS              the flag bits mean nothing, or contradict the coordinates
 */

typedef enum dodeca_format DODECA_ANY_INT {
    DODECA_FORMAT_DODECA = 0, /* our own, with our own lengths */
    DODECA_FORMAT_GNARK = 1,
    DODECA_FORMAT_ARKWORKS = 2,
    DODECA_FORMAT_SOLANA = 3,
    DODECA_FORMAT_MCL = 4,
    DODECA_FORMAT_ZCASH = 5
} dodeca_format;

DODECA_API dodeca_status dodeca_g1_encode_as(const dodeca_curve* curve, uint8_t* out,
                                             size_t capacity, const dodeca_g1* a,
                                             dodeca_format format);
DODECA_API dodeca_status dodeca_g1_compress_as(const dodeca_curve* curve, uint8_t* out,
                                               size_t capacity, const dodeca_g1* a,
                                               dodeca_format format);
DODECA_API dodeca_status dodeca_g1_decode_as(const dodeca_curve* curve, dodeca_g1* out,
                                             const uint8_t* bytes, size_t length,
                                             dodeca_format format);

DODECA_API dodeca_status dodeca_g2_encode_as(const dodeca_curve* curve, uint8_t* out,
                                             size_t capacity, const dodeca_g2* a,
                                             dodeca_format format);
DODECA_API dodeca_status dodeca_g2_compress_as(const dodeca_curve* curve, uint8_t* out,
                                               size_t capacity, const dodeca_g2* a,
                                               dodeca_format format);
DODECA_API dodeca_status dodeca_g2_decode_as(const dodeca_curve* curve, dodeca_g2* out,
                                             const uint8_t* bytes, size_t length,
                                             dodeca_format format);

/* ---- Hashing ---------------------------------------------------------------------------------
 *
 * hash_to_curve of RFC 9380: the random-oracle suite with SHA-256 and expand_message_xmd. The map
 * is simplified SWU on bls12_381, and Shallue-van de Woestijne on a BN curve. `tag` separates
 * domains; one of over 255 bytes is hashed first.
 *   DODECA_ERROR_EMPTY_TAG
 */

DODECA_API dodeca_status dodeca_hash_to_g1(const dodeca_curve* curve, dodeca_g1* out,
                                           const uint8_t* message, size_t message_length,
                                           const uint8_t* tag, size_t tag_length);
DODECA_API dodeca_status dodeca_hash_to_g2(const dodeca_curve* curve, dodeca_g2* out,
                                           const uint8_t* message, size_t message_length,
                                           const uint8_t* tag, size_t tag_length);

/* The map alone, with the cofactor cleared after it. `element` is the encoding of one element of Fp
 * for G1, and of Fp2 for G2. Its outputs are not uniform, so it is no random oracle.
 *   DODECA_ERROR_LENGTH, DODECA_ERROR_RANGE */
DODECA_API dodeca_status dodeca_map_to_g1(const dodeca_curve* curve, dodeca_g1* out,
                                          const uint8_t* element, size_t length);
DODECA_API dodeca_status dodeca_map_to_g2(const dodeca_curve* curve, dodeca_g2* out,
                                          const uint8_t* element, size_t length);

/* A message that comes in pieces, such as a long file. Initialise it, then append each piece.
 * dodeca_message_to_g1 and _to_g2 give what dodeca_hash_to_g1 and _g2 give for all the pieces end
 * to end. They leave the message as it is, and it serves every curve. */
typedef struct dodeca_message {
    uint64_t opaque[48];
} dodeca_message;

DODECA_API dodeca_status dodeca_message_init(dodeca_message* out);
DODECA_API dodeca_status dodeca_message_append(dodeca_message* message, const uint8_t* bytes,
                                               size_t length);
DODECA_API dodeca_status dodeca_message_to_g1(const dodeca_curve* curve, dodeca_g1* out,
                                              const dodeca_message* message, const uint8_t* tag,
                                              size_t tag_length);
DODECA_API dodeca_status dodeca_message_to_g2(const dodeca_curve* curve, dodeca_g2* out,
                                              const dodeca_message* message, const uint8_t* tag,
                                              size_t tag_length);

typedef enum dodeca_hash DODECA_ANY_INT {
    DODECA_HASH_SHA256 = 0,
    DODECA_HASH_KECCAK256 = 1 /* Ethereum's, which is not SHA3-256 */
} dodeca_hash;

/* Initialises a message that is to reach the groups by this hash, in place of SHA-256.
 *   DODECA_ERROR_UNKNOWN_HASH */
DODECA_API dodeca_status dodeca_message_init_with(dodeca_message* out, dodeca_hash hash);

#define DODECA_DIGEST_BYTES 32

/* The plain hash of a message: initialise it here, append its pieces, and finish. Such a message
 * cannot go to the groups, and no other can be finished.
 *   DODECA_ERROR_UNKNOWN_HASH, DODECA_ERROR_SHORT_BUFFER */
DODECA_API dodeca_status dodeca_digest_init(dodeca_message* out, dodeca_hash hash);
DODECA_API dodeca_status dodeca_digest_finish(uint8_t* out, size_t capacity,
                                              const dodeca_message* message);

/* ---- The pairing ----------------------------------------------------------------------------- */

/* The optimal ate pairing, raised on a BN curve to exactly (p^12 - 1)/n, where n counts the curve's
 * points. On bls12_381 the power is 3(p^12 - 1)/r, which gives the value of blst, arkworks and
 * gnark. If either point is infinity, the result is 1. */
DODECA_API dodeca_status dodeca_pair(const dodeca_curve* curve, dodeca_gt* out, const dodeca_g1* p,
                                     const dodeca_g2* q);

#define DODECA_PREPARED_WORDS 7040

/* A point of G2 with the lines of its Miller loop, for a point that is paired often. It takes
 * 55 KiB, and like the other objects it serves every backend of its curve. */
typedef struct dodeca_g2_prepared {
    uint64_t tag;
    dodeca_g2 point;
    uint64_t lines[DODECA_PREPARED_WORDS];
} dodeca_g2_prepared;

DODECA_API dodeca_status dodeca_g2_prepare(const dodeca_curve* curve, dodeca_g2_prepared* out,
                                           const dodeca_g2* q);
DODECA_API dodeca_status dodeca_pair_prepared(const dodeca_curve* curve, dodeca_gt* out,
                                              const dodeca_g1* p, const dodeca_g2_prepared* q);

/* The arguments of one pairing among many. Set one of `q` and `prepared`, and make the other null:
 * both is DODECA_ERROR_BAD_OBJECT. The functions below check every pair before they compute. */
typedef struct dodeca_pair_input {
    const dodeca_g1* p;
    const dodeca_g2* q;
    const dodeca_g2_prepared* prepared;
} dodeca_pair_input;

#define DODECA_MAX_THREADS 256

/* Sets out[k] to the pairing of pairs[k], running one pairing in each SIMD lane where the backend
 * can. It uses up to `threads` threads, the caller's among them, and never more than
 * DODECA_MAX_THREADS. Only starting those allocates.
 *   DODECA_ERROR_THREADS  `threads` is less than 1 */
DODECA_API dodeca_status dodeca_pair_batch(const dodeca_curve* curve, dodeca_gt* out,
                                           const dodeca_pair_input* pairs, size_t count,
                                           int threads);

/* The product of the pairings, with shared Miller loops and one final exponentiation. The empty
 * product is 1. */
DODECA_API dodeca_status dodeca_pair_product(const dodeca_curve* curve, dodeca_gt* out,
                                             const dodeca_pair_input* pairs, size_t count);

/* Sets *out to 1 if that product is 1, and to 0 if not. */
DODECA_API dodeca_status dodeca_pairing_check(const dodeca_curve* curve, int* out,
                                              const dodeca_pair_input* pairs, size_t count);

/* The same two for points that are not yet decoded. `encoded` holds any number of pairs, each an
 * uncompressed point of G1 and one of G2. They are multiplied with the `count` decoded `pairs`.
 * The Miller loop tests G2's subgroup as it goes, so on every curve but bn257 this is much faster
 * than decoding first. The status is the same: that of the first point that decoding refuses.
 *   DODECA_ERROR_LENGTH  `length` is no multiple of that of a pair */
DODECA_API dodeca_status dodeca_pair_product_encoded(const dodeca_curve* curve, dodeca_gt* out,
                                                     const uint8_t* encoded, size_t length,
                                                     const dodeca_pair_input* pairs, size_t count);
DODECA_API dodeca_status dodeca_pairing_check_encoded(const dodeca_curve* curve, int* out,
                                                      const uint8_t* encoded, size_t length,
                                                      const dodeca_pair_input* pairs, size_t count);

/* ---- Ethereum --------------------------------------------------------------------------------
 *
 * The precompiled contracts at addresses 6, 7 and 8, as EIP-196 and EIP-197 define them. `input` is
 * the call data, in which no point is compressed. `curve` is alt_bn128, with any backend.
 *
 * ecadd      Two points of G1 give their sum, in DODECA_ETH_POINT_BYTES. The input is padded with
 *            zeros, or cut, to 128 bytes.
 * ecmul      A point of G1 and any 256-bit scalar give their product, in DODECA_ETH_POINT_BYTES.
 *            The input is padded with zeros, or cut, to 96 bytes.
 * ecpairing  Any number of pairs, each a point of G1 and one of G2, give the big-endian integer 1
 *            if the product of their pairings is 1, and 0 if not, in DODECA_ETH_WORD_BYTES. No
 *            pairs give 1. Every point is checked, also one that is paired with infinity.
 *
 * The two that end in _vartime give the same results and faults, sooner. A short scalar takes less
 * time.
 *
 * Faults of the caller:
 *   DODECA_ERROR_MIXED_CURVES     `curve` is not alt_bn128
 *   DODECA_ERROR_SHORT_BUFFER
 * Where the EIPs say that the call fails:
 *   DODECA_ERROR_LENGTH           the input of ecpairing is not a multiple of 192 bytes
 *   DODECA_ERROR_RANGE, DODECA_ERROR_NOT_ON_CURVE, DODECA_ERROR_NOT_IN_SUBGROUP
 */

#define DODECA_ETH_WORD_BYTES 32
#define DODECA_ETH_POINT_BYTES 64

DODECA_API dodeca_status dodeca_eth_ecadd(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                          const uint8_t* input, size_t length);
DODECA_API dodeca_status dodeca_eth_ecmul(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                          const uint8_t* input, size_t length);
DODECA_API dodeca_status dodeca_eth_ecadd_vartime(const dodeca_curve* curve, uint8_t* out,
                                                  size_t capacity, const uint8_t* input,
                                                  size_t length);
DODECA_API dodeca_status dodeca_eth_ecmul_vartime(const dodeca_curve* curve, uint8_t* out,
                                                  size_t capacity, const uint8_t* input,
                                                  size_t length);
DODECA_API dodeca_status dodeca_eth_ecpairing(const dodeca_curve* curve, uint8_t* out,
                                              size_t capacity, const uint8_t* input, size_t length);

/* ---- Ethereum's precompiles by address -------------------------------------------------------
 *
 * Call data is public, so these take variable time. Gas is the caller's business.
 *
 *   6, 7, 8   as above
 *   0x0a      EIP-4844's point evaluation, with the mainnet set-up
 *   0x0b      EIP-2537's G1ADD          0x0d   G2ADD          0x0f   PAIRING_CHECK
 *   0x0c      G1MSM                     0x0e   G2MSM          0x10   MAP_FP_TO_G1
 *                                                             0x11   MAP_FP2_TO_G2
 *
 * In EIP-2537 an element of Fp takes 64 bytes, of which the first 16 are zero, and real parts come
 * first. The additions take any points of the curve, and the others only those of the subgroup.
 */

/* The two curves, and the prepared points of the point evaluation. It takes 111 KiB. Like a
 * dodeca_curve it holds for this machine and this build only. */
typedef struct dodeca_eth {
    uint64_t tag;
    dodeca_curve alt_bn128, bls12_381;
    dodeca_g2_prepared minus_generator, tau;
} dodeca_eth;

/* Takes about as long as two pairings, so keep the result. `backend_name` is as for
 * dodeca_curve_init, and so are the faults. One of the two curves is enough: if this build or that
 * backend lacks the other, its addresses give DODECA_ERROR_UNSUPPORTED_CURVE. */
DODECA_API dodeca_status dodeca_eth_init(dodeca_eth* out, const char* backend_name);

#define DODECA_ETH_MAX_OUTPUT_BYTES 256

/* The scratch for so many bytes of call data, as under "Sums and multiples". Only 0x0c and 0x0e
 * need any. */
DODECA_API size_t dodeca_eth_precompile_scratch(const dodeca_eth* eth, unsigned address,
                                                size_t length);

/* Runs the precompile, and writes its output and the length of that.
 *
 * Faults of the caller:
 *   DODECA_ERROR_UNKNOWN_ADDRESS, DODECA_ERROR_UNSUPPORTED_CURVE, DODECA_ERROR_SHORT_BUFFER
 * Where the EIPs say that the call fails, the status is DODECA_ERROR_LENGTH or greater:
 *   DODECA_ERROR_LENGTH           also for empty input, from 0x0a on
 *   DODECA_ERROR_PADDING          the first 16 bytes of an element are not zero
 *   DODECA_ERROR_RANGE, DODECA_ERROR_NOT_ON_CURVE, DODECA_ERROR_NOT_IN_SUBGROUP
 *   DODECA_ERROR_VERSIONED_HASH   and those of dodeca_eth_verify_kzg_proof
 *
 * The length is checked first, and then each point or element in turn, wholly. If the call fails
 * and `offset` is not null, it gets the place in the input at which the faulty point, element or
 * scalar begins. That is 0 for a wrong length or proof, and for addresses 6 to 8. */
DODECA_API dodeca_status dodeca_eth_precompile_vartime(const dodeca_eth* eth, uint8_t* out,
                                                       size_t capacity, size_t* written,
                                                       unsigned address, const uint8_t* input,
                                                       size_t length, void* scratch,
                                                       size_t scratch_capacity, size_t* offset);

#define DODECA_KZG_POINT_BYTES 48
#define DODECA_KZG_SCALAR_BYTES 32

/* Returns DODECA_OK if `proof` shows that the polynomial behind `commitment` has the value y at z,
 * under the mainnet set-up, and only then. This is the point evaluation without its versioned hash.
 * Points are compressed in Zcash's format, and may be infinity. Scalars are big-endian.
 *   DODECA_ERROR_WRONG_PROOF   all is well-formed, and the proof does not hold
 *   DODECA_ERROR_SCALAR_RANGE  z or y is r or more
 *   DODECA_ERROR_FLAGS, DODECA_ERROR_RANGE, DODECA_ERROR_NOT_ON_CURVE,
 *   DODECA_ERROR_NOT_IN_SUBGROUP, DODECA_ERROR_UNSUPPORTED_CURVE */
DODECA_API dodeca_status dodeca_eth_verify_kzg_proof(const dodeca_eth* eth,
                                                     const uint8_t* commitment, const uint8_t* z,
                                                     const uint8_t* y, const uint8_t* proof);

/* ---- BLS signatures --------------------------------------------------------------------------
 *
 * The three schemes of draft-irtf-cfrg-bls-signature-05, on bls12_381 and alt_bn128.
 * docs/signatures.md says which to choose.
 *
 * A secret key is a dodeca_scalar. Public keys, signatures and proofs are written compressed, in
 * Zcash's format on bls12_381 and in ours on alt_bn128. They are read compressed or not, with every
 * check of decoding. Beside the statuses of that:
 *   DODECA_ERROR_INFINITY      a public key is infinity
 *   DODECA_ERROR_ZERO_SECRET   a secret key is 0
 *   DODECA_ERROR_EMPTY_LIST    `count` is 0
 *   DODECA_ERROR_OTHER_SCHEME  the function belongs to DODECA_BLS_POP alone
 *   DODECA_ERROR_SHORT_BUFFER
 *
 * A function with `verify` in its name returns DODECA_OK if the signature holds, and only then. If
 * all is well-formed and it does not hold, it returns DODECA_ERROR_WRONG_SIGNATURE.
 *
 * `culprit` may be null. If not, a call that refuses a key or a signature writes its number there,
 * counting the list from 0, and the one signature after all the keys.
 */

typedef enum dodeca_bls_kind DODECA_ANY_INT {
    DODECA_BLS_BASIC = 1, /* the messages of an aggregate must differ */
    DODECA_BLS_AUG = 2,   /* each signer signs its public key before the message */
    DODECA_BLS_POP = 3    /* each key comes with a proof of possession */
} dodeca_bls_kind;

/* The group of the public keys. Signatures lie in the other. */
typedef enum dodeca_bls_keys DODECA_ANY_INT {
    DODECA_BLS_KEYS_IN_G1 = 1,
    DODECA_BLS_KEYS_IN_G2 = 2
} dodeca_bls_keys;

/* A scheme. It holds no pointers. Like a dodeca_curve it holds for this machine and build only. */
typedef struct dodeca_bls {
    uint64_t opaque[72];
} dodeca_bls;

/* A null `tag` takes the draft's, which exists on bls12_381 with SHA-256. Proofs of possession have
 * their own tag: "BLS_POP_", and then `tag` without any "BLS_SIG_" at its start.
 *   DODECA_ERROR_EMPTY_TAG       `tag` is empty, or is null where the draft has none
 *   DODECA_ERROR_UNKNOWN_SCHEME  for `kind` or `keys`
 *   DODECA_ERROR_UNKNOWN_HASH, DODECA_ERROR_UNSUPPORTED_CURVE */
DODECA_API dodeca_status dodeca_bls_init(const dodeca_curve* curve, dodeca_bls* out,
                                         dodeca_bls_kind kind, dodeca_bls_keys keys,
                                         dodeca_hash hash, const uint8_t* tag, size_t tag_length);

#define DODECA_BLS_MAX_BYTES 96 /* of what is written */

typedef struct dodeca_bls_info {
    size_t key_bytes, signature_bytes;
    dodeca_format format;
} dodeca_bls_info;

DODECA_API dodeca_status dodeca_bls_scheme_info(const dodeca_bls* scheme, dodeca_bls_info* out);

#define DODECA_BLS_MIN_SEED_BYTES 32

/* The draft's KeyGen, which is HKDF with SHA-256. `info` may be empty. For a key that comes from no
 * seed, call dodeca_scalar_random.
 *   DODECA_ERROR_SHORT_SEED */
DODECA_API dodeca_status dodeca_bls_keygen(const dodeca_bls* scheme, dodeca_scalar* out,
                                           const uint8_t* seed, size_t seed_length,
                                           const uint8_t* info, size_t info_length);

/* The first writes `key_bytes`, and the others `signature_bytes`. */
DODECA_API dodeca_status dodeca_bls_public_key(const dodeca_bls* scheme, uint8_t* out,
                                               size_t capacity, const dodeca_scalar* secret);
DODECA_API dodeca_status dodeca_bls_sign(const dodeca_bls* scheme, uint8_t* out, size_t capacity,
                                         const dodeca_scalar* secret, const uint8_t* message,
                                         size_t message_length);
DODECA_API dodeca_status dodeca_bls_prove_possession(const dodeca_bls* scheme, uint8_t* out,
                                                     size_t capacity, const dodeca_scalar* secret);

/* A public key or a signature: either bytes, or a dodeca_g1 or dodeca_g2 of the right group, which
 * is not checked again. Leave the other null: both is DODECA_ERROR_BAD_OBJECT. */
typedef struct dodeca_bls_point {
    const uint8_t* bytes;
    size_t length;
    const void* object;
} dodeca_bls_point;

/* Decodes a public key, for many uses. It is written to the one of `g1` and `g2` that is the group
 * of the keys, and the other may be null. */
DODECA_API dodeca_status dodeca_bls_decode_key(const dodeca_bls* scheme, dodeca_g1* g1,
                                               dodeca_g2* g2, const uint8_t* bytes, size_t length);

/* Writes the sum of the signatures, in `signature_bytes`. */
DODECA_API dodeca_status dodeca_bls_aggregate(const dodeca_bls* scheme, uint8_t* out,
                                              size_t capacity, const dodeca_bls_point* signatures,
                                              size_t count, size_t* culprit);

/* What one signer is said to have signed. */
typedef struct dodeca_bls_signed {
    dodeca_bls_point key;
    const uint8_t* message;
    size_t message_length;
} dodeca_bls_signed;

typedef struct dodeca_bls_claim {
    dodeca_bls_signed what;
    dodeca_bls_point signature;
} dodeca_bls_claim;

DODECA_API dodeca_status dodeca_bls_verify(const dodeca_bls* scheme, const dodeca_bls_claim* claim,
                                           size_t* culprit);
DODECA_API dodeca_status dodeca_bls_verify_possession(const dodeca_bls* scheme,
                                                      const dodeca_bls_point* key,
                                                      const dodeca_bls_point* proof,
                                                      size_t* culprit);

/* For one message that all have signed. The proof of possession of every key must have been
 * verified, or one signer could speak for the others. Keys that add up to infinity verify
 * nothing. */
DODECA_API dodeca_status dodeca_bls_fast_aggregate_verify(
    const dodeca_bls* scheme, const dodeca_bls_point* keys, size_t count, const uint8_t* message,
    size_t message_length, const dodeca_bls_point* signature, size_t* culprit);

/* The scratch that the next two need for a list of so many, as under "Sums and multiples". */
DODECA_API size_t dodeca_bls_scratch(const dodeca_bls* scheme, size_t count);

/* DODECA_ERROR_REPEATED_MESSAGE  in the basic scheme, if all is well-formed and two are equal */
DODECA_API dodeca_status dodeca_bls_aggregate_verify(const dodeca_bls* scheme,
                                                     const dodeca_bls_signed* list, size_t count,
                                                     const dodeca_bls_point* signature,
                                                     void* scratch, size_t capacity,
                                                     size_t* culprit);

#define DODECA_BLS_SEED_BYTES 32

/* Sets verdicts[k] to what dodeca_bls_verify returns for claims[k], for less than their separate
 * cost. A malformed claim stops no other. Returns DODECA_OK if all hold, and
 * DODECA_ERROR_WRONG_SIGNATURE if any does not, or is malformed. Any other status is a fault of the
 * call, and is then every verdict too.
 *
 * The equations are joined with 128-bit weights, which are hashed from the claims and
 * DODECA_BLS_SEED_BYTES of a secret `seed`. If that is null, the system supplies it.
 *   DODECA_ERROR_NO_RANDOMNESS */
DODECA_API dodeca_status dodeca_bls_verify_many(const dodeca_bls* scheme, dodeca_status* verdicts,
                                                const dodeca_bls_claim* claims, size_t count,
                                                const uint8_t* seed, void* scratch,
                                                size_t capacity);

/* ---- Groth16 ---------------------------------------------------------------------------------
 *
 * A verifier on alt_bn128 and bls12_381, with gnark's commitments. Everything here is public, and
 * takes variable time. No output may overlap an input. docs/groth16.md has the rules.
 *
 * Keys and proofs are the bytes of a file of gnark, of arkworks or for a contract: the format is
 * found by trying each. A program that has parsed JSON hands its numbers over in the plain form,
 * where points are uncompressed in our encoding, and counts and places are 4 bytes, big-endian:
 *   key     the curve's name, padded with zeros to 16 bytes; alpha, beta, gamma, delta; a count
 *           and the points IC; a count of commitments, and for each G, GSigmaNeg, and a count and
 *           the places of the inputs that are hashed with it
 *   proof   A, B, C; then, if there are commitments, each of them and the proof of knowledge
 *   inputs  DODECA_GROTH16_INPUT_BYTES each, big-endian, with no count
 * A proof with no commitments is as long as one of arkworks. Put 4 zero bytes before it, as a
 * contract's selector, and it is read in no other format.
 *
 * `fault` may be null. If not, a call that fails describes the cause there. Beside the statuses of
 * decoding a point, these may come of any bytes:
 *   DODECA_ERROR_UNRECOGNIZED  nothing suggests any format
 *   DODECA_ERROR_OTHER_CURVE   they are on the fault's `curve`, or if that is null, they have the
 *                              size that they would on another curve
 *   DODECA_ERROR_OTHER_PART    they are the part whose number is `found`, such as a key for a proof
 *   DODECA_ERROR_FOREIGN       they are a proving key, or a witness with its secret part
 *   DODECA_ERROR_LENGTH        they end too soon, or some are left over
 *   DODECA_ERROR_LIMIT         a count is past one of the limits below
 *   DODECA_ERROR_SCALAR_RANGE  an input is r or more; none is ever reduced
 *   DODECA_ERROR_INFINITY      a key has infinity where no set-up gives it
 *   DODECA_ERROR_INCONSISTENT  fields contradict each other
 * DODECA_ERROR_UNSUPPORTED_CURVE says that `curve` is neither of the two.
 */

#define DODECA_GROTH16_INPUT_BYTES 32
#define DODECA_GROTH16_SEED_BYTES 32
#define DODECA_GROTH16_MAX_INPUTS 100000
#define DODECA_GROTH16_MAX_COMMITMENTS 256
#define DODECA_GROTH16_MAX_TABLE_BYTES 3145728

typedef enum dodeca_groth16_part DODECA_ANY_INT {
    DODECA_GROTH16_KEY = 0,
    DODECA_GROTH16_PROOF = 1,
    DODECA_GROTH16_INPUTS = 2
} dodeca_groth16_part;

/* The strings are static, and null where they do not apply. */
typedef struct dodeca_groth16_fault {
    dodeca_status status;
    dodeca_groth16_part part;
    const char* format;       /* "gnark", "arkworks", "ethereum", or for a key "plain" */
    const char* curve;        /* that on which the bytes were read */
    const char* field;        /* as the format names it */
    size_t index;             /* within the field, or SIZE_MAX if that is no list */
    uint64_t expected, found; /* where a count is wrong, or past its limit */
    char message[256];        /* all this but the part, in words */
} dodeca_groth16_fault;

/* Checks a key, a proof or a list of inputs in any binary format, and writes its plain form and
 * the length of that. Twice `length` and 16 more is always room enough. A failure may leave
 * anything in `out`.
 *
 * If `curve` is null, both are tried, and inputs need only be below the greater r. `fault` is
 * written on success too, and gives the format and the curve. `likely` is DODECA_FORMAT_GNARK or
 * _ARKWORKS to have that format's fault where nothing tells them apart, and otherwise _DODECA.
 *
 * Inputs are gnark's public witness or arkworks' vector. Bare words do not tell their byte order,
 * and are not read. The three inputs in a proof of SP1 are no part of its plain form: see
 * dodeca_groth16_verify. */
DODECA_API dodeca_status dodeca_groth16_read_vartime(const dodeca_curve* curve, uint8_t* out,
                                                     size_t capacity, size_t* written,
                                                     dodeca_groth16_part part, const uint8_t* bytes,
                                                     size_t length, dodeca_format likely,
                                                     dodeca_groth16_fault* fault);

/* A checked and prepared verification key. It lies in the caller's memory, at a multiple of 8
 * bytes, and holds no pointers: it may be moved, and shared among threads. Like a dodeca_curve it
 * holds for this machine and this build only. To store it, keep its bytes or its plain form. */
typedef struct dodeca_groth16_key dodeca_groth16_key;

/* Options, to be joined by |. */
#define DODECA_GROTH16_TRUST 1     /* takes even a key for which anyone can forge proofs */
#define DODECA_GROTH16_NO_TABLES 2 /* for a key that will see only a few proofs */

/* How many bytes the key needs: about 113 KiB, its plain form, 56 KiB for each commitment and
 * for their G, and up to DODECA_GROTH16_MAX_TABLE_BYTES for multiples of the inputs' points. This
 * reads only the counts. Bytes that are no key get a size too, and their fault from the next
 * call. */
DODECA_API size_t dodeca_groth16_key_size(const uint8_t* bytes, size_t length, unsigned options);

/* Reads, checks and prepares a key. If `curve` is null, the key says its own, and gets the default
 * backends. A failure leaves no key at `out`.
 *   DODECA_ERROR_FORGEABLE_KEY  two of beta, gamma and delta, or the two points of a commitment's
 *                               key, are equal or opposite
 *   DODECA_ERROR_BAD_OBJECT     `out` is not at a multiple of 8 bytes
 *   DODECA_ERROR_SHORT_BUFFER, DODECA_ERROR_UNKNOWN_OPTION */
DODECA_API dodeca_status dodeca_groth16_key_init_vartime(const dodeca_curve* curve,
                                                         dodeca_groth16_key* out, size_t capacity,
                                                         const uint8_t* bytes, size_t length,
                                                         unsigned options,
                                                         dodeca_groth16_fault* fault);

typedef struct dodeca_groth16_info {
    dodeca_curve curve;
    size_t inputs; /* that a proof takes; the hashes of commitments are not among them */
    size_t commitments;
} dodeca_groth16_info;

DODECA_API dodeca_status dodeca_groth16_key_info(const dodeca_groth16_key* key,
                                                 dodeca_groth16_info* out);

/* A proof in any binary format, and the plain inputs for which it is said to hold. */
typedef struct dodeca_groth16_claim {
    const uint8_t* proof;
    size_t proof_length;
    const uint8_t* inputs;
    size_t input_count;
} dodeca_groth16_claim;

/* The scratch for so many claims, as under "Sums and multiples". It stops growing at 125. */
DODECA_API size_t dodeca_groth16_scratch(const dodeca_groth16_key* key, size_t count);

/* Returns DODECA_OK if the proof holds, and only then.
 *   DODECA_ERROR_WRONG_PROOF       all is well-formed, and the proof does not hold
 *   DODECA_ERROR_INPUT_COUNT, DODECA_ERROR_COMMITMENT_COUNT
 *   DODECA_ERROR_INCONSISTENT      a proof of SP1 in 356 bytes holds the last three inputs, and
 *                                  they differ from those given. They are never taken on trust.
 *   DODECA_ERROR_SHORT_BUFFER */
DODECA_API dodeca_status dodeca_groth16_verify(const dodeca_groth16_key* key,
                                               const dodeca_groth16_claim* claim, void* scratch,
                                               size_t capacity, dodeca_groth16_fault* fault);

/* Sets verdicts[k] to what dodeca_groth16_verify returns for claims[k], for much less than their
 * separate cost. A malformed claim stops no other. Returns DODECA_OK if all hold, and
 * DODECA_ERROR_WRONG_PROOF if any does not, or is malformed. Any other status is a fault of the
 * call, and is then every verdict too.
 *
 * The equations are joined with 128-bit weights, which are hashed from the key, the claims and
 * DODECA_GROTH16_SEED_BYTES of `seed`. If that is null, the system supplies it.
 *   DODECA_ERROR_NO_RANDOMNESS, DODECA_ERROR_SHORT_BUFFER */
DODECA_API dodeca_status dodeca_groth16_verify_many(const dodeca_groth16_key* key,
                                                    dodeca_status* verdicts,
                                                    const dodeca_groth16_claim* claims,
                                                    size_t count, const uint8_t* seed,
                                                    void* scratch, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif /* DODECA_H */
