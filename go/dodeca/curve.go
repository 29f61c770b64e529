// Package dodeca computes optimal ate pairings on Barreto-Naehrig curves.
//
// A value carries its curve in its type, and is always a valid member of its group. The zero value
// is the identity. Only the methods that unmarshal change their receiver, so goroutines may share
// values.
//
// No branch or address depends on a point, a [Scalar] or a value in GT, except in what has Vartime
// in its name. Decoding and comparison reveal their verdict.
package dodeca

// #cgo CPPFLAGS: -I${SRCDIR}/../../include
// #include <stdlib.h>
// #include "dodeca.h"
import "C"

import (
	"math/big"
	"unsafe"

	_ "dodeca/generated" // The library itself.
)

// The lengths of encodings, which are the same on both curves.
const (
	G1Size = 2 * wordSize
	G2Size = 4 * wordSize
	GTSize = 12 * wordSize

	wordSize = 32
)

// Curve is [AltBN128] or [BN256].
type Curve interface {
	AltBN128 | BN256
	handle() *C.dodeca_curve
}

// AltBN128 is Ethereum's curve, which gnark calls bn254.
type AltBN128 struct{}

// BN256 is the curve of golang.org/x/crypto/bn256.
type BN256 struct{}

var altBN128, bn256 = choose("alt_bn128"), choose("bn256")

func (AltBN128) handle() *C.dodeca_curve { return altBN128 }
func (BN256) handle() *C.dodeca_curve    { return bn256 }

func handleOf[E Curve]() *C.dodeca_curve {
	var curve E
	return curve.handle()
}

func choose(name string) *C.dodeca_curve {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	curve := new(C.dodeca_curve)
	certain(C.dodeca_curve_init(curve, text, nil))
	return curve
}

func infoOf[E Curve]() *C.dodeca_info {
	info := new(C.dodeca_info)
	certain(C.dodeca_curve_info(handleOf[E](), info))
	return info
}

// Order returns the prime order r of the curve's groups.
func Order[E Curve]() *big.Int {
	return new(big.Int).SetBytes(C.GoBytes(unsafe.Pointer(&infoOf[E]().order), wordSize))
}

// Backend names the backend that was chosen for pairings on this CPU.
func Backend[E Curve]() string { return C.GoString(infoOf[E]().backend) }

func start(bytes []byte) *C.uint8_t { return (*C.uint8_t)(unsafe.SliceData(bytes)) }

func count[T any](items []T) C.size_t { return C.size_t(len(items)) }

// threadCount takes less than one thread for one.
func threadCount(threads int) C.int { return C.int(max(1, min(threads, C.DODECA_MAX_THREADS))) }
