package tests

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math/big"
	"os"
	"slices"
	"testing"

	"dodeca/go/dodeca"
	"dodeca/go/vartime/geth/precompiles"
	gnark "github.com/consensys/gnark-crypto/ecc/bls12-381"
)

// padded lays out numbers of 48 bytes as EIP-2537 does, in the given order.
func padded(numbers []byte, order ...int) (out []byte) {
	for _, k := range order {
		out = slices.Concat(out, make([]byte, 16), numbers[48*k:][:48])
	}
	return out
}

func paddedG1(p *gnark.G1Affine) []byte { return padded(rawBytes(p), 0, 1) }

// curvePoint is k times the generator, or now and then a point of the curve outside G1.
func (s source) curvePoint(k *big.Int) *gnark.G1Affine {
	p := new(gnark.G1Affine).ScalarMultiplicationBase(k)
	var other gnark.G1Affine
	switch s.Intn(16) {
	case 0:
		other.Y.SetUint64(2) // It has order 3.
	case 1:
		other.X.SetBigInt(s.scalar())
		outside := gnark.GeneratePointNotInG1(other.X)
		other.FromJacobian(&outside)
	}
	return p.Add(p, &other)
}

func (s source) blsG1(k *big.Int) []byte { return paddedG1(s.curvePoint(k)) }

func (s source) blsG2(k *big.Int) []byte {
	q := new(gnark.G2Affine).ScalarMultiplicationBase(k)
	if s.Intn(8) == 0 {
		var u gnark.E2
		u.A0.SetBigInt(s.scalar())
		outside := gnark.GeneratePointNotInG2(u)
		q.FromJacobian(&outside)
	}
	return padded(rawBytes(q), 1, 0, 3, 2)
}

// blsPairs are often such that their product is 1.
func (s source) blsPairs() (input []byte) {
	sum := new(big.Int)
	for range s.Intn(3) {
		a, b := s.scalar(), s.scalar()
		input = slices.Concat(input, s.blsG1(a), s.blsG2(b))
		sum.Sub(sum, a.Mul(a, b))
	}
	if s.Intn(3) != 0 {
		input = slices.Concat(input, s.blsG1(sum.Mod(sum, s.r)), s.blsG2(big.NewInt(1)))
	}
	return input
}

func (s source) terms(point func(*big.Int) []byte) (input []byte) {
	for range 1 + s.Intn(3) {
		input = slices.Concat(input, point(s.scalar()), word(s.scalar()))
	}
	return input
}

// twoPoints are often equal or opposite.
func (s source) twoPoints(point func(*big.Int) []byte) []byte {
	k := s.scalar()
	return slices.Concat(point(k), point([]*big.Int{k, new(big.Int).Neg(k), s.scalar(), s.scalar()}[s.Intn(4)]))
}

func (s source) element() []byte {
	x := []*big.Int{s.scalar(), new(big.Int).Sub(s.p, s.scalar()), new(big.Int).Rand(s.Rand, s.p)}[s.Intn(3)]
	return x.FillBytes(make([]byte, 64))
}

func withVersionedHash(rest []byte) []byte {
	hash := sha256.Sum256(rest[64:112])
	hash[0] = 1
	return append(hash[:], rest...)
}

// opening has the commitment y·G + (τ − z)·a·G, and so the proof a·G, but for its faults.
func (s source) opening() []byte {
	var tau gnark.G1Affine
	must(tau.SetBytes(must(hex.DecodeString(
		"ad3eb50121139aa34db1d545093ac9374ab7bca2c0f3bf28e27c8dcd8fc7cb42d25926fc0c97b336e9f0fb35e5a04c81"))))
	z, y, a := s.scalar(), s.scalar(), s.scalar()
	if s.Intn(8) != 0 {
		z, y = z.Mod(z, s.r), y.Mod(y, s.r)
	}
	shift := s.curvePoint(new(big.Int).Sub(y, new(big.Int).Mul(z, a)))
	commitment, proof := shift.Add(shift, tau.ScalarMultiplication(&tau, a)).Bytes(), s.curvePoint(a).Bytes()
	rest := slices.Concat(word(z), word(y), commitment[:], proof[:])
	switch point := rest[64+48*s.Intn(2):]; s.Intn(8) {
	case 0, 1:
		point[0] ^= byte(s.Intn(8) << 5)
	case 2:
		point[0] |= 0x1f
	case 3:
		rest[s.Intn(len(rest))] ^= 1
	}
	return withVersionedHash(rest)
}

