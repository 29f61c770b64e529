#include "dodeca.h"
#include "encoding/members.hpp"

std::uint64_t dodeca_declassify(std::uint64_t bits) { return bits; }

const char* dodeca_status_message(dodeca_status status) {
    switch (status) {
        case DODECA_OK:
            return "success";
        case DODECA_ERROR_NULL:
            return "a pointer is null";
        case DODECA_ERROR_BAD_OBJECT:
            return "an object was never set, or belongs to another group";
        case DODECA_ERROR_MIXED_CURVES:
            return "the objects belong to different curves";
        case DODECA_ERROR_SHORT_BUFFER:
            return "the output buffer is too short";
        case DODECA_ERROR_UNKNOWN_CURVE:
            return "there is no curve of that name";
        case DODECA_ERROR_AMBIGUOUS_CURVE:
            return "the name bn254 is ambiguous: it means alt_bn128 in Ethereum and gnark, and "
                   "bn254n in mcl and RELIC";
        case DODECA_ERROR_UNKNOWN_BACKEND:
            return "there is no backend of that name";
        case DODECA_ERROR_BACKEND_UNAVAILABLE:
            return "that backend cannot run on this curve, CPU or build";
        case DODECA_ERROR_EMPTY_TAG:
            return "the domain separation tag is empty";
        case DODECA_ERROR_THREADS:
            return "the number of threads must be at least 1";
        case DODECA_ERROR_UNKNOWN_FORMAT:
            return "there is no such format";
        case DODECA_ERROR_UNKNOWN_HASH:
            return "there is no such hash";
        case DODECA_ERROR_UNKNOWN_OPTION:
            return "there is no such option";
        case DODECA_ERROR_NO_RANDOMNESS:
            return "the system gave no random bytes";
        case DODECA_ERROR_UNSUPPORTED_CURVE:
            return "Groth16, signatures and precompiles are only on alt_bn128 and bls12_381, and "
                   "need that curve in this build and backend";
        case DODECA_ERROR_UNKNOWN_ADDRESS:
            return "there is no curve precompile at that address";
        case DODECA_ERROR_UNKNOWN_SCHEME:
            return "there is no such scheme of signatures";
        case DODECA_ERROR_OTHER_SCHEME:
            return "only the scheme with proofs of possession has this function";
        case DODECA_ERROR_NO_ROOM_FOR_FLAGS:
            return "the format keeps flags in the top bits of a coordinate, and this curve's p "
                   "leaves none to spare";
        case DODECA_ERROR_FLAGS:
            return "the flag bits mean nothing in this format, or contradict the coordinates";
        case DODECA_ERROR_PREFIX:
            return "the first byte of a compressed point is not 2 or 3";
        case DODECA_ERROR_LENGTH:
            return "the encoding has the wrong length";
        case DODECA_ERROR_RANGE:
            return "a coordinate is not below p";
        case DODECA_ERROR_NOT_ON_CURVE:
            return "the point is not on the curve";
        case DODECA_ERROR_NOT_IN_SUBGROUP:
            return "the value is not in the subgroup of order r";
        case DODECA_ERROR_SCALAR_RANGE:
            return "the number is not below the group order r";
        case DODECA_ERROR_WRONG_PROOF:
            return "the proof does not hold";
        case DODECA_ERROR_UNRECOGNIZED:
            return "the bytes are in no format that we read";
        case DODECA_ERROR_OTHER_CURVE:
            return "the key or the proof is on another curve";
        case DODECA_ERROR_OTHER_PART:
            return "a key, a proof or a list of inputs stands where another belongs";
        case DODECA_ERROR_FOREIGN:
            return "this is a proving key, or a witness with its secret part";
        case DODECA_ERROR_LIMIT:
            return "there are more inputs or commitments than the limit";
        case DODECA_ERROR_INFINITY:
            return "the key has infinity where no true key has it";
        case DODECA_ERROR_INCONSISTENT:
            return "fields contradict each other";
        case DODECA_ERROR_FORGEABLE_KEY:
            return "anyone can forge proofs for this key";
        case DODECA_ERROR_INPUT_COUNT:
            return "the number of inputs is not that of the key";
        case DODECA_ERROR_COMMITMENT_COUNT:
            return "the number of commitments is not that of the key";
        case DODECA_ERROR_PADDING:
            return "the first 16 bytes of a field element are not zero";
        case DODECA_ERROR_VERSIONED_HASH:
            return "the versioned hash is not that of the commitment";
        case DODECA_ERROR_WRONG_SIGNATURE:
            return "the signature does not hold";
        case DODECA_ERROR_REPEATED_MESSAGE:
            return "two messages are equal, which the basic scheme forbids";
        case DODECA_ERROR_EMPTY_LIST:
            return "the list is empty";
        case DODECA_ERROR_ZERO_SECRET:
            return "the secret key is 0";
        case DODECA_ERROR_SHORT_SEED:
            return "the seed has fewer than 32 bytes";
    }
    return "unknown status";
}
