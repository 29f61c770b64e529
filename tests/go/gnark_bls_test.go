package tests

import (
	"errors"
	"math/big"
	"testing"

	"dodeca/go/dodeca"
	gnark "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fp"
)

// sameForms checks both forms of a point against gnark's bytes, in both directions.
func sameForms[G dodeca.Group](t *testing.T, ours dodeca.Point[bls, G], short, long []byte,
	decode func([]byte, dodeca.Format) (dodeca.Point[bls, G], error)) {
	t.Helper()
	for _, format := range []dodeca.Format{dodeca.FormatGnark, dodeca.FormatZcash} {
		sameBytes(t, must(ours.CompressedBytesAs(format)), short)
		sameBytes(t, must(ours.BytesAs(format)), long)
		holds(t, "both decode", must(decode(short, format)).Equal(ours) && must(decode(long, format)).Equal(ours))
	}
}

func samePoints(t *testing.T, p dodeca.G1[bls], q dodeca.G2[bls], theirP gnark.G1Affine, theirQ gnark.G2Affine) {
	t.Helper()
	shortP, shortQ := theirP.Bytes(), theirQ.Bytes()
	sameForms(t, p, shortP[:], theirP.Marshal(), dodeca.DecodeG1As[bls])
	sameForms(t, q, shortQ[:], theirQ.Marshal(), dodeca.DecodeG2As[bls])
}

func TestBLS12381SizesAreGnarks(t *testing.T) {
	ours := [...]int{dodeca.G1SizeBLS12381, dodeca.G2SizeBLS12381, dodeca.GTSizeBLS12381}
	holds(t, "they agree", ours == [...]int{gnark.SizeOfG1AffineUncompressed, gnark.SizeOfG2AffineUncompressed, gnark.SizeOfGT})
}

func TestBLS12381PairingsAndBytesAreGnarks(t *testing.T) {
	s := newSource("bls12_381")
	var inputs []dodeca.Input[bls]
	var theirPs []gnark.G1Affine
	var theirQs []gnark.G2Affine
	for k := range 30 {
		a, b := s.scalar(), s.scalar()
		if k < 2 {
			[]*big.Int{a, b}[k].SetInt64(0)
		}
		p := dodeca.GeneratorG1[bls]().Mul(dodeca.ReduceScalar[bls](word(a)))
		q := dodeca.GeneratorG2[bls]().Mul(dodeca.ReduceScalar[bls](word(b)))
		theirPs = append(theirPs, *new(gnark.G1Affine).ScalarMultiplicationBase(a.Mod(a, s.r)))
		theirQs = append(theirQs, *new(gnark.G2Affine).ScalarMultiplicationBase(b.Mod(b, s.r)))
		samePoints(t, p, q, theirPs[k], theirQs[k])

		value := must(gnark.Pair(theirPs[k:], theirQs[k:]))
		sameBytes(t, dodeca.Pair(p, q).Bytes(), value.Marshal())
		sameBytes(t, dodeca.Pair(p, q).ToMcl().Bytes(), value.Marshal())
		inputs = append(inputs, []dodeca.Input[bls]{{P: p, Q: q}, {P: p, Prepared: dodeca.Prepare(q)}}[k%2])
	}
	product := must(gnark.Pair(theirPs, theirQs))
	sameBytes(t, dodeca.PairProduct(inputs).Bytes(), product.Marshal())
}

func TestBLS12381HashesAreGnarks(t *testing.T) {
	s := newSource("bls12_381")
	for size := range 10 {
		message, tag := s.bytes(30*size), s.bytes(1+size)
		p := must(dodeca.HashToG1[bls](dodeca.SHA256, message, tag))
		q := must(dodeca.HashToG2[bls](dodeca.SHA256, message, tag))
		samePoints(t, p, q, must(gnark.HashToG1(message, tag)), must(gnark.HashToG2(message, tag)))

		u := must(fp.Hash(message, tag, 2))
		p = must(dodeca.MapToG1[bls](u[0].Marshal()))
		q = must(dodeca.MapToG2[bls](append(u[1].Marshal(), u[0].Marshal()...)))
		samePoints(t, p, q, gnark.MapToG1(u[0]), gnark.MapToG2(gnark.E2{A0: u[0], A1: u[1]}))
	}
}

func TestBLS12381RefusesAPartOfOrderThree(t *testing.T) {
	_, _, g, _ := gnark.Generators()
	third := gnark.G1Affine{Y: fp.NewElement(2)}
	for _, p := range []*gnark.G1Affine{&third, new(gnark.G1Affine).Add(&g, &third)} {
		holds(t, "it is on the curve alone", p.IsOnCurve() && !p.IsInSubGroup())
		short := p.Bytes()
		for _, err := range []error{
			errorOf(dodeca.DecodeG1As[bls](short[:], dodeca.FormatGnark)),
			new(dodeca.G1[bls]).UnmarshalBinary(p.Marshal()),
			errorOf(dodeca.PairingCheckEncoded[bls](append(p.Marshal(), dodeca.IdentityG2[bls]().Bytes()...), nil)),
		} {
			holds(t, "it is refused", errors.Is(err, dodeca.ErrNotInSubgroup))
		}
	}
}
