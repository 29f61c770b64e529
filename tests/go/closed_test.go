package tests

import (
	"bytes"
	"encoding"
	"encoding/gob"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"strings"
	"testing"

	"dodeca/go/dodeca"
	geth "dodeca/go/vartime/geth/bn256"
	ours "dodeca/go/xcrypto/bn256"
	theirs "golang.org/x/crypto/bn256"
)

// survives takes a value through JSON, text and gob. Its text must be the hex of these bytes.
func survives[T encoding.TextMarshaler, P interface {
	*T
	encoding.TextUnmarshaler
}](t *testing.T, value T, encoded []byte) {
	t.Helper()
	type holder struct{ Value T }
	text := hex.EncodeToString(encoded)
	asJSON := must(json.Marshal(holder{value}))
	sameBytes(t, asJSON, []byte(`{"Value":"`+text+`"}`))

	var stream bytes.Buffer
	var byGob, byText holder
	must(0, gob.NewEncoder(&stream).Encode(&holder{value}))
	must(0, gob.NewDecoder(&stream).Decode(&byGob))
	must(0, P(&byText.Value).UnmarshalText([]byte(strings.ToUpper(text))))
	for _, back := range []holder{parse[holder](asJSON), byGob, byText} {
		sameBytes(t, must(back.Value.MarshalText()), []byte(text))
	}
	for _, bad := range []string{`{}`, `[]`, `0`, `""`, `"00"`, `"` + text + `0"`, `"g` + text[1:] + `"`} {
		holds(t, bad+" is refused", json.Unmarshal([]byte(bad), &byText.Value) != nil)
	}
	sameBytes(t, must(byText.Value.MarshalText()), []byte(text))
}

func TestValuesSurviveJSONTextAndGob(t *testing.T) {
	known := answersOf("alt_bn128").Pairings[1]
	q := must(dodeca.DecodeG2[eth](known.G2))
	survives(t, must(dodeca.DecodeG1[eth](known.G1)), known.G1)
	survives(t, dodeca.G1[eth]{}, make([]byte, 64))
	survives(t, q, known.G2)
	survives(t, *dodeca.Prepare(q), known.G2)
	survives(t, must(dodeca.DecodeGT[eth](known.GT)), known.GT)
	survives(t, must(dodeca.DecodeScalar[eth](known.G1[:32])), known.G1[:32])

	long := answersOf("bls12_381").Pairings[1]
	survives(t, must(dodeca.DecodeG1[bls](long.G1)), long.G1)
	survives(t, *dodeca.Prepare(must(dodeca.DecodeG2[bls](long.G2))), long.G2)
	survives(t, must(dodeca.DecodeGT[bls](long.GT)), long.GT)

	var a geth.G1
	var b geth.G2
	must(a.Unmarshal(known.G1))
	must(b.Unmarshal(known.G2))
	survives(t, a, known.G1)
	survives(t, b, known.G2)

	known = answersOf("bn256").Pairings[1]
	x, y := new(ours.G1).ScalarBaseMult(number(known.A)), new(ours.G2).ScalarBaseMult(number(known.B))
	survives(t, *x, known.G1)
	survives(t, *y, known.G2)
	survives(t, *ours.Pair(x, y), known.GT)
}

func TestNullIsNoValue(t *testing.T) {
	for _, value := range []any{new(dodeca.G1[eth]), new(dodeca.GT[eth]), new(dodeca.Scalar[eth]), new(geth.G1), new(geth.G2)} {
		holder := reflect.New(reflect.ArrayOf(1, reflect.TypeOf(value).Elem())).Interface()
		holds(t, "null is refused", errors.Is(json.Unmarshal([]byte("[null]"), holder), dodeca.ErrText))
	}
}

func TestEveryHexDigit(t *testing.T) {
	for c := range 256 {
		text := append(bytes.Repeat([]byte("0"), 63), byte(c))
		var k dodeca.Scalar[eth]
		want, err := hex.DecodeString(string(text))
		holds(t, "encoding/hex agrees", (k.UnmarshalText(text) == nil) == (err == nil))
		holds(t, "on the value too", err != nil || bytes.Equal(k.Bytes(), want))
	}
}

