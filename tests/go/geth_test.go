package tests

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"dodeca/go/dodeca"
	ours "dodeca/go/vartime/geth/bn256"
	"dodeca/go/vartime/geth/precompiles"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/vm"
	theirs "github.com/ethereum/go-ethereum/crypto/bn256"
)

type contract interface {
	vm.PrecompiledContract
	vm.CacheablePrecompile
	vm.NormalizingPrecompile
}

// contracts returns ours and go-ethereum's at an address.
func contracts(address byte, byzantium bool) (contract, contract) {
	originals := vm.PrecompiledContractsOsaka
	if byzantium {
		originals = vm.PrecompiledContractsByzantium
	}
	original := originals[common.BytesToAddress([]byte{address})].(contract)
	if address > 8 {
		return precompiles.BLS12381(address), original
	}
	return map[byte]contract{
		6: precompiles.Add{Byzantium: byzantium},
		7: precompiles.ScalarMul{Byzantium: byzantium},
		8: precompiles.Pairing{Byzantium: byzantium},
	}[address], original
}

// runBoth insists that the two contracts agree in everything, and returns the result.
func runBoth(t *testing.T, address byte, byzantium bool, input []byte) ([]byte, error) {
	t.Helper()
	ours, theirs := contracts(address, byzantium)
	facts := func(c contract, output []byte, err error) string {
		key, isKey := c.NormalizeInput(input)
		return fmt.Sprint(output, output == nil, err, c.RequiredGas(input), c.Name(), c.Cacheable(), key, isKey)
	}
	output, err := ours.Run(input)
	theirOutput, theirErr := theirs.Run(input)
	if got, want := facts(ours, output, err), facts(theirs, theirOutput, theirErr); got != want {
		t.Fatalf("on %x:\ngot  %s\nwant %s", input, got, want)
	}
	return output, err
}

func (s source) g1(k *big.Int) []byte {
	return rawBytes(new(bn254.G1Affine).ScalarMultiplicationBase(k))
}

func (s source) g2(k *big.Int) []byte {
	return rawBytes(new(bn254.G2Affine).ScalarMultiplicationBase(k))
}

// rawBytes drops the flag that gnark may set on infinity.
func rawBytes(point interface{ Marshal() []byte }) []byte {
	out := point.Marshal()
	out[0] &= 0x3f
	return out
}

func (s source) outsideG2() []byte {
	var u bn254.E2
	u.A0.SetBigInt(s.scalar())
	point := bn254.MapToCurve2(&u)
	return rawBytes(&point)
}

// pairs are often such that their product is 1.
func (s source) pairs() (input []byte) {
	sum := new(big.Int)
	for range s.Intn(4) {
		a, b := s.scalar(), s.scalar()
		q := s.g2(b)
		if s.Intn(8) == 0 {
			q = s.outsideG2()
		}
		input = slices.Concat(input, s.g1(a), q)
		sum.Sub(sum, a.Mul(a, b))
	}
	if s.Intn(3) != 0 {
		input = slices.Concat(input, s.g1(sum.Mod(sum, s.r)), s.g2(big.NewInt(1)))
	}
	return input
}

func TestPrecompilesOnRandomInputs(t *testing.T) {
	s := newSource("alt_bn128")
	constantTime := map[byte]func([]byte) ([]byte, error){6: dodeca.EcAdd, 7: dodeca.EcMul, 8: dodeca.EcPairing}
	outcomes := map[string]bool{}
	for round := range 300 {
		for k, input := range [][]byte{
			slices.Concat(s.g1(s.scalar()), s.g1(s.scalar())),
			slices.Concat(s.g1(s.scalar()), word(s.scalar())),
			s.pairs(),
		} {
			address, input := byte(6+k), s.spoilt(input)
			output, err := runBoth(t, address, round%2 == 0, input)
			again, _ := constantTime[address](input)
			sameBytes(t, again, output)
			again, _ = dodeca.PrecompileVartime(uint32(address), input)
			sameBytes(t, again, output)
			if address == 8 {
				outcomes[fmt.Sprint(output, err)] = true
			}
		}
	}
	holds(t, "pairings gave 0, 1 and each of four errors", len(outcomes) == 6)
}

