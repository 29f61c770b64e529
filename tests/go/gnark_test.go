package tests

import (
	"bytes"
	"testing"

	"dodeca/go/dodeca"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fp"
)

func TestHashesAndPairingsAreGnarks(t *testing.T) {
	s := newSource("alt_bn128")
	for size := range 10 {
		message, tag := s.bytes(30*size), s.bytes(1+size)
		p := must(dodeca.HashToG1[eth](dodeca.SHA256, message, tag))
		q := must(dodeca.HashToG2[eth](dodeca.SHA256, message, tag))
		theirP, theirQ := must(bn254.HashToG1(message, tag)), must(bn254.HashToG2(message, tag))
		sameBytes(t, p.Bytes(), theirP.Marshal())
		sameBytes(t, q.Bytes(), theirQ.Marshal())
		value := must(bn254.Pair([]bn254.G1Affine{theirP}, []bn254.G2Affine{theirQ}))
		sameBytes(t, dodeca.Pair(p, q).ToMcl().Bytes(), value.Marshal())
		other := must(dodeca.HashToG1[eth](dodeca.Keccak256, message, tag))
		holds(t, "the hash matters", !bytes.Equal(other.Bytes(), p.Bytes()))

		u := must(fp.Hash(message, tag, 2))
		theirP, theirQ = bn254.MapToG1(u[0]), bn254.MapToG2(bn254.E2{A0: u[0], A1: u[1]})
		sameBytes(t, must(dodeca.MapToG1[eth](u[0].Marshal())).Bytes(), theirP.Marshal())
		sameBytes(t, must(dodeca.MapToG2[eth](append(u[1].Marshal(), u[0].Marshal()...))).Bytes(), theirQ.Marshal())
	}
}
