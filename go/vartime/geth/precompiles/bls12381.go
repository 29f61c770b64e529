package precompiles

import (
	"cmp"
	"slices"

	"dodeca/go/dodeca"
)

// BLS12381 is a contract on that curve. Its value is its address.
type BLS12381 byte

// EIP-4844's contract, which came with Cancun, and those of EIP-2537, which came with Prague.
const (
	PointEvaluation BLS12381 = 0x0a + iota
	G1Add
	G1MSM
	G2Add
	G2MSM
	PairingCheck
	MapFpToG1
	MapFp2ToG2
)

// The lengths of things in EIP-2537's call data.
const (
	fpSize   = 64
	g1Size   = 2 * fpSize
	g2Size   = 4 * fpSize
	wordSize = 32
)

type terms struct {
	name      string
	size      int    // Of the call data, or of each item of a list.
	gas, each uint64 // For a call, and for each item of a list.
	discounts []uint64
}

var termsOf = [256]terms{
	PointEvaluation: {"KZG_POINT_EVALUATION", 192, 50_000, 0, nil},
	G1Add:           {"BLS12_G1ADD", 2 * g1Size, 375, 0, nil},
	G1MSM:           {"BLS12_G1MSM", g1Size + wordSize, 0, 12_000, discountsInG1},
	G2Add:           {"BLS12_G2ADD", 2 * g2Size, 600, 0, nil},
	G2MSM:           {"BLS12_G2MSM", g2Size + wordSize, 0, 22_500, discountsInG2},
	PairingCheck:    {"BLS12_PAIRING_CHECK", g1Size + g2Size, 37_700, 32_600, nil},
	MapFpToG1:       {"BLS12_MAP_FP_TO_G1", fpSize, 5_500, 0, nil},
	MapFp2ToG2:      {"BLS12_MAP_FP2_TO_G2", 2 * fpSize, 23_800, 0, nil},
}

// RequiredGas returns the price of a call.
func (c BLS12381) RequiredGas(input []byte) uint64 {
	t := &termsOf[c]
	if t.each == 0 || len(input) < t.size {
		return t.gas
	}
	items, thousandths := len(input)/t.size, uint64(1000)
	if t.discounts != nil {
		thousandths = t.discounts[min(items, len(t.discounts))-1]
	}
	return t.gas + uint64(items)*t.each*thousandths/1000
}

// Run returns the output of a call. A value that is none of the constants runs nothing.
func (c BLS12381) Run(input []byte) ([]byte, error) {
	if termsOf[c].name == "" {
		return nil, dodeca.ErrUnknownAddress
	}
	output, err := dodeca.PrecompileVartime(uint32(c), input)
	if err == nil {
		return output, nil
	}
	fault := err.(*dodeca.CallError)
	switch {
	case c == PointEvaluation:
		return nil, evaluationError(fault, input)
	case fault.Cause != dodeca.ErrNotInSubgroup:
		return nil, cmp.Or(eip2537Errors[fault.Cause], err)
	case c == G1MSM:
		return nil, errOutsideG1
	case c == G2MSM || fault.Offset%termsOf[c].size != 0:
		return nil, errOutsideG2
	}
	// go-ethereum decodes both points of a pair before it checks a subgroup. G2Add only decodes.
	if _, err := G2Add.Run(slices.Repeat(input[fault.Offset+g1Size:][:g2Size], 2)); err != nil {
		return nil, err
	}
	return nil, errOutsideG1
}

// Name returns the contract's name in EIP-7910.
func (c BLS12381) Name() string { return termsOf[c].name }

// Cacheable lets go-ethereum keep results.
func (BLS12381) Cacheable() bool { return true }

// NormalizeInput returns the key of a call in go-ethereum's cache, and false if its length is wrong.
func (c BLS12381) NormalizeInput(input []byte) ([]byte, bool) {
	t := &termsOf[c]
	return input, len(input) == t.size || t.each != 0 && len(input) != 0 && len(input)%t.size == 0
}
