// Package precompiles has Ethereum's contracts on BN254 and BLS12-381, as types that go-ethereum's
// EVM.SetPrecompiles takes. Call data is public, so they run in variable time.
//
// On BN254, the zero value of each charges the gas of Istanbul and later forks.
package precompiles

import (
	"bytes"

	"dodeca/go/dodeca"
	"dodeca/go/vartime/geth/internal/faults"
)

// Add is the contract at address 6.
type Add struct {
	Byzantium bool // Charge the gas of the forks before Istanbul.
}

// ScalarMul is the contract at address 7.
type ScalarMul struct {
	Byzantium bool // Charge the gas of the forks before Istanbul.
}

// Pairing is the contract at address 8.
type Pairing struct {
	Byzantium bool // Charge the gas of the forks before Istanbul.
}

const pairSize = dodeca.G1Size + dodeca.G2Size

// price chooses between those of EIP-196 or EIP-197, and that of EIP-1108.
func price(byzantium bool, before, since uint64) uint64 {
	if byzantium {
		return before
	}
	return since
}

// RequiredGas returns the price of a call.
func (c Add) RequiredGas([]byte) uint64 { return price(c.Byzantium, 500, 150) }

// RequiredGas returns the price of a call.
func (c ScalarMul) RequiredGas([]byte) uint64 { return price(c.Byzantium, 40_000, 6_000) }

// RequiredGas returns the price of a call.
func (c Pairing) RequiredGas(input []byte) uint64 {
	pairs := uint64(len(input) / pairSize)
	return price(c.Byzantium, 100_000+80_000*pairs, 45_000+34_000*pairs)
}

func result(output []byte, err error) ([]byte, error) { return output, faults.Translate(err) }

// Run returns the sum of two points.
func (Add) Run(input []byte) ([]byte, error) { return result(dodeca.EcAddVartime(input)) }

// Run returns a multiple of a point.
func (ScalarMul) Run(input []byte) ([]byte, error) { return result(dodeca.EcMulVartime(input)) }

// Run returns the word 1 if the product of the pairings is 1, and 0 if not.
func (Pairing) Run(input []byte) ([]byte, error) { return result(dodeca.EcPairing(input)) }

// Name returns the contract's name in EIP-7910.
func (Add) Name() string { return "BN254_ADD" }

// Name returns the contract's name in EIP-7910.
func (ScalarMul) Name() string { return "BN254_MUL" }

// Name returns the contract's name in EIP-7910.
func (Pairing) Name() string { return "BN254_PAIRING" }

// Cacheable lets go-ethereum keep results.
func (Add) Cacheable() bool { return true }

// Cacheable lets go-ethereum keep results.
func (ScalarMul) Cacheable() bool { return true }

// Cacheable lets go-ethereum keep results.
func (Pairing) Cacheable() bool { return true }

// significant is the shortest input that gives the same result, in a contract that pads or cuts
// its input to that size.
func significant(input []byte, size int) []byte {
	return bytes.TrimRight(input[:min(len(input), size)], "\x00")
}

// NormalizeInput returns the key of a call in go-ethereum's cache.
func (Add) NormalizeInput(input []byte) ([]byte, bool) {
	return significant(input, 2*dodeca.G1Size), true
}

// NormalizeInput returns the key of a call in go-ethereum's cache.
func (ScalarMul) NormalizeInput(input []byte) ([]byte, bool) {
	return significant(input, dodeca.G1Size+len(dodeca.Scalar[dodeca.AltBN128]{})), true
}

// NormalizeInput returns the key of a call in go-ethereum's cache, and false if its length is wrong.
func (Pairing) NormalizeInput(input []byte) ([]byte, bool) { return input, len(input)%pairSize == 0 }
