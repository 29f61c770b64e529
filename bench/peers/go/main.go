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
)

func main() {
	_, _, gnarkP, gnarkQ := bn254.Generators()
	ps, qs := []bn254.G1Affine{gnarkP}, []bn254.G2Affine{gnarkQ}
	p := new(bn256.G1).ScalarBaseMult(big.NewInt(1))
	q := new(bn256.G2).ScalarBaseMult(big.NewInt(1))

	subjects := map[string]func(){
		"gnark-crypto,alt_bn128": func() {
			if _, err := bn254.Pair(ps, qs); err != nil {
				panic(err)
			}
		},
		"cloudflare/bn256,bn256": func() { bn256.Pair(p, q) },
	}
	for name := range subjects {
		fmt.Print(name, " ")
	}
	fmt.Println()

	for requests := bufio.NewScanner(os.Stdin); requests.Scan(); {
		pair := subjects[requests.Text()]
		var times [8]any
		for call := range times {
			start := time.Now()
			pair()
			times[call] = time.Since(start).Nanoseconds()
		}
		fmt.Println(times[:]...)
	}
}
