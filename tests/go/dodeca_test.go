package tests

import (
	"bytes"
	"errors"
	"io"
	"math/big"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"dodeca/go/dodeca"
)

type (
	eth = dodeca.AltBN128
	old = dodeca.BN256
	bls = dodeca.BLS12381
)

func TestKnownAnswers(t *testing.T) {
	checkAnswers[eth](t, answersOf("alt_bn128"))
	checkAnswers[old](t, answersOf("bn256"))
	checkAnswers[bls](t, answersOf("bls12_381"))
}

func checkAnswers[E dodeca.Curve](t *testing.T, answers knownAnswers) {
	holds(t, "the order is r", dodeca.Order[E]().Cmp(number(answers.R)) == 0)
	var inputs []dodeca.Input[E]
	var encoded []byte
	var product dodeca.GT[E]
	for k, known := range answers.Pairings {
		a, b := dodeca.ReduceBigVartime[E](number(known.A)), dodeca.ReduceBigVartime[E](number(known.B))
		p, q := dodeca.GeneratorG1[E]().Mul(a), dodeca.GeneratorG2[E]().Mul(b)
		sameBytes(t, p.Bytes(), known.G1)
		sameBytes(t, q.Bytes(), known.G2)
		sameBytes(t, dodeca.Pair(p, q).Bytes(), known.GT)
		sameBytes(t, dodeca.PairPrepared(p, dodeca.Prepare(q)).Bytes(), known.GT)
		sameBytes(t, dodeca.GeneratorGT[E]().Exp(a).Exp(b).Bytes(), known.GT)
		sameBytes(t, must(dodeca.DecodeG1[E](p.CompressedBytes())).Bytes(), known.G1)
		sameBytes(t, must(dodeca.DecodeG2[E](q.CompressedBytes())).Bytes(), known.G2)

		inputs = append(inputs, []dodeca.Input[E]{{P: p, Q: q}, {P: p, Prepared: dodeca.Prepare(q)}}[k%2])
		encoded = slices.Concat(encoded, p.Neg().Bytes(), known.G2)
		product = product.Mul(must(dodeca.DecodeGT[E](known.GT)))
	}
	for k, value := range dodeca.PairBatch(inputs, 3) {
		sameBytes(t, value.Bytes(), answers.Pairings[k].GT)
	}
	sameBytes(t, dodeca.PairProduct(inputs).Bytes(), product.Bytes())
	sameBytes(t, must(dodeca.PairProductEncoded[E](encoded, nil)).Bytes(), product.Inverse().Bytes())
	holds(t, "x/x = 1", product.Div(product).IsIdentity() && !product.IsIdentity())
	holds(t, "the check fails", !dodeca.PairingCheck(inputs))
	holds(t, "the opposites cancel", must(dodeca.PairingCheckEncoded(encoded, inputs)))

	for _, bad := range answers.Invalid {
		var err error
		switch bad.Group {
		case "g1":
			_, err = dodeca.DecodeG1[E](bad.Bytes)
		case "g2":
			_, err = dodeca.DecodeG2[E](bad.Bytes)
		default:
			_, err = dodeca.DecodeGT[E](bad.Bytes)
		}
		holds(t, "this is refused: "+bad.Why, err != nil)
	}
}

func TestSums(t *testing.T) {
	checkSums(t, dodeca.GeneratorG1[eth]())
	checkSums(t, dodeca.GeneratorG2[old]())
	checkSums(t, dodeca.GeneratorG1[bls]())
}

