package dodeca

// #cgo noescape dodeca_eth_ecadd_vartime
// #cgo nocallback dodeca_eth_ecadd_vartime
// #cgo noescape dodeca_eth_ecmul_vartime
// #cgo nocallback dodeca_eth_ecmul_vartime
// #cgo noescape dodeca_eth_precompile_vartime
// #cgo nocallback dodeca_eth_precompile_vartime
// #include "dodeca.h"
import "C"

import (
	"fmt"
	"sync"
	"unsafe"
)

// ethereum holds the prepared points of the point evaluation.
var ethereum = sync.OnceValue(func() *C.dodeca_eth {
	eth := new(C.dodeca_eth)
	certain(C.dodeca_eth_init(eth, nil))
	return eth
})

// CallError says why the call of a precompile fails, and where.
type CallError struct {
	Cause error

	// Offset is the place in the call data at which the faulty point, element or scalar begins. It
	// is 0 for a wrong length or proof, and at addresses 6 to 8.
	Offset int
}

func (e *CallError) Error() string {
	if e.Offset == 0 {
		return e.Cause.Error()
	}
	return fmt.Sprintf("%v, at byte %d", e.Cause, e.Offset)
}

// Unwrap returns the cause.
func (e *CallError) Unwrap() error { return e.Cause }

// PrecompileVartime runs Ethereum's precompile at an address from 6 to 8, or from 0x0a to 0x11, on
// public data. Gas is the caller's business. Every error is a [*CallError].
//
// A pairing check whose product is not 1 succeeds: its verdict is the last byte of the output.
func PrecompileVartime(address uint32, input []byte) ([]byte, error) {
	var out [C.DODECA_ETH_MAX_OUTPUT_BYTES]byte
	var written, offset C.size_t
	eth := ethereum()
	scratch := make([]byte, C.dodeca_eth_precompile_scratch(eth, C.uint(address), count(input)))
	room := unsafe.Pointer(start(scratch))
	status := C.dodeca_eth_precompile_vartime(eth, start(out[:]), count(out[:]), &written,
		C.uint(address), start(input), count(input), room, count(scratch), &offset)
	if err := errorOf(status); err != nil {
		return nil, &CallError{err, int(offset)}
	}
	return append([]byte(nil), out[:written]...), nil
}

// VerifyKZGProof returns nil if the proof shows that the polynomial behind the commitment has the
// value y at z, under the mainnet set-up, and only then. One that is well-formed and does not is
// [ErrWrongProof]. Points are compressed in [FormatZcash], and scalars are big-endian.
func VerifyKZGProof(commitment [48]byte, z, y [32]byte, proof [48]byte) error {
	return errorOf(C.dodeca_eth_verify_kzg_proof(ethereum(), start(commitment[:]), start(z[:]), start(y[:]), start(proof[:])))
}

// EcAdd is Ethereum's precompile at address 6: the sum of two points of G1. The call data is padded
// with zeros, or cut, to 128 bytes.
func EcAdd(input []byte) ([]byte, error) {
	out := make([]byte, G1Size)
	return output(out, C.dodeca_eth_ecadd(altBN128, start(out), count(out), start(input), count(input)))
}

// EcMul is the precompile at address 7: a point of G1 times a scalar. The call data is padded with
// zeros, or cut, to 96 bytes.
func EcMul(input []byte) ([]byte, error) {
	out := make([]byte, G1Size)
	return output(out, C.dodeca_eth_ecmul(altBN128, start(out), count(out), start(input), count(input)))
}

// EcAddVartime is [EcAdd] for public data, and sooner.
func EcAddVartime(input []byte) ([]byte, error) {
	out := make([]byte, G1Size)
	return output(out, C.dodeca_eth_ecadd_vartime(altBN128, start(out), count(out), start(input), count(input)))
}

// EcMulVartime is [EcMul] for public data, and sooner.
func EcMulVartime(input []byte) ([]byte, error) {
	out := make([]byte, G1Size)
	return output(out, C.dodeca_eth_ecmul_vartime(altBN128, start(out), count(out), start(input), count(input)))
}

// EcPairing is the precompile at address 8. It returns the big-endian word 1 if the product of the
// pairings is 1, and 0 if not. A pair is 192 bytes.
func EcPairing(input []byte) ([]byte, error) {
	out := make([]byte, C.DODECA_ETH_WORD_BYTES)
	return output(out, C.dodeca_eth_ecpairing(altBN128, start(out), count(out), start(input), count(input)))
}
