package bn256

import (
	"fmt"
	"math/big"
	"slices"
)

// The original's layouts of the numbers in an encoding.
const (
	fp2  = "(%d,%d)"
	fp6  = "(" + fp2 + "," + fp2 + "," + fp2 + ")"
	fp12 = "(" + fp6 + "," + fp6 + ")"
)

func text(layout string, encoded []byte) string {
	var numbers []any
	for word := range slices.Chunk(encoded, 32) {
		numbers = append(numbers, new(big.Int).SetBytes(word))
	}
	return fmt.Sprintf(layout, numbers...)
}

// String returns the affine coordinates in decimal. It is not constant-time.
func (e *G1) String() string {
	if e.value.IsIdentity() {
		return "bn256.G1(0, 1)"
	}
	return text("bn256.G1(%d, %d)", e.Marshal())
}

// String returns x, y and z in decimal, where z is 1 or 0. It is not constant-time.
func (e *G2) String() string {
	if e.value.IsIdentity() {
		return "bn256.G2((0,0), (0,1), (0,0))"
	}
	return text("bn256.G2("+fp2+", "+fp2+", (0,1))", e.Marshal())
}

// String returns the coefficients in decimal. It is not constant-time.
func (e *GT) String() string { return text("bn256.GT"+fp12, e.value.Bytes()) }
