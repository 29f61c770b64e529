// gnark-crypto's side of points.py: the work on points that is timed on both curves.
package main

import (
	"crypto/rand"
	"math/big"

	"github.com/consensys/gnark-crypto/ecc"
)

// An affine point P of either group of either curve, whose scalars are S.
type point[P, S any] interface {
	*P
	ScalarMultiplication(*P, *big.Int) *P
	SetBytes([]byte) (int, error)
	MultiExp([]P, []S, ecc.MultiExpConfig) (*P, error)
}

// onPoints takes at least `inputs` points of the group.
func onPoints[S, P any, Pointer point[P, S]](
	group string, points []P, order *big.Int,
	compress func(*P) []byte, hash func(message, tag []byte) (P, error),
) map[string]subject {
	scalars, encodings := make([]*big.Int, inputs), make([][]byte, inputs)
	for k := range inputs {
		scalars[k], encodings[k] = must(rand.Int(rand.Reader, order)), compress(&points[k])
	}
	var result P
	return map[string]subject{
		group + " multiplication": {func() {
			Pointer(&result).ScalarMultiplication(&points[0], scalars[next()])
		}, 1},
		group + " decompression": {func() { must(Pointer(&result).SetBytes(encodings[next()])) }, 1},
		"hash to " + group:       {func() { must(hash(encodings[next()][:32], []byte("tag"))) }, 1},
	}
}

// multiMul takes `inputs` more scalars than points.
func multiMul[S, P any, Pointer point[P, S]](points []P, scalars []S) subject {
	var result P
	oneThread := ecc.MultiExpConfig{NbTasks: 1}
	return subject{func() {
		must(Pointer(&result).MultiExp(points, scalars[next():][:len(points)], oneThread))
	}, int64(len(points))}
}