func checkSums[E dodeca.Curve, G dodeca.Group](t *testing.T, g dodeca.Point[E, G]) {
	s := newSource("alt_bn128")
	times := func(k *big.Int) []byte { return g.Mul(dodeca.ReduceBigVartime[E](k)).Bytes() }
	for _, count := range []int{0, 1, 5, 70} {
		var scalars []dodeca.Scalar[E]
		sum, squares := new(big.Int), new(big.Int)
		for range count {
			k := s.scalar()
			scalars = append(scalars, dodeca.ReduceScalar[E](word(k)))
			sum.Add(sum, k)
			squares.Add(squares, k.Mul(k, k))
		}
		points := append(g.Multiples(scalars), dodeca.Point[E, G]{})
		scalars = append(scalars, dodeca.NewScalar[E](9))
		sameBytes(t, dodeca.Sum(points).Bytes(), times(sum))
		sameBytes(t, must(dodeca.MultiMul(points, scalars)).Bytes(), times(squares))
		sameBytes(t, must(dodeca.MultiMulVartime(points, scalars, count-1)).Bytes(), times(squares))
	}
	sameBytes(t, g.Mul(dodeca.NewScalar[E](300)).Sub(g).Add(g.Add(g)).Bytes(), times(big.NewInt(301)))
	sameBytes(t, g.Neg().Bytes(), times(big.NewInt(-1)))
}

func TestZeroValuesAreIdentities(t *testing.T) {
	var p dodeca.G1[eth]
	var q dodeca.G2[eth]
	g := dodeca.GeneratorG1[eth]()
	sameBytes(t, p.Bytes(), make([]byte, 64))
	sameBytes(t, q.Neg().Bytes(), make([]byte, 128))
	sameBytes(t, dodeca.GT[eth]{}.Bytes(), append(make([]byte, 383), 1))
	holds(t, "0 + g = g", p.Add(g).Equal(g) && !g.IsIdentity() && g.Sub(g).IsIdentity())
	holds(t, "e(g, 0) = 1", dodeca.Pair(g, q).IsIdentity() && dodeca.PairPrepared(g, dodeca.Prepare(q)).IsIdentity())
	holds(t, "so for a list", dodeca.PairingCheck([]dodeca.Input[eth]{{Q: dodeca.GeneratorG2[eth]()}, {P: g, Q: dodeca.IdentityG2[eth]()}}))
	holds(t, "no pairs give 1", dodeca.PairingCheck[eth](nil) && len(dodeca.PairBatch[eth](nil, 0)) == 0)
	holds(t, "no points give 0", dodeca.Sum([]dodeca.G1[eth](nil)).IsIdentity())
}

func errorOf[T any](_ T, err error) error { return err }