// spoiltElements returns the input as it is, or with a fault or two.
func (s source) spoiltElements(input []byte) []byte {
	for len(input) >= 64 && s.Intn(3) == 0 {
		element := input[64*s.Intn(len(input)/64):][:64]
		switch s.Intn(6) {
		case 0, 1:
			element[s.Intn(64)] ^= 1 << s.Intn(8)
		case 2:
			s.p.FillBytes(element)
		case 3:
			clear(element)
		case 4:
			input = input[:s.Intn(len(input))]
		case 5:
			input = append(input, s.bytes(1+s.Intn(64))...)
		}
	}
	return input
}

func TestBLS12381PrecompilesOnRandomInputs(t *testing.T) {
	s := newSource("bls12_381")
	for _, c := range []struct {
		contract precompiles.BLS12381
		errors   int // So many texts has go-ethereum.
		input    func() []byte
	}{
		{precompiles.PointEvaluation, 10, s.opening},
		{precompiles.G1Add, 4, func() []byte { return s.twoPoints(s.blsG1) }},
		{precompiles.G2Add, 4, func() []byte { return s.twoPoints(s.blsG2) }},
		{precompiles.G1MSM, 5, func() []byte { return s.terms(s.blsG1) }},
		{precompiles.G2MSM, 5, func() []byte { return s.terms(s.blsG2) }},
		{precompiles.PairingCheck, 6, s.blsPairs},
		{precompiles.MapFpToG1, 3, s.element},
		{precompiles.MapFp2ToG2, 3, func() []byte { return slices.Concat(s.element(), s.element()) }},
	} {
		faults, outputs := map[string]bool{}, map[string]bool{}
		for range 25 * c.errors {
			if output, err := runBoth(t, byte(c.contract), false, s.spoiltElements(c.input())); err != nil {
				faults[err.Error()] = true
			} else {
				outputs[string(output)] = true
			}
		}
		holds(t, fmt.Sprint(c.contract.Name(), " gave each of its errors: ", faults), len(faults) == c.errors)
		holds(t, "it gave outputs", len(outputs) > 1 || c.contract == precompiles.PointEvaluation && len(outputs) == 1)
	}
}

func TestAPairIsDecodedBeforeItsSubgroupsAreChecked(t *testing.T) {
	var ofOrder3 gnark.G1Affine
	ofOrder3.Y.SetUint64(2)
	texts := map[string]bool{}
	for _, place := range []int{0, 16, 63} {
		q := make([]byte, 256)
		q[place] = 0xff
		_, err := runBoth(t, byte(precompiles.PairingCheck), false, slices.Concat(make([]byte, 384), paddedG1(&ofOrder3), q))
		texts[err.Error()] = true
	}
	holds(t, "the faults were those of G2", len(texts) == 3)
}

func TestMapsOnSpecialElements(t *testing.T) {
	groups := parse[map[string]map[string][]hexBytes](must(os.ReadFile("../bindings/map_inputs.json")))
	for group, contract := range map[string]precompiles.BLS12381{"g1": precompiles.MapFpToG1, "g2": precompiles.MapFp2ToG2} {
		holds(t, "there are elements", len(groups[group]) > 0)
		for _, elements := range groups[group] {
			for _, u := range elements {
				must(runBoth(t, byte(contract), false, padded(u, []int{0, 1}[:len(u)/48]...)))
			}
		}
	}
}

func TestGasOfEveryLength(t *testing.T) {
	input := make([]byte, 130*384)
	for address := precompiles.PointEvaluation; address <= precompiles.MapFp2ToG2; address++ {
		ours, theirs := contracts(byte(address), false)
		for length := 0; length <= len(input); length += 16 {
			_, isKey := ours.NormalizeInput(input[:length])
			_, isTheirKey := theirs.NormalizeInput(input[:length])
			holds(t, "they agree", isKey == isTheirKey && ours.RequiredGas(input[:length]) == theirs.RequiredGas(input[:length]))
		}
	}
}

