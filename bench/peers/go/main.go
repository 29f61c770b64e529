// The Go peers' side of compare.py, which describes what a worker does.
package main

import (
	"bufio"
	"fmt"
	"math/big"
	"os"
	"time"

	"github.com/cloudflare/bn256"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// check refuses pairs that cancel, on which gnark skips the hard part of its exponentiation.
func check(ps []bn254.G1Affine, qs []bn254.G2Affine) {
	if must(bn254.PairingCheck(ps, qs)) {
		panic("the pairs cancel")
	}
}

func main() {
	_, _, g1, g2 := bn254.Generators()
	var product1 bn254.G1Affine
	var product2 bn254.G2Affine
	ps, qs := make([]bn254.G1Affine, 4), []bn254.G2Affine{g2, g2, g2, g2}
	for k := range ps {
		ps[k].ScalarMultiplication(&g1, big.NewInt(int64(k+1)))
	}
	scalar := new(big.Int).Exp(big.NewInt(3), big.NewInt(200), fr.Modulus())
	encoded := g2.RawBytes()
	p := new(bn256.G1).ScalarBaseMult(big.NewInt(1))
	q := new(bn256.G2).ScalarBaseMult(big.NewInt(1))

	const gnark = "gnark-crypto;alt_bn128;"
	single := map[string]func(){
		gnark + "pairing":                func() { must(bn254.Pair(ps[:1], qs[:1])) },
		gnark + "check of 4":             func() { check(ps, qs) },
		gnark + "G1 multiplication":      func() { product1.ScalarMultiplication(&g1, scalar) },
		gnark + "G2 multiplication":      func() { product2.ScalarMultiplication(&g2, scalar) },
		gnark + "G2 decoding":            func() { must(product2.SetBytes(encoded[:])) },
		gnark + "hash to G1":             func() { must(bn254.HashToG1([]byte("message"), []byte("tag"))) },
		"cloudflare/bn256;bn256;pairing": func() { bn256.Pair(p, q) },
	}
	subjects := map[string]subject{}
	for name, run := range single {
		subjects[name] = subject{run, 1}
	}
	for name, it := range protocols() {
		subjects[gnark+name] = it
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
