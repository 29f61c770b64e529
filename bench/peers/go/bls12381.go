// The subjects of gnark-crypto on bls12_381.
package main

import (
	"maps"

	bls "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
)

func onBLS12381() map[string]subject {
	_, _, g1, g2 := bls.Generators()
	scalars := make(fr.Vector, 65536+inputs)
	scalars.MustSetRandom()
	ps := bls.BatchScalarMultiplicationG1(&g1, scalars[:65536])
	qs := bls.BatchScalarMultiplicationG2(&g2, scalars[:inputs])

	subjects := map[string]subject{
		"pairing":                {func() { must(bls.Pair(ps[next():][:1], qs[:1])) }, 1},
		"check of 4":             {func() { refuse(bls.PairingCheck(ps[next():][:4], qs[:4])) }, 1},
		"G1 MSM, each of 128":    multiMul(ps[:128], scalars),
		"G1 MSM, each of 65,536": multiMul(ps, scalars),
	}
	compressG1 := func(p *bls.G1Affine) []byte { bytes := p.Bytes(); return bytes[:] }
	compressG2 := func(q *bls.G2Affine) []byte { bytes := q.Bytes(); return bytes[:] }
	maps.Copy(subjects, onPoints[fr.Element]("G1", ps, fr.Modulus(), compressG1, bls.HashToG1))
	maps.Copy(subjects, onPoints[fr.Element]("G2", qs, fr.Modulus(), compressG2, bls.HashToG2))
	return subjects
}
