// The subjects of gnark-crypto on alt_bn128, which it calls bn254.
package main

import (
	"maps"
	"math/big"

	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
)

func onBN254() map[string]subject {
	_, _, g1, g2 := bn254.Generators()
	scalars := make(fr.Vector, 1<<17)
	scalars.MustSetRandom()
	ps := bn254.BatchScalarMultiplicationG1(&g1, scalars[:65536])
	qs := bn254.BatchScalarMultiplicationG2(&g2, scalars[:inputs])
	encoded := make([][64]byte, inputs+1)
	for k := range encoded {
		encoded[k] = ps[k].RawBytes()
	}
	encodedQ := qs[0].RawBytes()

	decode := func(k int) (p bn254.G1Affine) {
		must(p.SetBytes(encoded[k][:]))
		return
	}
	ecpairing := func(count int) func() {
		return func() {
			left, right := make([]bn254.G1Affine, count), make([]bn254.G2Affine, count)
			for k := range left {
				left[k] = decode(k)
				must(right[k].SetBytes(encodedQ[:]))
			}
			refuse(bn254.PairingCheck(left, right))
		}
	}

	subjects := map[string]subject{
		"pairing":        {func() { must(bn254.Pair([]bn254.G1Affine{g1}, []bn254.G2Affine{g2})) }, 1},
		"check of 4":     {func() { refuse(bn254.PairingCheck(ps[next():][:4], qs[:4])) }, 1},
		"G2 decoding":    {func() { must(new(bn254.G2Affine).SetBytes(encodedQ[:])) }, 1},
		"ecpairing of 2": {ecpairing(2), 1},
		"ecpairing of 4": {ecpairing(4), 1},
		"ecadd": {func() {
			k := next()
			a, b := decode(k), decode(k+1)
			a.Add(&a, &b).RawBytes()
		}, 1},
		"ecmul": {func() {
			k := next()
			a := decode(k)
			a.ScalarMultiplication(&a, new(big.Int).SetBytes(encoded[k+1][:32])).RawBytes()
		}, 1},
		"G1 MSM, each of 128":    multiMul(ps[:128], scalars),
		"G1 MSM, each of 65,536": multiMul(ps, scalars),
		"G2 MSM, each of 1,000":  multiMul(qs[:1000], scalars),
		"G1 sum, each of 10,000": {func() {
			var sum bn254.G1Jac
			for k := range ps[:10000] {
				sum.AddMixed(&ps[k])
			}
			new(bn254.G1Affine).FromJacobian(&sum)
		}, 10000},
		"G1 multiples, each of 10,000": {func() {
			bn254.BatchScalarMultiplicationG1(&g1, scalars[next():][:10000])
		}, 10000},
	}
	compressG1 := func(p *bn254.G1Affine) []byte { bytes := p.Bytes(); return bytes[:] }
	compressG2 := func(q *bn254.G2Affine) []byte { bytes := q.Bytes(); return bytes[:] }
	maps.Copy(subjects, onPoints[fr.Element]("G1", ps, fr.Modulus(), compressG1, bn254.HashToG1))
	maps.Copy(subjects, onPoints[fr.Element]("G2", qs, fr.Modulus(), compressG2, bn254.HashToG2))
	return subjects
}
