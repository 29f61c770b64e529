package bls

// #include "dodeca.h"
import "C"

import (
	"bytes"
	"runtime"
	"unsafe"
)

// Key is a public key: an [EncodedKey], which each call checks, or a [*DecodedKey], which none does.
type Key interface {
	point(*runtime.Pinner) C.dodeca_bls_point
}

// EncodedKey is bytes that are said to be a public key.
type EncodedKey []byte

// DecodedKey is a public key that has been checked. It serves any scheme with the same curve and
// group of keys, and goroutines may share it.
type DecodedKey struct {
	object *C.dodeca_g2 // A dodeca_g1 fits too, and either begins with its tag.
	bytes  EncodedKey
}

// DecodeKey checks a public key once, for many uses. Infinity is [ErrInfinity].
func (s *Scheme) DecodeKey(key []byte) (*DecodedKey, error) {
	g2 := new(C.dodeca_g2)
	g1 := (*C.dodeca_g1)(unsafe.Pointer(g2))
	return result(&DecodedKey{g2, bytes.Clone(key)}, C.dodeca_bls_decode_key(&s.raw, g1, g2, start(key), count(key)))
}

// Bytes returns those from which the key was decoded.
func (k *DecodedKey) Bytes() EncodedKey { return bytes.Clone(k.bytes) }

func (k EncodedKey) point(pins *runtime.Pinner) C.dodeca_bls_point { return encoded(k, pins) }

func (k *DecodedKey) point(pins *runtime.Pinner) (point C.dodeca_bls_point) {
	if k != nil && k.object != nil {
		pins.Pin(k.object)
		point.object = unsafe.Pointer(k.object)
	}
	return point
}

// pointOf passes a nil key as no bytes, which the library refuses.
func pointOf(key Key, pins *runtime.Pinner) C.dodeca_bls_point {
	if key == nil {
		return C.dodeca_bls_point{}
	}
	return key.point(pins)
}

func encoded(point []byte, pins *runtime.Pinner) C.dodeca_bls_point {
	return C.dodeca_bls_point{bytes: pinned(point, pins), length: count(point)}
}

// pinned is for a pointer that C finds in Go's memory. It points to a copy, since cgo would check all
// of any struct that holds the bytes.
func pinned(data []byte, pins *runtime.Pinner) *C.uint8_t {
	if len(data) == 0 {
		return nil
	}
	copied := start(bytes.Clone(data))
	pins.Pin(copied)
	return copied
}