func TestStoredScalarsOpen(t *testing.T) {
	stored := [32]byte{0: 200, 31: 7}
	residue := word(new(big.Int).Mod(new(big.Int).SetBytes(stored[:]), newSource("alt_bn128").r))
	sameBytes(t, parse[dodeca.Scalar[eth]](must(json.Marshal(stored))).Bytes(), residue)
	var stream bytes.Buffer
	var k dodeca.Scalar[eth]
	must(0, gob.NewEncoder(&stream).Encode(stored))
	holds(t, "gob opens", gob.NewDecoder(&stream).Decode(&k) == nil)
	sameBytes(t, k.Bytes(), residue)
	holds(t, "it is its residue", k.Equal(must(dodeca.DecodeScalar[eth](residue))))
}

func panicOf(call func()) (cause any) {
	defer func() { cause = recover() }()
	call()
	return nil
}

func TestAMissingKeyIsNotInfinity(t *testing.T) {
	g := dodeca.GeneratorG1[eth]()
	for _, key := range []*dodeca.Prepared[eth]{nil, {}} {
		inputs := []dodeca.Input[eth]{{P: g, Prepared: key}}
		holds(t, "it is an error", errorOf(dodeca.PairingCheckEncoded(nil, inputs)) == dodeca.ErrNoPoint)
		holds(t, "it is an error", errorOf(dodeca.PairProductEncoded(nil, inputs)) == dodeca.ErrNoPoint)
		for _, call := range []func(){
			func() { dodeca.PairPrepared(g, key) },
			func() { dodeca.PairingCheck(inputs) },
			func() { dodeca.PairProduct(inputs) },
			func() { dodeca.PairBatch(inputs, 1) },
		} {
			holds(t, "it panics", panicOf(call) == dodeca.ErrNoPoint)
		}
	}
}

func TestNoConversionChangesTheCurve(t *testing.T) {
	for _, types := range [][2]any{
		{dodeca.G1[eth]{}, dodeca.G1[old]{}},
		{dodeca.G2[eth]{}, dodeca.G2[old]{}},
		{dodeca.GT[eth]{}, dodeca.GT[old]{}},
		{dodeca.Prepared[eth]{}, dodeca.Prepared[old]{}},
	} {
		from, to := reflect.TypeOf(types[0]), reflect.TypeOf(types[1])
		holds(t, fmt.Sprint(from, " stays so"), !from.ConvertibleTo(to))
	}
}

func TestXCryptoPanicsWhereTheOriginalDoes(t *testing.T) {
	one := big.NewInt(1)
	p, theirP := new(ours.G1).ScalarBaseMult(one), new(theirs.G1).ScalarBaseMult(one)
	for _, calls := range [][2]func(){
		{func() { ours.Pair(p, new(ours.G2)) }, func() { theirs.Pair(theirP, new(theirs.G2)) }},
		{func() { new(ours.G1).Add(p, new(ours.G1)) }, func() { new(theirs.G1).Add(theirP, new(theirs.G1)) }},
		{func() { new(ours.G1).Neg(new(ours.G1)) }, func() { new(theirs.G1).Neg(new(theirs.G1)) }},
		{func() { new(ours.G2).ScalarMult(new(ours.G2), one) }, func() { new(theirs.G2).ScalarMult(new(theirs.G2), one) }},
		{func() { new(ours.GT).Neg(new(ours.GT)) }, func() { new(theirs.GT).Neg(new(theirs.GT)) }},
		{func() { new(ours.G1).Marshal() }, func() { new(theirs.G1).Marshal() }},
		{func() { new(ours.GT).Marshal() }, func() { new(theirs.GT).Marshal() }},
	} {
		holds(t, "both panic", panicOf(calls[0]) != nil && panicOf(calls[1]) != nil)
	}
	sum, theirSum := new(ours.G1), new(theirs.G1)
	sameBytes(t, sum.Add(sum, p).Marshal(), theirSum.Add(theirSum, theirP).Marshal())
}
