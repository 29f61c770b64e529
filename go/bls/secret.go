package bls

// #include "dodeca.h"
import "C"

import (
	"crypto/subtle"
	"errors"
	"fmt"
	"runtime"
	"unsafe"
)

// SecretKey is an integer from 1 to r − 1. Its copies share one place in memory, which is wiped by
// [SecretKey.Wipe], or when it is collected. It is never printed or marshalled.
type SecretKey struct {
	_      [0]func()      // == would compare places.
	hidden unsafe.Pointer // To a secret. Reflection cannot follow it, even from a private field.
}

type secret struct {
	scalar C.dodeca_scalar
	curve  C.dodeca_curve
}

func (s *secret) wipe() { *s = secret{} }

func (s *Scheme) newSecret(write func(*C.dodeca_scalar) C.dodeca_status) (SecretKey, error) {
	place := &secret{curve: s.curve}
	runtime.SetFinalizer(place, (*secret).wipe)
	return result(SecretKey{hidden: unsafe.Pointer(place)}, write(&place.scalar))
}

// RandomKey returns a secret key from the system's generator, or dodeca.ErrNoRandomness.
func (s *Scheme) RandomKey() (SecretKey, error) {
	return s.newSecret(func(out *C.dodeca_scalar) C.dodeca_status { return C.dodeca_scalar_random(&s.curve, out) })
}

// KeyGen is that of the draft. The seed is secret, and has 32 bytes or more. The info may be empty.
func (s *Scheme) KeyGen(seed, info []byte) (SecretKey, error) {
	return s.newSecret(func(out *C.dodeca_scalar) C.dodeca_status {
		return C.dodeca_bls_keygen(&s.raw, out, start(seed), count(seed), start(info), count(info))
	})
}

const secretSize = 32

// DecodeSecretKey reads 32 big-endian bytes. 0 is [ErrZeroSecret], and r or more is
// dodeca.ErrScalarRange.
func (s *Scheme) DecodeSecretKey(bytes []byte) (SecretKey, error) {
	if subtle.ConstantTimeCompare(bytes, make([]byte, secretSize)) == 1 {
		return SecretKey{}, ErrZeroSecret
	}
	return s.newSecret(func(out *C.dodeca_scalar) C.dodeca_status {
		return C.dodeca_scalar_decode(&s.curve, out, start(bytes), count(bytes))
	})
}

// Bytes returns those 32 bytes. They are yours to wipe.
func (k SecretKey) Bytes() ([]byte, error) {
	return k.fill(secretSize, func(out []byte, raw *C.dodeca_scalar) C.dodeca_status {
		return C.dodeca_scalar_encode(&(*secret)(k.hidden).curve, start(out), count(out), raw)
	})
}

// fill returns so many bytes, which a call writes from the secret.
func (k SecretKey) fill(size C.size_t, call func([]byte, *C.dodeca_scalar) C.dodeca_status) ([]byte, error) {
	place := (*secret)(k.hidden)
	if place == nil || place.scalar.tag == 0 {
		return nil, ErrNoSecret
	}
	out := make([]byte, size)
	return result(out, call(out, &place.scalar))
}

// Wipe erases the key, and so all its copies. No goroutine may be using one.
func (k SecretKey) Wipe() {
	if k.hidden != nil {
		(*secret)(k.hidden).wipe()
	}
}

// Format prints the same for every key and verb.
func (SecretKey) Format(state fmt.State, _ rune) { fmt.Fprint(state, "bls.SecretKey{…}") }

// MarshalText fails, so that a key is neither leaked into JSON nor silently left out of it.
func (SecretKey) MarshalText() ([]byte, error) {
	return nil, errors.New("bls: a secret key is not marshalled: call Bytes to store it")
}
