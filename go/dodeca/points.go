package dodeca

// #cgo noescape point_identity
// #cgo nocallback point_identity
// #cgo noescape point_decode
// #cgo nocallback point_decode
// #cgo noescape point_mul
// #cgo nocallback point_mul
// #include "points.h"
import "C"

import "unsafe"

// Point is a point of [G1] or [G2], written additively. The zero value is infinity.
type Point[E Curve, G Group] struct {
	_   [0]func() // == would not be constant-time, nor know the zero value.
	_   [0]E      // No conversion changes the curve.
	raw G
}

// G1 is a point of order r on the curve.
type G1[E Curve] = Point[E, g1]

// G2 is a point of order r on the twist.
type G2[E Curve] = Point[E, g2]

// Group tells G1 from G2. It serves to write a function for both.
type Group interface {
	g1 | g2
	isTwist() C.bool
	isSet() bool
}

type (
	g1 C.dodeca_g1
	g2 C.dodeca_g2
)

func (g1) isTwist() C.bool { return false }
func (g2) isTwist() C.bool { return true }
func (p g1) isSet() bool   { return p.tag != 0 }
func (p g2) isSet() bool   { return p.tag != 0 }

func (p *Point[E, G]) group() (C.bool, *C.dodeca_curve) { return p.raw.isTwist(), handleOf[E]() }

// out is the address at which C writes the point.
func (p *Point[E, G]) out() unsafe.Pointer { return unsafe.Pointer(&p.raw) }

// in is the address at which C reads the point. It spells out a zero value, so p must be a copy.
func (p *Point[E, G]) in() unsafe.Pointer {
	if twist, curve := p.group(); !p.raw.isSet() {
		certain(C.point_identity(twist, curve, p.out()))
	}
	return p.out()
}

func generator[E Curve, G Group]() (p Point[E, G]) {
	twist, curve := p.group()
	certain(C.point_generator(twist, curve, p.out()))
	return p
}

// GeneratorG1 returns the standard generator of G1.
func GeneratorG1[E Curve]() G1[E] { return generator[E, g1]() }

// GeneratorG2 returns the standard generator of G2.
func GeneratorG2[E Curve]() G2[E] { return generator[E, g2]() }

// IdentityG2 returns infinity in G2. Unlike the zero value, it may be the Q of an [Input].
func IdentityG2[E Curve]() (q G2[E]) {
	q.in()
	return q
}

// Add returns p + q. It takes an inversion, so add many points with [Sum].
func (p Point[E, G]) Add(q Point[E, G]) Point[E, G] {
	twist, curve := p.group()
	certain(C.point_add(twist, curve, p.out(), p.in(), q.in()))
	return p
}

// Sub returns p − q.
func (p Point[E, G]) Sub(q Point[E, G]) Point[E, G] {
	twist, curve := p.group()
	certain(C.point_sub(twist, curve, p.out(), p.in(), q.in()))
	return p
}

// Neg returns −p.
func (p Point[E, G]) Neg() Point[E, G] {
	twist, curve := p.group()
	certain(C.point_neg(twist, curve, p.out(), p.in()))
	return p
}

// Mul returns k times p.
func (p Point[E, G]) Mul(k Scalar[E]) Point[E, G] {
	twist, curve := p.group()
	certain(C.point_mul(twist, curve, p.out(), p.in(), start(k.bytes()), scalarSize))
	return p
}

// Equal reports whether p and q are the same point.
func (p Point[E, G]) Equal(q Point[E, G]) bool {
	var equal C.int
	twist, curve := p.group()
	certain(C.point_equal(twist, curve, &equal, p.in(), q.in()))
	return equal != 0
}

// IsIdentity reports whether p is infinity.
func (p Point[E, G]) IsIdentity() bool { return p.Equal(Point[E, G]{}) }

// Format says whose bytes a point is in: see docs/formats.md.
type Format int32

// On [AltBN128], uncompressed, FormatDodeca is Ethereum's too. Nearly every protocol on [BLS12381]
// sends its points in FormatZcash.
const (
	FormatDodeca   Format = C.DODECA_FORMAT_DODECA
	FormatGnark    Format = C.DODECA_FORMAT_GNARK
	FormatArkworks Format = C.DODECA_FORMAT_ARKWORKS
	FormatSolana   Format = C.DODECA_FORMAT_SOLANA
	FormatMcl      Format = C.DODECA_FORMAT_MCL
	FormatZcash    Format = C.DODECA_FORMAT_ZCASH
)

func (p *Point[E, G]) size() int {
	if p.raw.isTwist() {
		return 4 * fieldSizeOf[E]()
	}
	return 2 * fieldSizeOf[E]()
}

// Bytes returns x, then y. Infinity is all zeros.
func (p Point[E, G]) Bytes() []byte { return must(p.BytesAs(FormatDodeca)) }

// CompressedBytes returns the byte 2 + sgn0(y), then x. Infinity is all zeros.
func (p Point[E, G]) CompressedBytes() []byte { return must(p.CompressedBytesAs(FormatDodeca)) }

// BytesAs returns the uncompressed point as another library writes it.
func (p Point[E, G]) BytesAs(format Format) ([]byte, error) {
	out := make([]byte, p.size())
	twist, curve := p.group()
	return output(out, C.point_encode(twist, curve, start(out), count(out), p.in(), C.dodeca_format(format)))
}

// CompressedBytesAs returns the compressed point as another library writes it.
func (p Point[E, G]) CompressedBytesAs(format Format) ([]byte, error) {
	size := p.size() / 2
	if format == FormatDodeca {
		size++
	}
	out := make([]byte, size)
	twist, curve := p.group()
	return output(out, C.point_compress(twist, curve, start(out), count(out), p.in(), C.dodeca_format(format)))
}

func output(bytes []byte, status C.dodeca_status) ([]byte, error) {
	if err := errorOf(status); err != nil {
		return nil, err
	}
	return bytes, nil
}

func (p *Point[E, G]) decode(bytes []byte, format Format) error {
	twist, curve := p.group()
	return errorOf(C.point_decode(twist, curve, p.out(), start(bytes), count(bytes), C.dodeca_format(format)))
}

// DecodeG1 accepts exactly the encodings of points of G1, compressed or not.
func DecodeG1[E Curve](bytes []byte) (G1[E], error) { return DecodeG1As[E](bytes, FormatDodeca) }

// DecodeG2 accepts exactly the encodings of points of G2, compressed or not.
func DecodeG2[E Curve](bytes []byte) (G2[E], error) { return DecodeG2As[E](bytes, FormatDodeca) }

// DecodeG1As reads another library's point of G1.
func DecodeG1As[E Curve](bytes []byte, format Format) (p G1[E], err error) {
	err = p.decode(bytes, format)
	return p, err
}

// DecodeG2As reads another library's point of G2.
func DecodeG2As[E Curve](bytes []byte, format Format) (q G2[E], err error) {
	err = q.decode(bytes, format)
	return q, err
}

// MarshalBinary returns [Point.Bytes].
func (p Point[E, G]) MarshalBinary() ([]byte, error) { return p.Bytes(), nil }

// UnmarshalBinary sets p to a decoded point, or leaves it as it is and returns the cause.
func (p *Point[E, G]) UnmarshalBinary(bytes []byte) error {
	// cgo would check all of any struct that holds p.
	var decoded Point[E, G]
	err := decoded.decode(bytes, FormatDodeca)
	if err == nil {
		*p = decoded
	}
	return err
}
