package dodeca

// #cgo noescape dodeca_eth_ecadd_vartime
// #cgo nocallback dodeca_eth_ecadd_vartime
// #cgo noescape dodeca_eth_ecmul_vartime
// #cgo nocallback dodeca_eth_ecmul_vartime
// #include "dodeca.h"
import "C"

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
