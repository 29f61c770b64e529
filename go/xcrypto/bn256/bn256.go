// Package bn256 stands in for golang.org/x/crypto/bn256, with the same bytes and pairing.
//
// All three groups are written additively, and a zero value as an input panics. But as in the
// original, a point that is also the receiver starts as infinity, so sum.Add(sum, p) works.
//
// The arithmetic is constant-time, but a scalar comes in a big.Int, whose length and sign are not.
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
type G1 struct {
	member[dodeca.G1[curve], *dodeca.G1[curve]]
}

// G2 is a point of the twist.
type G2 struct {
	member[dodeca.G2[curve], *dodeca.G2[curve]]
}

// GT is a value of the pairing.
type GT struct {
	member[dodeca.GT[curve], *dodeca.GT[curve]]
}

func scalar(k *big.Int) dodeca.Scalar[curve] { return dodeca.ReduceBigVartime[curve](k) }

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
func Pair(g1 *G1, g2 *G2) *GT {
	e := new(GT)
	e.set(dodeca.Pair(g1.get(), g2.get()))
	return e
}

// ScalarBaseMult sets e to k times the generator, and returns e.
func (e *G1) ScalarBaseMult(k *big.Int) *G1 {
	e.set(dodeca.GeneratorG1[curve]().Mul(scalar(k)))
	return e
}

// ScalarMult sets e to k times a, and returns e.
func (e *G1) ScalarMult(a *G1, k *big.Int) *G1 {
	e.isSet = true
	e.set(a.get().Mul(scalar(k)))
	return e
}

// Add sets e to a + b, and returns e.
func (e *G1) Add(a, b *G1) *G1 {
	e.isSet = true
	e.set(a.get().Add(b.get()))
	return e
}

// Neg sets e to −a, and returns e.
func (e *G1) Neg(a *G1) *G1 {
	e.isSet = true
	e.set(a.get().Neg())
	return e
}

// Marshal returns the point's 64 bytes.
func (e *G1) Marshal() []byte { return e.get().Bytes() }

// Unmarshal sets e from what Marshal wrote, and returns e and true, or else nil and false.
func (e *G1) Unmarshal(m []byte) (*G1, bool) {
	if len(m) != dodeca.G1Size || e.UnmarshalBinary(m) != nil {
		return nil, false
	}
	return e, true
}

// ScalarBaseMult sets e to k times the generator, and returns e.
func (e *G2) ScalarBaseMult(k *big.Int) *G2 {
	e.set(dodeca.GeneratorG2[curve]().Mul(scalar(k)))
	return e
}

// ScalarMult sets e to k times a, and returns e.
func (e *G2) ScalarMult(a *G2, k *big.Int) *G2 {
	e.isSet = true
	e.set(a.get().Mul(scalar(k)))
	return e
}

// Add sets e to a + b, and returns e.
func (e *G2) Add(a, b *G2) *G2 {
	e.isSet = true
	e.set(a.get().Add(b.get()))
	return e
}

// Marshal returns the point's 128 bytes.
func (e *G2) Marshal() []byte { return e.get().Bytes() }

// Unmarshal sets e from what Marshal wrote, and returns e and true, or else nil and false.
func (e *G2) Unmarshal(m []byte) (*G2, bool) {
	if len(m) != dodeca.G2Size || e.UnmarshalBinary(m) != nil {
		return nil, false
	}
	return e, true
}

// ScalarMult sets e to k times a, and returns e.
func (e *GT) ScalarMult(a *GT, k *big.Int) *GT {
	e.set(a.get().Exp(scalar(k)))
	return e
}

// Add sets e to a + b, and returns e.
func (e *GT) Add(a, b *GT) *GT {
	e.set(a.get().Mul(b.get()))
	return e
}

// Neg sets e to −a, and returns e.
func (e *GT) Neg(a *GT) *GT {
	e.set(a.get().Inverse())
	return e
}

// Marshal returns the value's 384 bytes.
func (e *GT) Marshal() []byte { return e.get().Bytes() }

// Unmarshal sets e from what Marshal wrote, and returns e and true, or else nil and false.
func (e *GT) Unmarshal(m []byte) (*GT, bool) {
	if e.UnmarshalBinary(m) != nil {
		return nil, false
	}
	return e, true
}
