// Package tests uses the Go packages from another module, beside the libraries that they replace.
package tests

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"math/big"
	"math/rand"
	"os"
	"path/filepath"
	"testing"
)

type hexBytes []byte

func (h *hexBytes) UnmarshalText(text []byte) (err error) {
	*h, err = hex.AppendDecode(nil, text)
	return err
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func number(text string) *big.Int {
	x, ok := new(big.Int).SetString(text, 0)
	if !ok {
		panic(text)
	}
	return x
}

func word(x *big.Int) []byte { return x.FillBytes(make([]byte, 32)) }

func parse[T any](text []byte) (value T) {
	return must(value, json.Unmarshal(text, &value))
}

// knownAnswers are those of tests/vectors.
type knownAnswers struct {
	P, R     string
	Pairings []struct {
		A, B       string
		G1, G2, GT hexBytes
	}
	Invalid []struct {
		Group, Why string
		Bytes      hexBytes
	}
}

func answersOf(curve string) knownAnswers {
	return parse[knownAnswers](must(os.ReadFile("../vectors/" + curve + ".json")))
}

// publicVectors reads a file of another project's known answers, which stay outside this one.
func publicVectors(t *testing.T, path string) []byte {
	folder := os.Getenv("DODECA_PUBLIC_VECTORS")
	if folder == "" {
		folder = "../../../shared/vectors/public"
	}
	if _, err := os.Stat(folder); err != nil {
		t.Skip("no public vectors here: set DODECA_PUBLIC_VECTORS to their folder")
	}
	return must(os.ReadFile(filepath.Join(folder, path)))
}

func sameBytes(t *testing.T, ours, theirs []byte) {
	t.Helper()
	if !bytes.Equal(ours, theirs) {
		t.Fatalf("got %x, want %x", ours, theirs)
	}
}

func holds(t *testing.T, claim string, truth bool) {
	t.Helper()
	if !truth {
		t.Fatal("it is false that", claim)
	}
}

// source is seeded, and leans towards edge values.
type source struct {
	*rand.Rand
	p, r *big.Int
}

func newSource(curve string) source {
	answers := answersOf(curve)
	return source{rand.New(rand.NewSource(1)), number(answers.P), number(answers.R)}
}

func (s source) bytes(count int) []byte {
	out := make([]byte, count)
	s.Read(out)
	return out
}

// scalar has at most 256 bits.
func (s source) scalar() *big.Int {
	switch s.Intn(6) {
	case 0:
		return big.NewInt(s.Int63n(4))
	case 1:
		return new(big.Int).Add(s.r, big.NewInt(s.Int63n(3)-1))
	case 2:
		return new(big.Int).SetBytes(s.bytes(s.Intn(32)))
	}
	return new(big.Int).SetBytes(s.bytes(32))
}

// spoilt returns the input as it is, or with a fault or two.
func (s source) spoilt(input []byte) []byte {
	input = bytes.Clone(input)
	for len(input) >= 32 && s.Intn(2) == 0 {
		at := 32 * s.Intn(len(input)/32)
		switch s.Intn(6) {
		case 0:
			input[s.Intn(len(input))] ^= 1 << s.Intn(8)
		case 1:
			copy(input[at:], word(s.p))
		case 2:
			clear(input[at : at+32])
		case 3:
			input[at] |= 0x40 << s.Intn(2)
		case 4:
			input = input[:s.Intn(len(input))]
		case 5:
			input = append(input, s.bytes(1+s.Intn(40))...)
		}
	}
	return input
}
