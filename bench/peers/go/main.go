// The Go peers' side of compare.py, which describes what a worker does.
package main

import (
	"bufio"
	"fmt"
	"math/big"
	"os"
	"time"

	"github.com/cloudflare/bn256"
)

// The call, and how many items share its time.
type subject struct {
	run   func()
	items int64
}

const inputs = 4096

var calls int

// next chooses one of the inputs, so that each call gets a new one.
func next() int {
	calls++
	return calls % inputs
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// refuse refuses pairs that cancel, on which gnark skips the hard part of its exponentiation.
func refuse(cancel bool, err error) {
	if must(cancel, err) {
		panic("the pairs cancel")
	}
}

func main() {
	p := new(bn256.G1).ScalarBaseMult(big.NewInt(1))
	q := new(bn256.G2).ScalarBaseMult(big.NewInt(1))
	subjects := map[string]subject{"cloudflare/bn256;bn256;pairing": {func() { bn256.Pair(p, q) }, 1}}
	for name, it := range onBN254() {
		subjects["gnark-crypto;alt_bn128;"+name] = it
	}
	for name, it := range onBLS12381() {
		subjects["gnark-crypto;bls12_381;"+name] = it
	}
	for name := range subjects {
		fmt.Print(name, "\t")
	}
	fmt.Println()

	for requests := bufio.NewScanner(os.Stdin); requests.Scan(); {
		it := subjects[requests.Text()]
		times := make([]int64, 8)
		if it.items > 1 {
			times = times[:2]
		}
		for call := range times {
			start := time.Now()
			it.run()
			times[call] = time.Since(start).Nanoseconds() / it.items
		}
		for _, nanoseconds := range times {
			fmt.Print(nanoseconds, "\t")
		}
		fmt.Println()
	}
}