func TestAFailedCallHasItsCauseAndPlace(t *testing.T) {
	input := make([]byte, 2*384)
	input[512] = 1
	_, err := dodeca.PrecompileVartime(0x0f, input)
	var fault *dodeca.CallError
	holds(t, "it is the padding of the last point", errors.As(err, &fault) && fault.Offset == 512 && errors.Is(err, dodeca.ErrPadding))
	for _, address := range []uint32{0, 9, 0x12, 0x10b} {
		holds(t, "nothing is there", errors.Is(errorOf(dodeca.PrecompileVartime(address, input[:256])), dodeca.ErrUnknownAddress))
	}
	holds(t, "it is not on BLS12-381", errors.Is(errorOf(precompiles.BLS12381(6).Run(nil)), dodeca.ErrUnknownAddress))
}

func TestEIP2537sVectors(t *testing.T) {
	type vector struct {
		Input, Expected hexBytes
		Gas             uint64
	}
	vectors := func(name string) []vector {
		cases := parse[[]vector](publicVectors(t, "eip-2537/"+name+"_bls.json"))
		holds(t, "there are vectors", len(cases) > 3)
		return cases
	}
	for name, contract := range map[string]precompiles.BLS12381{
		"add_G1": precompiles.G1Add, "mul_G1": precompiles.G1MSM, "msm_G1": precompiles.G1MSM,
		"add_G2": precompiles.G2Add, "mul_G2": precompiles.G2MSM, "msm_G2": precompiles.G2MSM,
		"map_fp_to_G1": precompiles.MapFpToG1, "map_fp2_to_G2": precompiles.MapFp2ToG2,
		"pairing_check": precompiles.PairingCheck,
	} {
		for _, c := range vectors("fail-" + name) {
			holds(t, "the call fails", errorOf(runBoth(t, byte(contract), false, c.Input)) != nil)
		}
		if name[:3] == "msm" {
			continue // The folder has only its failures.
		}
		for _, c := range vectors(name) {
			sameBytes(t, must(runBoth(t, byte(contract), false, c.Input)), c.Expected)
			holds(t, "the gas is right", contract.RequiredGas(c.Input) == c.Gas)
		}
	}
}

func TestCKZGsVectors(t *testing.T) {
	file := parse[struct {
		Cases []struct {
			Name                    string
			Commitment, Z, Y, Proof hexBytes
			Output                  *bool // Null for what is malformed.
		}
	}](bytes.ReplaceAll(publicVectors(t, "kzg/verify_kzg_proof.json"), []byte(`"0x`), []byte(`"`)))
	holds(t, "there are vectors", len(file.Cases) > 100)
	for _, c := range file.Cases {
		input, isRight := withVersionedHash(slices.Concat(c.Z, c.Y, c.Commitment, c.Proof)), c.Output != nil && *c.Output
		holds(t, c.Name, (errorOf(runBoth(t, byte(precompiles.PointEvaluation), false, input)) == nil) == isRight)
		if len(input) == 192 {
			err := dodeca.VerifyKZGProof([48]byte(c.Commitment), [32]byte(c.Z), [32]byte(c.Y), [48]byte(c.Proof))
			holds(t, c.Name, (err == nil) == isRight && errors.Is(err, dodeca.ErrWrongProof) == (c.Output != nil && !isRight))
		}
	}
}

func TestAnOpeningOfAConstant(t *testing.T) {
	commitment, infinity := new(gnark.G1Affine).ScalarMultiplicationBase(big.NewInt(7)).Bytes(), [48]byte{0xc0}
	for y, want := range map[[32]byte]error{{31: 7}: nil, {31: 3}: dodeca.ErrWrongProof, {0xff}: dodeca.ErrScalarRange} {
		holds(t, fmt.Sprint("the verdict is ", want), dodeca.VerifyKZGProof(commitment, [32]byte{31: 3}, y, infinity) == want)
	}
}
