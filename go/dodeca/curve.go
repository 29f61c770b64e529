// Package dodeca computes optimal ate pairings on BLS12-381 and on Barreto-Naehrig curves.
//
// A value carries its curve in its type, and is always a valid member of its group. The zero value
// is the identity. Only the methods that unmarshal change their receiver, so goroutines may share
// values.
//
// No branch or address depends on a point, a [Scalar] or a value in GT, except in what has Vartime
// or Verify in its name. Decoding and comparison reveal their verdict.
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

// The lengths of encodings on [AltBN128] and [BN256].
const (
	G1Size = 2 * bnFieldSize
	G2Size = 4 * bnFieldSize
	GTSize = 12 * bnFieldSize
)

// The lengths of encodings on [BLS12381].
const (
	G1SizeBLS12381 = 2 * blsFieldSize
	G2SizeBLS12381 = 4 * blsFieldSize
	GTSizeBLS12381 = 12 * blsFieldSize
)

const (
	bnFieldSize  = 32
	blsFieldSize = 48
	scalarSize   = 32 // And that of r, on every curve.
)

// Curve is [BLS12381], [AltBN128] or [BN256].
type Curve interface {
	BLS12381 | AltBN128 | BN256
	handle() *C.dodeca_curve
	fieldSize() int
}

// BLS12381 is the curve of Ethereum's beacon chain, Zcash, Filecoin and drand.
type BLS12381 struct{}

// AltBN128 is Ethereum's curve, which gnark calls bn254.
type AltBN128 struct{}

// BN256 is the curve of golang.org/x/crypto/bn256.
type BN256 struct{}

var bls12381, altBN128, bn256 = choose("bls12_381"), choose("alt_bn128"), choose("bn256")

func (BLS12381) handle() *C.dodeca_curve { return bls12381 }
func (AltBN128) handle() *C.dodeca_curve { return altBN128 }
func (BN256) handle() *C.dodeca_curve    { return bn256 }

func (BLS12381) fieldSize() int { return blsFieldSize }
func (AltBN128) fieldSize() int { return bnFieldSize }
func (BN256) fieldSize() int    { return bnFieldSize }

func fieldSizeOf[E Curve]() int {
	var curve E
	return curve.fieldSize()
}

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
	return new(big.Int).SetBytes(C.GoBytes(unsafe.Pointer(&infoOf[E]().order), scalarSize))
}

// Backend names the backend that was chosen for pairings on this CPU.
func Backend[E Curve]() string { return C.GoString(infoOf[E]().backend) }

func start(bytes []byte) *C.uint8_t { return (*C.uint8_t)(unsafe.SliceData(bytes)) }

func count[T any](items []T) C.size_t { return C.size_t(len(items)) }

// threadCount takes less than one thread for one.
func threadCount(threads int) C.int { return C.int(max(1, min(threads, C.DODECA_MAX_THREADS))) }
