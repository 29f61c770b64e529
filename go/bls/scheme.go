package bls

// #cgo CPPFLAGS: -I${SRCDIR}/../../include
// #include <stdlib.h>
// #include "dodeca.h"
import "C"

import (
	"runtime"
	"unsafe"

	"dodeca/go/dodeca"
	"dodeca/go/internal/statuses"
)

// Kind says how a scheme stops one signer's key from cancelling another's.
type Kind int32

// The kinds.
const (
	Basic Kind = C.DODECA_BLS_BASIC // The messages of an aggregate must differ.
	Aug   Kind = C.DODECA_BLS_AUG   // Each signer signs its public key before the message.
	Pop   Kind = C.DODECA_BLS_POP   // Each key comes with a proof of possession.
)

// Keys is the group of the public keys. Signatures lie in the other.
type Keys int32

// The groups.
const (
	KeysInG1 Keys = C.DODECA_BLS_KEYS_IN_G1
	KeysInG2 Keys = C.DODECA_BLS_KEYS_IN_G2
)

// Scheme signs and verifies. Goroutines may share it. With the zero value, every call fails.
type Scheme struct {
	raw   C.dodeca_bls
	curve C.dodeca_curve
	info  C.dodeca_bls_info
}

// New returns the draft's suite on BLS12-381, with its tag and SHA-256. Ethereum's is [Pop] with
// [KeysInG1].
func New(kind Kind, keys Keys) (*Scheme, error) {
	return newScheme("bls12_381", kind, keys, dodeca.SHA256, nil)
}

// NewWithTag returns a suite with another tag or hash, as any on alt_bn128 is.
func NewWithTag[E dodeca.BLS12381 | dodeca.AltBN128](kind Kind, keys Keys, hash dodeca.Hash, tag []byte) (*Scheme, error) {
	if len(tag) == 0 {
		return nil, dodeca.ErrEmptyTag
	}
	if _, isBN := any(E{}).(dodeca.AltBN128); isBN {
		return newScheme("alt_bn128", kind, keys, hash, tag)
	}
	return newScheme("bls12_381", kind, keys, hash, tag)
}

func newScheme(curve string, kind Kind, keys Keys, hash dodeca.Hash, tag []byte) (*Scheme, error) {
	s, name := new(Scheme), C.CString(curve)
	defer C.free(unsafe.Pointer(name))
	status := C.dodeca_curve_init(&s.curve, name, nil)
	if status == C.DODECA_OK {
		status = C.dodeca_bls_init(&s.curve, &s.raw, C.dodeca_bls_kind(kind), C.dodeca_bls_keys(keys),
			C.dodeca_hash(hash), start(tag), count(tag))
	}
	if status == C.DODECA_OK {
		status = C.dodeca_bls_scheme_info(&s.raw, &s.info)
	}
	return result(s, status)
}

// PublicKey returns the bytes of the secret's public key.
func (s *Scheme) PublicKey(secret SecretKey) (EncodedKey, error) {
	return secret.fill(s.info.key_bytes, func(out []byte, raw *C.dodeca_scalar) C.dodeca_status {
		return C.dodeca_bls_public_key(&s.raw, start(out), count(out), raw)
	})
}

// Sign returns the message's signature.
func (s *Scheme) Sign(secret SecretKey, message []byte) ([]byte, error) {
	return secret.fill(s.info.signature_bytes, func(out []byte, raw *C.dodeca_scalar) C.dodeca_status {
		return C.dodeca_bls_sign(&s.raw, start(out), count(out), raw, start(message), count(message))
	})
}

// ProvePossession returns the proof that goes with the secret's public key. In any scheme but
// [Pop] it is [ErrOtherScheme].
func (s *Scheme) ProvePossession(secret SecretKey) ([]byte, error) {
	return secret.fill(s.info.signature_bytes, func(out []byte, raw *C.dodeca_scalar) C.dodeca_status {
		return C.dodeca_bls_prove_possession(&s.raw, start(out), count(out), raw)
	})
}

// Aggregate returns the sum of one or more signatures.
func (s *Scheme) Aggregate(signatures [][]byte) ([]byte, error) {
	var pins runtime.Pinner
	defer pins.Unpin()
	list, sum := make([]C.dodeca_bls_point, len(signatures)), make([]byte, s.info.signature_bytes)
	for k, signature := range signatures {
		list[k] = encoded(signature, &pins)
	}
	err := reported(0, func(culprit *C.size_t) C.dodeca_status {
		return C.dodeca_bls_aggregate(&s.raw, start(sum), count(sum), unsafe.SliceData(list), count(list), culprit)
	})
	if err != nil {
		return nil, err
	}
	return sum, nil
}

func result[T any](value T, status C.dodeca_status) (zero T, err error) {
	if err = statuses.ErrorOf(status); err != nil {
		return zero, err
	}
	return value, nil
}

func start(bytes []byte) *C.uint8_t { return (*C.uint8_t)(unsafe.SliceData(bytes)) }

func count[T any](items []T) C.size_t { return C.size_t(len(items)) }