func TestGoEthereumsVectors(t *testing.T) {
	for k, name := range []string{"Add", "ScalarMul", "Pairing"} {
		cases := parse[[]struct{ Input, Expected hexBytes }](publicVectors(t, "go-ethereum/bn256"+name+".json"))
		holds(t, "there are vectors", len(cases) > 10)
		for _, c := range cases {
			sameBytes(t, must(runBoth(t, byte(6+k), false, c.Input)), c.Expected)
		}
	}
}

func TestBesusVectors(t *testing.T) {
	for k, name := range []string{"g1_add", "g1_mul", "pairing"} {
		lines := strings.Split(strings.TrimSpace(string(publicVectors(t, "besu/eip196_"+name+".csv"))), "\n")
		holds(t, "there are vectors", len(lines) > 10)
		for _, line := range lines[1:] {
			cells := strings.Split(strings.ReplaceAll(line, "0x", ""), ",")
			output, err := runBoth(t, byte(6+k), false, must(hex.DecodeString(cells[0])))
			holds(t, "it fails if besu does: "+line, (err != nil) == strings.Contains(line, "invalid"))
			if err == nil {
				sameBytes(t, output, must(hex.DecodeString(cells[1])))
			}
		}
	}
}

type marshaler interface {
	Marshal() []byte
	Unmarshal([]byte) (int, error)
}

func unmarshalBoth(t *testing.T, ours, theirs marshaler, input []byte) bool {
	t.Helper()
	before := ours.Marshal()
	count, err := ours.Unmarshal(input)
	if got, want := fmt.Sprint(count, err), fmt.Sprint(theirs.Unmarshal(input)); got != want {
		t.Fatalf("on %x: got %s, want %s", input, got, want)
	}
	if err != nil {
		sameBytes(t, ours.Marshal(), before)
		return false
	}
	sameBytes(t, ours.Marshal(), theirs.Marshal())
	return true
}

func TestGethArithmetic(t *testing.T) {
	s := newSource("alt_bn128")
	var sum ours.G1
	var theirSum theirs.G1
	for range 300 {
		unmarshalBoth(t, new(ours.G2), new(theirs.G2), s.spoilt([][]byte{s.g2(s.scalar()), s.outsideG2()}[s.Intn(2)]))
		var p ours.G1
		var theirP theirs.G1
		if !unmarshalBoth(t, &p, &theirP, s.spoilt(s.g1(s.scalar()))) {
			continue
		}
		k := s.scalar()
		k.Mul(k, []*big.Int{big.NewInt(1), big.NewInt(-1), s.scalar()}[s.Intn(3)])
		p.ScalarMult(&p, k)
		theirP.ScalarMult(&theirP, k)
		sameBytes(t, p.Marshal(), theirP.Marshal())
		sum.Add(&sum, &p)
		theirSum.Add(&theirSum, &theirP)
		p.Add(&p, &p)
		theirP.Add(&theirP, &theirP)
		sameBytes(t, slices.Concat(sum.Marshal(), p.Marshal()), slices.Concat(theirSum.Marshal(), theirP.Marshal()))
	}
	holds(t, "points were added", !bytes.Equal(sum.Marshal(), make([]byte, 64)))
}

func TestGethPairingCheck(t *testing.T) {
	s := newSource("alt_bn128")
	verdicts := map[bool]int{}
	for range 100 {
		var a []*ours.G1
		var b []*ours.G2
		var theirA []*theirs.G1
		var theirB []*theirs.G2
		for pair := range slices.Chunk(s.pairs(), 192) {
			p, q, theirP, theirQ := new(ours.G1), new(ours.G2), new(theirs.G1), new(theirs.G2)
			if !unmarshalBoth(t, p, theirP, pair) || s.Intn(10) == 0 {
				p, theirP = nil, nil
			}
			if !unmarshalBoth(t, q, theirQ, pair[64:]) {
				q, theirQ = nil, nil
			}
			a, b, theirA, theirB = append(a, p), append(b, q), append(theirA, theirP), append(theirB, theirQ)
		}
		verdict := ours.PairingCheck(a, b)
		holds(t, "the verdicts agree", verdict == theirs.PairingCheck(theirA, theirB))
		verdicts[verdict]++
	}
	holds(t, "both verdicts came", verdicts[true] > 10 && verdicts[false] > 10)
}
