//go:build cgo

package dodeca

import (
	"crypto/rand"
	"encoding/binary"
	"io"
	"math/big"
)

// Scalar is an unsigned big-endian integer. The groups take it modulo their order.
type Scalar [scalarSize]byte

// NewScalar returns k as a scalar.
func NewScalar(k uint64) Scalar {
	var scalar Scalar
	binary.BigEndian.PutUint64(scalar[scalarSize-8:], k)
	return scalar
}

// ScalarFromBigVartime returns a scalar that is congruent to k, which may have any size and sign.
// Like all of math/big, it is not constant-time.
func ScalarFromBigVartime[E Curve](k *big.Int) Scalar {
	if k.Sign() < 0 || k.BitLen() > 8*scalarSize {
		k = new(big.Int).Mod(k, Order[E]())
	}
	var scalar Scalar
	k.FillBytes(scalar[:])
	return scalar
}

// RandomScalar returns a uniform scalar from 1 to r − 1. A nil source means [rand.Reader].
func RandomScalar[E Curve](source io.Reader) (Scalar, error) {
	if source == nil {
		source = rand.Reader
	}
	var order, scalar Scalar
	Order[E]().FillBytes(order[:])
	for {
		if _, err := io.ReadFull(source, scalar[:]); err != nil {
			return Scalar{}, err
		}
		borrow, bits := 0, 0
		for k := scalarSize - 1; k >= 0; k-- {
			borrow = (int(scalar[k]) - int(order[k]) + borrow) >> 8
			bits |= int(scalar[k])
		}
		if borrow&-bits < 0 { // It is below r, and not zero.
			return scalar, nil
		}
	}
}
