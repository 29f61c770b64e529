// gnark-crypto's side of protocols.py and contracts.cpp.
package main

import (
	"math/big"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
)

// The call, and how many items share its time.
type subject struct {
	run   func()
	items int64
}

func protocols() map[string]subject {
	_, _, g1, g2 := bn254.Generators()
	scalars := make(fr.Vector, 1<<17)
	scalars.MustSetRandom()
	ps := bn254.BatchScalarMultiplicationG1(&g1, scalars[:65536])
	qs := bn254.BatchScalarMultiplicationG2(&g2, scalars[:1000])
	encoded := make([][64]byte, 4097)
	for k := range encoded {
		encoded[k] = ps[k].RawBytes()
	}
	encodedQ := qs[0].RawBytes()

	calls := 0
	next := func() int {
		calls++
		return calls % 4096
	}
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
			check(left, right)
		}
	}
	oneThread := ecc.MultiExpConfig{NbTasks: 1}

	return map[string]subject{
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
		"G1 MSM, each of 65,536": {func() {
			must(new(bn254.G1Affine).MultiExp(ps, scalars[next():][:len(ps)], oneThread))
		}, 65536},
		"G2 MSM, each of 1,000": {func() {
			must(new(bn254.G2Affine).MultiExp(qs, scalars[next():][:len(qs)], oneThread))
		}, 1000},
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
}