func TestErrorsNameTheCause(t *testing.T) {
	g := dodeca.GeneratorG1[eth]()
	ones := func(count int) []byte { return bytes.Repeat([]byte{1}, count) }
	for _, c := range []struct {
		got, want error
		words     string
	}{
		{errorOf(dodeca.DecodeG1[eth](nil)), dodeca.ErrLength, "length"},
		{errorOf(dodeca.PairingCheckEncoded[eth](ones(5), nil)), dodeca.ErrLength, "length"},
		{errorOf(dodeca.DecodeG1[eth](ones(64))), dodeca.ErrNotOnCurve, "not on the curve"},
		{errorOf(dodeca.DecodeG1[eth](ones(33))), dodeca.ErrPrefix, "first byte"},
		{errorOf(dodeca.DecodeGT[eth](ones(384))), dodeca.ErrNotInSubgroup, "subgroup"},
		{errorOf(dodeca.MapToG1[eth](bytes.Repeat([]byte{255}, 32))), dodeca.ErrRange, "below p"},
		{errorOf(dodeca.DecodeG1As[eth](ones(32), dodeca.FormatGnark)), dodeca.ErrFlags, "flag"},
		{errorOf(dodeca.G1[old]{}.BytesAs(dodeca.FormatGnark)), dodeca.ErrNoRoomForFlags, "flags"},
		{errorOf(g.BytesAs(dodeca.FormatZcash)), dodeca.ErrNoRoomForFlags, "flags"},
		{errorOf(g.CompressedBytesAs(-7)), dodeca.ErrUnknownFormat, "format"},
		{errorOf(dodeca.HashToG1[eth](7, nil, ones(1))), dodeca.ErrUnknownHash, "hash"},
		{errorOf(dodeca.HashToG2[eth](dodeca.SHA256, nil, nil)), dodeca.ErrEmptyTag, "tag"},
		{errorOf(dodeca.MultiMul([]dodeca.G1[eth]{g}, nil)), dodeca.ErrCounts, "scalars"},
		{errorOf(dodeca.MultiMulVartime([]dodeca.G1[eth]{g}, nil, 1)), dodeca.ErrCounts, "scalars"},
	} {
		if !errors.Is(c.got, c.want) || !strings.Contains(c.got.Error(), c.words) {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
}

// cgo's checks look at the whole of a struct, part of which is passed.
func TestValuesMayLieBesidePointers(t *testing.T) {
	g, e := dodeca.GeneratorG1[eth](), dodeca.GeneratorGT[eth]()
	holder := &struct {
		other *int
		p     dodeca.G1[eth]
		x     dodeca.GT[eth]
		k     [1]dodeca.Scalar[eth]
		data  [64]byte
	}{other: new(int), k: [1]dodeca.Scalar[eth]{dodeca.NewScalar[eth](1)}, data: [64]byte(g.Bytes())}
	holds(t, "it decodes", holder.p.UnmarshalBinary(holder.data[:]) == nil)
	holds(t, "it decodes", holder.x.UnmarshalBinary(must(e.MarshalBinary())) == nil)
	holds(t, "it is refused", holder.p.UnmarshalBinary(nil) != nil && holder.x.UnmarshalBinary(nil) != nil)
	holds(t, "it is kept", holder.p.Multiples(holder.k[:])[0].Equal(g) && holder.x.Equal(e))
	sameBytes(t, must(dodeca.EcAdd(holder.data[:])), must(g.MarshalBinary()))
}

func TestGoroutinesShareValues(t *testing.T) {
	g, h := dodeca.GeneratorG1[eth](), dodeca.GeneratorG2[eth]()
	inputs := []dodeca.Input[eth]{{P: g, Prepared: dodeca.Prepare(h)}, {P: g.Neg(), Q: h}, {Q: h}}
	points := []dodeca.G1[eth]{{}, g}
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 10 {
				if !dodeca.PairingCheck(inputs) || !dodeca.Sum(points).Equal(g) || !points[0].IsIdentity() {
					t.Error("a shared value gave a wrong result")
				}
			}
		})
	}
	group.Wait()
}

func TestRandomScalarSkipsZeroAndTheOrder(t *testing.T) {
	order := dodeca.Order[eth]()
	largest := word(new(big.Int).Sub(order, big.NewInt(1)))
	stream := bytes.NewReader(slices.Concat(make([]byte, 32), word(order), bytes.Repeat([]byte{255}, 32), largest))
	k := must(dodeca.RandomScalar[eth](stream))
	sameBytes(t, k.Bytes(), largest)
	holds(t, "an empty source is an error", errorOf(dodeca.RandomScalar[eth](stream)) == io.EOF)
	holds(t, "draws differ", must(dodeca.RandomScalar[eth](nil)) != must(dodeca.RandomScalar[eth](nil)))
}

func TestOtherLibrariesFormats(t *testing.T) {
	type points struct{ G1, G2 hexBytes }
	for _, c := range parse[[]struct {
		Dodeca, Gnark, Arkworks, Solana, Mcl points
		Uncompressed                         points `json:"arkworks_uncompressed"`
	}](must(os.ReadFile("../vectors/points.json"))) {
		p, q := must(dodeca.DecodeG1[eth](c.Dodeca.G1)), must(dodeca.DecodeG2[eth](c.Dodeca.G2))
		sameBytes(t, must(q.BytesAs(dodeca.FormatArkworks)), c.Uncompressed.G2)
		for format, theirs := range map[dodeca.Format]points{
			dodeca.FormatGnark: c.Gnark, dodeca.FormatArkworks: c.Arkworks,
			dodeca.FormatSolana: c.Solana, dodeca.FormatMcl: c.Mcl,
		} {
			sameBytes(t, must(p.CompressedBytesAs(format)), theirs.G1)
			sameBytes(t, must(dodeca.DecodeG2As[eth](theirs.G2, format)).Bytes(), c.Dodeca.G2)
		}
	}
}
