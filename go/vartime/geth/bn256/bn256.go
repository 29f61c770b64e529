// Package bn256 stands in for github.com/ethereum/go-ethereum/crypto/bn256, whose curve is
// alt_bn128. Like the original it is for public data: Add and ScalarMult take variable time.
package bn256

import (
	"errors"
	"math/big"
	"slices"

	"dodeca/go/dodeca"
	"dodeca/go/vartime/geth/internal/faults"
)

type curve = dodeca.AltBN128

// G1 is a point of the curve. The zero value is infinity.
type G1 struct {
	encoded [dodeca.G1Size]byte // Always valid.
}

// G2 is a point of order r on the twist. The zero value is infinity.
type G2 struct {
	point dodeca.G2[curve]
}

// Add sets g to a + b.
func (g *G1) Add(a, b *G1) {
	var input [2 * dodeca.G1Size]byte
	copy(input[copy(input[:], a.encoded[:]):], b.encoded[:])
	g.encoded = [dodeca.G1Size]byte(valid(dodeca.EcAddVartime(input[:])))
}

// ScalarMult sets g to a times the scalar, which may have any size and sign.
func (g *G1) ScalarMult(a *G1, scalar *big.Int) {
	const wordSize = 32
	if scalar.Sign() < 0 || scalar.BitLen() > 8*wordSize {
		scalar = new(big.Int).Mod(scalar, dodeca.Order[curve]())
	}
	var input [dodeca.G1Size + wordSize]byte
	scalar.FillBytes(input[copy(input[:], a.encoded[:]):])
	g.encoded = [dodeca.G1Size]byte(valid(dodeca.EcMulVartime(input[:])))
}

// valid returns the result of a call on a G1, which Unmarshal has checked.
func valid[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

// Marshal returns the point's 64 bytes.
func (g *G1) Marshal() []byte { return slices.Clone(g.encoded[:]) }

// Marshal returns the point's 128 bytes.
func (g *G2) Marshal() []byte { return g.point.Bytes() }

// Unmarshal reads a point from the start of buf, and returns its length. On failure g is unchanged.
func (g *G1) Unmarshal(buf []byte) (int, error) {
	if len(buf) < dodeca.G1Size {
		return 0, errors.New("invalid G1 point size")
	}
	if _, err := dodeca.DecodeG1[curve](buf[:dodeca.G1Size]); err != nil {
		return 0, faults.Translate(err)
	}
	return copy(g.encoded[:], buf), nil
}

// Unmarshal reads a point from the start of buf, and returns its length. On failure g is unchanged.
func (g *G2) Unmarshal(buf []byte) (int, error) {
	if len(buf) < dodeca.G2Size {
		return 0, errors.New("invalid G2 point size")
	}
	if err := g.point.UnmarshalBinary(buf[:dodeca.G2Size]); err != nil {
		return 0, faults.Translate(err)
	}
	return dodeca.G2Size, nil
}

func withoutNil[T any](points []*T) []*T {
	return slices.DeleteFunc(slices.Clone(points), func(point *T) bool { return point == nil })
}

// PairingCheck reports whether the product of the pairings of a[k] and b[k] is 1.
//
// As in the original, nil points are left out of each list. Then an empty a gives true, and lists
// of different lengths give false.
func PairingCheck(a []*G1, b []*G2) bool {
	a, b = withoutNil(a), withoutNil(b)
	if len(a) != len(b) {
		return len(a) == 0
	}
	inputs := make([]dodeca.Input[curve], len(a))
	for k := range inputs {
		inputs[k].P, inputs[k].Q = valid(dodeca.DecodeG1[curve](a[k].encoded[:])), b[k].point
		if inputs[k].Q.IsIdentity() { // It may be the zero value, which the original takes.
			inputs[k].Q = dodeca.IdentityG2[curve]()
		}
	}
	return dodeca.PairingCheck(inputs)
}
