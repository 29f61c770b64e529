package dodeca

// #include "points.h"
import "C"

// Hash is the hash by which a message reaches a group.
type Hash int32

// Keccak256 is Ethereum's, which is not SHA3-256.
const (
	SHA256    Hash = C.DODECA_HASH_SHA256
	Keccak256 Hash = C.DODECA_HASH_KECCAK256
)

func hashTo[E Curve, G Group](hash Hash, message, tag []byte) (p Point[E, G], err error) {
	var state C.dodeca_message
	defer func() { state = C.dodeca_message{} }() // It holds the end of the message.
	if err := errorOf(C.dodeca_message_init_with(&state, C.dodeca_hash(hash))); err != nil {
		return p, err
	}
	certain(C.dodeca_message_append(&state, start(message), count(message)))
	twist, curve := p.group()
	err = errorOf(C.point_hash(twist, curve, p.out(), &state, start(tag), count(tag)))
	return p, err
}

// HashToG1 is hash_to_curve of RFC 9380. The tag separates domains, and must not be empty.
func HashToG1[E Curve](hash Hash, message, tag []byte) (G1[E], error) {
	return hashTo[E, g1](hash, message, tag)
}

// HashToG2 is the same for G2.
func HashToG2[E Curve](hash Hash, message, tag []byte) (G2[E], error) {
	return hashTo[E, g2](hash, message, tag)
}

func mapTo[E Curve, G Group](element []byte) (p Point[E, G], err error) {
	twist, curve := p.group()
	err = errorOf(C.point_map(twist, curve, p.out(), start(element), count(element)))
	return p, err
}

// MapToG1 is the map of RFC 9380 alone, from one encoded element of Fp. It is not uniform.
func MapToG1[E Curve](element []byte) (G1[E], error) { return mapTo[E, g1](element) }

// MapToG2 is the same from one element of Fp2.
func MapToG2[E Curve](element []byte) (G2[E], error) { return mapTo[E, g2](element) }
