package bls

// #include "dodeca.h"
import "C"

import (
	"runtime"
	"slices"
	"unsafe"

	"dodeca/go/internal/statuses"
)

// Signed is what one signer is said to have signed.
type Signed struct {
	Key     Key
	Message []byte
}

func (s Signed) raw(pins *runtime.Pinner) C.dodeca_bls_signed {
	return C.dodeca_bls_signed{key: pointOf(s.Key, pins), message: pinned(s.Message, pins), message_length: count(s.Message)}
}

// Claim is a signature, and the key and message for which it is said to hold.
type Claim struct {
	Key                Key
	Message, Signature []byte
}

func (c Claim) raw(pins *runtime.Pinner) C.dodeca_bls_claim {
	return C.dodeca_bls_claim{what: Signed{c.Key, c.Message}.raw(pins), signature: encoded(c.Signature, pins)}
}

// Verify returns nil if this is the key's signature of the message, and only then. Otherwise it
// returns [ErrWrongSignature], or an [*Error] for what is malformed.
func (s *Scheme) Verify(key Key, message, signature []byte) error {
	var pins runtime.Pinner
	defer pins.Unpin()
	claim := Claim{key, message, signature}.raw(&pins)
	return reported(1, func(culprit *C.size_t) C.dodeca_status { return C.dodeca_bls_verify(&s.raw, &claim, culprit) })
}

// VerifyPossession returns nil if the proof shows that the key's owner holds its secret, and only
// then. In any scheme but [Pop] it is [ErrOtherScheme].
func (s *Scheme) VerifyPossession(key Key, proof []byte) error {
	var pins runtime.Pinner
	defer pins.Unpin()
	rawKey, rawProof := pointOf(key, &pins), encoded(proof, &pins)
	return reported(1, func(culprit *C.size_t) C.dodeca_status {
		return C.dodeca_bls_verify_possession(&s.raw, &rawKey, &rawProof, culprit)
	})
}

// AggregateVerify returns nil if the signature is the aggregate of each key's signature of its
// message, and only then. In [Basic], two equal messages are [ErrRepeatedMessage]. In [Pop], every
// key must have passed [Scheme.VerifyPossession].
func (s *Scheme) AggregateVerify(signers []Signed, signature []byte) error {
	var pins runtime.Pinner
	defer pins.Unpin()
	list, sum := make([]C.dodeca_bls_signed, len(signers)), encoded(signature, &pins)
	for k, signer := range signers {
		list[k] = signer.raw(&pins)
	}
	scratch, size := s.scratch(len(list))
	return reported(len(list), func(culprit *C.size_t) C.dodeca_status {
		return C.dodeca_bls_aggregate_verify(&s.raw, unsafe.SliceData(list), count(list), &sum, scratch, size, culprit)
	})
}

// FastAggregateVerify is [Scheme.AggregateVerify] for one message that all have signed. Every key
// must have passed [Scheme.VerifyPossession], or one signer could speak for the others. So in any
// scheme but [Pop] it is [ErrOtherScheme].
func (s *Scheme) FastAggregateVerify(keys []Key, message, signature []byte) error {
	var pins runtime.Pinner
	defer pins.Unpin()
	list, sum := make([]C.dodeca_bls_point, len(keys)), encoded(signature, &pins)
	for k, key := range keys {
		list[k] = pointOf(key, &pins)
	}
	return reported(len(list), func(culprit *C.size_t) C.dodeca_status {
		return C.dodeca_bls_fast_aggregate_verify(&s.raw, unsafe.SliceData(list), count(list),
			start(message), count(message), &sum, culprit)
	})
}

// VerifyMany gives each claim the verdict of [Scheme.Verify], as a bare cause, for less than their
// separate cost. A malformed one stops no other. The error is nil if there are claims and all hold,
// and only then. The system supplies the secret weights that join them.
func (s *Scheme) VerifyMany(claims []Claim) (verdicts []error, err error) {
	var pins runtime.Pinner
	defer pins.Unpin()
	list := make([]C.dodeca_bls_claim, len(claims))
	for k, claim := range claims {
		list[k] = claim.raw(&pins)
	}
	each := slices.Repeat([]C.dodeca_status{C.DODECA_ERROR_WRONG_SIGNATURE}, len(list))
	scratch, size := s.scratch(len(list))
	status := C.dodeca_bls_verify_many(&s.raw, unsafe.SliceData(each), unsafe.SliceData(list), count(list), nil, scratch, size)
	for _, status := range each {
		verdicts = append(verdicts, statuses.ErrorOf(status))
	}
	return verdicts, statuses.ErrorOf(status)
}

func (s *Scheme) scratch(items int) (unsafe.Pointer, C.size_t) {
	size := C.dodeca_bls_scratch(&s.raw, C.size_t(items))
	return unsafe.Pointer(start(make([]byte, size))), size
}
