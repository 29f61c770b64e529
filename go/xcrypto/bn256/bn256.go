// Package bn256 stands in for golang.org/x/crypto/bn256, with the same bytes and pairing.
//
// All three groups are written additively, and the zero value of each is its identity. The
// arithmetic is constant-time, but a scalar comes in a big.Int, whose length and sign are not.
package bn256

import (
	"crypto/rand"
	"io"
	"math/big"

	"dodeca/go/dodeca"
)

type curve = dodeca.BN256

// Order is the number of elements in each group.
var Order = dodeca.Order[curve]()

// G1 is a point of the curve.
type G1 struct{ point dodeca.G1[curve] }

// G2 is a point of the twist.
type G2 struct{ point dodeca.G2[curve] }

// GT is a value of the pairing.
type GT struct{ value dodeca.GT[curve] }

func scalar(k *big.Int) dodeca.Scalar { return dodeca.ScalarFromBigVartime[curve](k) }

// randomMultiple draws as the original does, so a seeded source gives the same keys.
func randomMultiple[P any](source io.Reader, multiple func(*big.Int) *P) (*big.Int, *P, error) {
	for {
		k, err := rand.Int(source, Order)
		if err != nil {
			return nil, nil, err
		}
		if k.Sign() != 0 {
			return k, multiple(k), nil
		}
	}
}

// RandomG1 returns a random k from 1 to Order − 1, and k times the generator.
func RandomG1(r io.Reader) (*big.Int, *G1, error) { return randomMultiple(r, new(G1).ScalarBaseMult) }

// RandomG2 returns a random k from 1 to Order − 1, and k times the generator.
func RandomG2(r io.Reader) (*big.Int, *G2, error) { return randomMultiple(r, new(G2).ScalarBaseMult) }

// Pair returns the optimal ate pairing.
func Pair(g1 *G1, g2 *G2) *GT { return &GT{dodeca.Pair(g1.point, g2.point)} }

// ScalarBaseMult sets e to k times the generator, and returns e.
func (e *G1) ScalarBaseMult(k *big.Int) *G1 { return e.ScalarMult(&G1{dodeca.GeneratorG1[curve]()}, k) }

// ScalarMult sets e to k times a, and returns e.
func (e *G1) ScalarMult(a *G1, k *big.Int) *G1 {
	e.point = a.point.Mul(scalar(k))
	return e
}

// Add sets e to a + b, and returns e.
func (e *G1) Add(a, b *G1) *G1 {
	e.point = a.point.Add(b.point)
	return e
}

// Neg sets e to −a, and returns e.
func (e *G1) Neg(a *G1) *G1 {
	e.point = a.point.Neg()
	return e
}

// Marshal returns the point's 64 bytes.
func (e *G1) Marshal() []byte { return e.point.Bytes() }

// Unmarshal sets e from what Marshal wrote, and returns e and true, or else nil and false.
func (e *G1) Unmarshal(m []byte) (*G1, bool) {
	if len(m) != dodeca.G1Size || e.point.UnmarshalBinary(m) != nil {
		return nil, false
	}
	return e, true
}

// ScalarBaseMult sets e to k times the generator, and returns e.
func (e *G2) ScalarBaseMult(k *big.Int) *G2 { return e.ScalarMult(&G2{dodeca.GeneratorG2[curve]()}, k) }

// ScalarMult sets e to k times a, and returns e.
func (e *G2) ScalarMult(a *G2, k *big.Int) *G2 {
	e.point = a.point.Mul(scalar(k))
	return e
}

// Add sets e to a + b, and returns e.
func (e *G2) Add(a, b *G2) *G2 {
	e.point = a.point.Add(b.point)
	return e
}

// Marshal returns the point's 128 bytes.
func (e *G2) Marshal() []byte { return e.point.Bytes() }

// Unmarshal sets e from what Marshal wrote, and returns e and true, or else nil and false.
func (e *G2) Unmarshal(m []byte) (*G2, bool) {
	if len(m) != dodeca.G2Size || e.point.UnmarshalBinary(m) != nil {
		return nil, false
	}
	return e, true
}

// ScalarMult sets e to k times a, and returns e.
func (e *GT) ScalarMult(a *GT, k *big.Int) *GT {
	e.value = a.value.Exp(scalar(k))
	return e
}

// Add sets e to a + b, and returns e.
func (e *GT) Add(a, b *GT) *GT {
	e.value = a.value.Mul(b.value)
	return e
}

// Neg sets e to −a, and returns e.
func (e *GT) Neg(a *GT) *GT {
	e.value = a.value.Inverse()
	return e
}

// Marshal returns the value's 384 bytes.
func (e *GT) Marshal() []byte { return e.value.Bytes() }

// Unmarshal sets e from what Marshal wrote, and returns e and true, or else nil and false.
func (e *GT) Unmarshal(m []byte) (*GT, bool) {
	if e.value.UnmarshalBinary(m) != nil {
		return nil, false
	}
	return e, true
}
