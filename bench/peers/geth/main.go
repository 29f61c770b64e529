// Times dodeca and go-ethereum in one process, in interleaved rounds, against targets.
package main

import (
	"bytes"
	"fmt"
	"log"
	"math"
	"math/big"
	"math/rand"
	"os"
	"runtime"
	"slices"
	"time"

	"dodeca/go/dodeca"
	ours "dodeca/go/vartime/geth/bn256"
	"dodeca/go/vartime/geth/precompiles"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/vm"
	theirs "github.com/ethereum/go-ethereum/crypto/bn256"
)

type (
	curve = dodeca.AltBN128
	call  func([]byte) ([]byte, error)
)

var (
	random = rand.New(rand.NewSource(1))
	missed = false
)

// leastTimes returns the least µs for a call of each. No input is used twice, or the CPU would learn
// its branches.
func leastTimes(rounds, callsInRound int, input func() []byte, calls ...call) []float64 {
	least := []float64{math.Inf(1), math.Inf(1)}
	for range rounds {
		inputs := make([][]byte, callsInRound)
		for k := range inputs {
			inputs[k] = input()
		}
		var outputs [2][]byte
		for k, call := range calls {
			start := time.Now()
			for _, input := range inputs {
				var err error
				if outputs[k], err = call(input); err != nil {
					log.Fatal(err)
				}
			}
			least[k] = min(least[k], time.Since(start).Seconds()*1e6/float64(callsInRound))
		}
		if !bytes.Equal(outputs[0], outputs[1]) {
			log.Fatal("the results differ")
		}
	}
	return least
}

func verdict(ratio, target float64) string {
	text := fmt.Sprintf("%7.2f%8.2f", ratio, target)
	if ratio > target {
		text, missed = text+"  missed", true
	}
	return text
}

// compare prints a row.
func compare(name string, target float64, callsInRound int, input func() []byte, calls ...call) {
	least := leastTimes(15, callsInRound, input, calls...)
	fmt.Printf("%-36s%9.2f%9.2f%s\n", name, least[0], least[1], verdict(least[0]/least[1], target))
}

// scalar has exactly so many bits.
func scalar(bits int) (k [32]byte) {
	if bits > 0 {
		top := new(big.Int).Lsh(big.NewInt(1), uint(bits-1))
		top.Add(top, new(big.Int).Rand(random, top)).FillBytes(k[:])
	}
	return k
}

func anyScalar[E dodeca.Curve]() dodeca.Scalar[E] { return dodeca.ReduceScalar[E](word()) }

func g1() []byte { return dodeca.GeneratorG1[curve]().Mul(anyScalar[curve]()).Bytes() }
func g2() []byte { return dodeca.GeneratorG2[curve]().Mul(anyScalar[curve]()).Bytes() }

func original(address byte) call {
	return vm.PrecompiledContractsOsaka[common.BytesToAddress([]byte{address})].Run
}

// g1Of is the API of G1 in both packages.
type g1Of[T any] interface {
	*T
	Add(a, b *T)
	ScalarMult(a *T, k *big.Int)
	Marshal() []byte
	Unmarshal([]byte) (int, error)
}

func add[T any, P g1Of[T]](input []byte) ([]byte, error) {
	a, b := P(new(T)), P(new(T))
	if _, err := a.Unmarshal(input); err != nil {
		return nil, err
	}
	_, err := b.Unmarshal(input[dodeca.G1Size:])
	a.Add(a, b)
	return a.Marshal(), err
}

func multiply[T any, P g1Of[T]](input []byte) ([]byte, error) {
	a := P(new(T))
	_, err := a.Unmarshal(input)
	a.ScalarMult(a, new(big.Int).SetBytes(input[dodeca.G1Size:]))
	return a.Marshal(), err
}

func main() {
	runtime.GOMAXPROCS(1) // go-ethereum would spread a multi-scalar multiplication over every core.
	fmt.Printf("%-36s%9s%9s%7s%8s\n", "µs, on "+dodeca.Backend[curve](), "dodeca", "geth", "ratio", "target")
	fourPairs := func() []byte { return slices.Concat(g1(), g2(), g1(), g2(), g1(), g2(), g1(), g2()) }
	twoPoints := func() []byte { return slices.Concat(g1(), g1()) }
	compare("four pairs", 0.45, 4, fourPairs, precompiles.Pairing{}.Run, original(8))
	compare("addition", 1, 64, twoPoints, precompiles.Add{}.Run, original(6))
	compare("addition, by bn256", 1, 64, twoPoints, add[ours.G1], add[theirs.G1])
	for _, bits := range []int{256, 128, 64, 16, 4, 2, 1, 0} {
		name := fmt.Sprintf("multiplication, %d bits", bits)
		input := func() []byte {
			k := scalar(bits)
			return append(g1(), k[:]...)
		}
		compare(name, 1, 64, input, precompiles.ScalarMul{}.Run, original(7))
		compare(name+", by bn256", 1, 64, input, multiply[ours.G1], multiply[theirs.G1])
	}
	compareInGas()
	if missed {
		os.Exit(1)
	}
}
