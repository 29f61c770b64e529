package dodeca

// #cgo noescape dodeca_gt_pow
// #cgo nocallback dodeca_gt_pow
// #include "dodeca.h"
import "C"

// GT is a value of the pairing, written multiplicatively. The zero value is 1.
type GT[E Curve] struct {
	_   [0]func() // == would not be constant-time, nor know the zero value.
	_   [0]E      // No conversion changes the curve.
	raw C.dodeca_gt
}

// in is the address at which C reads the value. It spells out a zero value, so x must be a copy.
func (x *GT[E]) in() *C.dodeca_gt {
	if x.raw.tag == 0 {
		certain(C.dodeca_gt_identity(handleOf[E](), &x.raw))
	}
	return &x.raw
}

// GeneratorGT returns the pairing of the generators of G1 and G2.
func GeneratorGT[E Curve]() (x GT[E]) {
	certain(C.dodeca_gt_generator(handleOf[E](), &x.raw))
	return x
}

// Mul returns x·y.
func (x GT[E]) Mul(y GT[E]) GT[E] {
	certain(C.dodeca_gt_mul(handleOf[E](), &x.raw, x.in(), y.in()))
	return x
}

// Div returns x/y.
func (x GT[E]) Div(y GT[E]) GT[E] {
	certain(C.dodeca_gt_div(handleOf[E](), &x.raw, x.in(), y.in()))
	return x
}

// Inverse returns 1/x.
func (x GT[E]) Inverse() GT[E] {
	certain(C.dodeca_gt_inv(handleOf[E](), &x.raw, x.in()))
	return x
}

// Exp returns x to the power k.
func (x GT[E]) Exp(k Scalar[E]) GT[E] {
	certain(C.dodeca_gt_pow(handleOf[E](), &x.raw, x.in(), start(k.bytes()), scalarSize))
	return x
}

// ToMcl turns our pairing of two points into that of mcl, gnark, arkworks and snarkjs. On BLS12-381
// they are the same.
func (x GT[E]) ToMcl() GT[E] {
	certain(C.dodeca_gt_to_mcl(handleOf[E](), &x.raw, x.in()))
	return x
}

// Equal reports whether x and y are the same value.
func (x GT[E]) Equal(y GT[E]) bool {
	var equal C.int
	certain(C.dodeca_gt_equal(handleOf[E](), &equal, x.in(), y.in()))
	return equal != 0
}

// IsIdentity reports whether x is 1.
func (x GT[E]) IsIdentity() bool { return x.Equal(GT[E]{}) }

// Bytes returns the encoding of docs/formats.md.
func (x GT[E]) Bytes() []byte {
	out := make([]byte, 12*fieldSizeOf[E]())
	certain(C.dodeca_gt_encode(handleOf[E](), start(out), count(out), x.in()))
	return out
}

// DecodeGT accepts exactly the encodings of members of GT.
func DecodeGT[E Curve](bytes []byte) (x GT[E], err error) {
	err = errorOf(C.dodeca_gt_decode(handleOf[E](), &x.raw, start(bytes), count(bytes)))
	return x, err
}

// MarshalBinary returns [GT.Bytes].
func (x GT[E]) MarshalBinary() ([]byte, error) { return x.Bytes(), nil }

// UnmarshalBinary sets x to a decoded value, or leaves it as it is and returns the cause.
func (x *GT[E]) UnmarshalBinary(bytes []byte) error {
	decoded, err := DecodeGT[E](bytes)
	if err == nil {
		*x = decoded
	}
	return err
}
