package dodeca

// #cgo noescape scalar_apply
// #cgo nocallback scalar_apply
// #include "scalars.h"
import "C"

import (
	"encoding/binary"
	"io"
	"math/big"
	"unsafe"
)

// Scalar is an integer modulo the order r of the curve's groups. The zero value is 0.
//
// It is an array so that gob reads what version 0.2.0 stored. Compare scalars with [Scalar.Equal],
// since == is not constant-time.
type Scalar[E Curve] [scalarSize]digit[E]

// digit is a byte of its own type, so that no conversion makes a scalar or changes its curve.
type digit[E Curve] byte

// bytes is the scalar's own memory, big-endian.
func (k *Scalar[E]) bytes() []byte { return (*[scalarSize]byte)(unsafe.Pointer(k))[:] }

func scalarOf[E Curve](raw *C.dodeca_scalar, status C.dodeca_status) (k Scalar[E], err error) {
	if err = errorOf(status); err == nil {
		certain(C.dodeca_scalar_encode(handleOf[E](), start(k.bytes()), scalarSize, raw))
	}
	return k, err
}

// NewScalar returns n as a scalar.
func NewScalar[E Curve](n uint64) (k Scalar[E]) {
	binary.BigEndian.PutUint64(k.bytes()[scalarSize-8:], n)
	return k
}

// DecodeScalar reads 32 big-endian bytes. An integer of r or more is [ErrScalarRange].
func DecodeScalar[E Curve](bytes []byte) (Scalar[E], error) {
	var raw C.dodeca_scalar
	return scalarOf[E](&raw, C.dodeca_scalar_decode(handleOf[E](), &raw, start(bytes), count(bytes)))
}

// ReduceScalar returns a big-endian integer of any length, modulo r. From a hash, take 48 bytes or
// more.
func ReduceScalar[E Curve](bytes []byte) Scalar[E] {
	var raw C.dodeca_scalar
	return must(scalarOf[E](&raw, C.dodeca_scalar_reduce(handleOf[E](), &raw, start(bytes), count(bytes))))
}

// ReduceBigVartime returns n modulo r, for any size and sign. Like all of math/big, it is not
// constant-time.
func ReduceBigVartime[E Curve](n *big.Int) Scalar[E] {
	k := ReduceScalar[E](n.Bytes())
	if n.Sign() < 0 {
		return k.Neg()
	}
	return k
}

// RandomScalar returns a uniform scalar from 1 to r − 1. A nil source means the system's generator,
// whose failure is [ErrNoRandomness].
func RandomScalar[E Curve](source io.Reader) (Scalar[E], error) {
	for {
		k, err := draw[E](source)
		if err != nil || !k.IsZero() {
			return k, err
		}
	}
}

// draw returns 0 in place of an integer that is too large.
func draw[E Curve](source io.Reader) (Scalar[E], error) {
	if source == nil {
		var raw C.dodeca_scalar
		return scalarOf[E](&raw, C.dodeca_scalar_random(handleOf[E](), &raw))
	}
	bytes := make([]byte, scalarSize)
	defer clear(bytes)
	if _, err := io.ReadFull(source, bytes); err != nil {
		return Scalar[E]{}, err
	}
	k, _ := DecodeScalar[E](bytes)
	return k, nil
}

// Bytes returns the scalar's 32 big-endian bytes.
func (k Scalar[E]) Bytes() []byte {
	k = ReduceScalar[E](k.bytes())
	return k.bytes()
}

func (k Scalar[E]) apply(operation C.scalar_operation, m Scalar[E]) Scalar[E] {
	certain(C.scalar_apply(handleOf[E](), operation, start(k.bytes()), start(m.bytes())))
	return k
}

// Add returns k + m.
func (k Scalar[E]) Add(m Scalar[E]) Scalar[E] { return k.apply(C.scalar_add, m) }

// Sub returns k − m.
func (k Scalar[E]) Sub(m Scalar[E]) Scalar[E] { return k.apply(C.scalar_sub, m) }

// Neg returns −k.
func (k Scalar[E]) Neg() Scalar[E] { return Scalar[E]{}.Sub(k) }

// Mul returns k times m.
func (k Scalar[E]) Mul(m Scalar[E]) Scalar[E] { return k.apply(C.scalar_mul, m) }

// Inverse returns one over k, or [ErrNoInverse] if k is 0. Only that is revealed.
func (k Scalar[E]) Inverse() (Scalar[E], error) {
	if k.IsZero() {
		return Scalar[E]{}, ErrNoInverse
	}
	return k.apply(C.scalar_inv, k), nil
}

// Equal reports whether k and m are the same scalar.
func (k Scalar[E]) Equal(m Scalar[E]) bool {
	var equal C.int
	certain(C.scalar_equal(handleOf[E](), &equal, start(k.bytes()), start(m.bytes())))
	return equal != 0
}

// IsZero reports whether k is 0.
func (k Scalar[E]) IsZero() bool { return k.Equal(Scalar[E]{}) }
