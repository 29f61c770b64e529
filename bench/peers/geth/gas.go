package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"log"
	"slices"
	"sort"

	"dodeca/go/dodeca"
	"dodeca/go/vartime/geth/precompiles"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/vm"
)

const (
	blockGas     = 60_000_000
	timeTarget   = 1.1  // Of our time to the original's.
	linearTarget = 1.25 // Of our time for each item of the longest call, to that among 128.
)

type bls = dodeca.BLS12381

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func word() []byte {
	k := scalar(256)
	return k[:]
}

// padded is our bytes of a point as EIP-2537 has them: padded, with real parts first.
func padded(point []byte) (out []byte) {
	for coordinate := range slices.Chunk(point, len(point)/2) {
		for end := len(coordinate); end > 0; end -= 48 {
			out = slices.Concat(out, make([]byte, 16), coordinate[end-48:end])
		}
	}
	return out
}

func blsG1() []byte   { return padded(dodeca.GeneratorG1[bls]().Mul(anyScalar[bls]()).Bytes()) }
func blsG2() []byte   { return padded(dodeca.GeneratorG2[bls]().Mul(anyScalar[bls]()).Bytes()) }
func element() []byte { return slices.Concat(make([]byte, 17), word(), word()[:15]) }

// tau is τ·G of the mainnet set-up.
var tau = must(dodeca.DecodeG1As[bls](common.FromHex(
	"ad3eb50121139aa34db1d545093ac9374ab7bca2c0f3bf28e27c8dcd8fc7cb42d25926fc0c97b336e9f0fb35e5a04c81"), dodeca.FormatZcash))

// opening has the commitment y·G + (τ − z)·a·G, and so the proof a·G.
func opening() []byte {
	g, z, y, a := dodeca.GeneratorG1[bls](), anyScalar[bls](), anyScalar[bls](), anyScalar[bls]()
	commitment := must(g.Mul(y.Sub(z.Mul(a))).Add(tau.Mul(a)).CompressedBytesAs(dodeca.FormatZcash))
	hash := sha256.Sum256(commitment)
	hash[0] = 1
	return slices.Concat(hash[:], z.Bytes(), y.Bytes(), commitment, must(g.Mul(a).CompressedBytesAs(dodeca.FormatZcash)))
}

type parts = []func() []byte

var contracts = []struct {
	address   byte
	ours      vm.PrecompiledContract
	item      parts // Of the call data, or of one of its terms or pairs.
	takesMany bool
}{
	{6, precompiles.Add{}, parts{g1, g1}, false},
	{7, precompiles.ScalarMul{}, parts{g1, word}, false},
	{8, precompiles.Pairing{}, parts{g1, g2}, true},
	{0x0a, precompiles.PointEvaluation, parts{opening}, false},
	{0x0b, precompiles.G1Add, parts{blsG1, blsG1}, false},
	{0x0c, precompiles.G1MSM, parts{blsG1, word}, true},
	{0x0d, precompiles.G2Add, parts{blsG2, blsG2}, false},
	{0x0e, precompiles.G2MSM, parts{blsG2, word}, true},
	{0x0f, precompiles.PairingCheck, parts{blsG1, blsG2}, true},
	{0x10, precompiles.MapFpToG1, parts{element}, false},
	{0x11, precompiles.MapFp2ToG2, parts{element, element}, false},
}

func callData(item parts, count int) (input []byte) {
	for _, part := range slices.Repeat(item, count) {
		input = append(input, part()...)
	}
	return input
}

type row struct {
	name  string
	rates [2]float64
}

// compareInGas prints each contract in gas a second, up to the longest call that a block pays for.
func compareInGas() {
	fmt.Printf("\n%-36s%9s%9s%7s%8s\n", "Mgas/s, on "+dodeca.Backend[bls](), "dodeca", "geth", "time", "target")
	var rows []row
	for _, c := range contracts {
		size, counts, times := len(callData(c.item, 1)), []int{1}, []float64{}
		gasOf := func(count int) int { return int(c.ours.RequiredGas(make([]byte, count*size))) }
		if c.takesMany {
			counts = append(counts, 2, 4, 16, 128, sort.Search(10_000, func(k int) bool { return gasOf(k+1) > blockGas }))
		}
		for _, count := range counts {
			name, gas := c.ours.Name(), gasOf(count)
			if c.takesMany {
				name += fmt.Sprint(" of ", count)
			}
			input := func() []byte { return callData(c.item, count) }
			least := leastTimes(min(max(blockGas/gas, 3), 25), max(20_000/gas, 1), input, c.ours.Run, original(c.address))
			rates := [2]float64{float64(gas) / least[0], float64(gas) / least[1]}
			fmt.Printf("%-36s%9.1f%9.1f%s\n", name, rates[0], rates[1], verdict(least[0]/least[1], timeTarget))
			rows, times = append(rows, row{name, rates}), append(times, least[0]/float64(count))
		}
		if n := len(times); c.takesMany {
			fmt.Printf("%-54s%s\n", "  our time for each, to that among 128", verdict(times[n-1]/times[n-2], linearTarget))
		}
	}
	for k, side := range []string{"dodeca", "geth"} {
		slowest := slices.MinFunc(rows, func(a, b row) int { return cmp.Compare(a.rates[k], b.rates[k]) })
		fmt.Printf("The slowest of %s is %s, at %.1f Mgas/s.\n", side, slowest.name, slowest.rates[k])
	}
}
