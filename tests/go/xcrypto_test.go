package tests

import (
	"bytes"
	"math/big"
	"math/rand"
	"slices"
	"testing"

	ours "dodeca/go/xcrypto/bn256"
	theirs "golang.org/x/crypto/bn256"
)

// element is what the three groups of both packages have.
type element[T any] interface {
	*T
	Add(a, b *T) *T
	ScalarMult(a *T, k *big.Int) *T
	Marshal() []byte
	Unmarshal([]byte) (*T, bool)
	String() string
}

// compareGroups takes a member of each group, and the two must be the same.
func compareGroups[A, B any, PA element[A], PB element[B]](t *testing.T, s source, a PA, b PB) {
	t.Helper()
	sameBytes(t, a.Marshal(), b.Marshal())
	k := s.scalar()
	k.Lsh(k, uint(s.Intn(2)*40))
	x, y := PA(PA(new(A)).ScalarMult(a, k)), PB(PB(new(B)).ScalarMult(b, k))
	sameBytes(t, x.Marshal(), y.Marshal())
	sameBytes(t, PA(x.Add(x, a)).Marshal(), PB(PB(new(B)).Add(y, b)).Marshal())
	sameBytes(t, []byte(a.String()), []byte(b.String())) // Marshal has made theirs affine.

	for range 8 {
		input := s.spoilt(a.Marshal())
		x, isOurs := PA(new(A)).Unmarshal(input)
		y, isTheirs := PB(new(B)).Unmarshal(input)
		holds(t, "a refusal returns nil", isOurs == (x != nil))
		if isOurs {
			holds(t, "they take what we take", isTheirs)
			sameBytes(t, PA(x).Marshal(), PB(y).Marshal())
		} else if isTheirs {
			// They reduce coordinates, and do not check the order. Times r + 1, a member is itself.
			again := PB(PB(new(B)).ScalarMult(y, new(big.Int).Add(s.r, big.NewInt(1))))
			holds(t, "we refuse only what is no member's encoding", !bytes.Equal(again.Marshal(), input))
		}
	}
}

func TestXCrypto(t *testing.T) {
	holds(t, "the orders agree", ours.Order.Cmp(theirs.Order) == 0)
	s := newSource("bn256")
	for range 8 {
		a, b := s.scalar(), s.scalar()
		p, theirP := new(ours.G1).ScalarBaseMult(a), new(theirs.G1).ScalarBaseMult(a)
		q, theirQ := new(ours.G2).ScalarBaseMult(b), new(theirs.G2).ScalarBaseMult(b)
		e, theirE := ours.Pair(p, q), theirs.Pair(theirP, theirQ)
		compareGroups(t, s, p, theirP)
		if !bytes.Equal(q.Marshal(), make([]byte, 128)) { // Their text of infinity varies.
			compareGroups(t, s, q, theirQ)
		}
		compareGroups(t, s, e, theirE)
		sameBytes(t, q.Marshal(), theirQ.Marshal())
		sameBytes(t, p.Neg(p).Marshal(), new(theirs.G1).Neg(theirP).Marshal())
		sameBytes(t, e.Neg(e).Marshal(), new(theirs.GT).Neg(theirE).Marshal())
	}
}

func TestXCryptoDrawsTheSameKeys(t *testing.T) {
	a, b := rand.New(rand.NewSource(2)), rand.New(rand.NewSource(2))
	k, p, _ := ours.RandomG1(a)
	theirK, theirP, _ := theirs.RandomG1(b)
	sameBytes(t, slices.Concat(word(k), p.Marshal()), slices.Concat(word(theirK), theirP.Marshal()))
	k, q, _ := ours.RandomG2(a)
	theirK, theirQ, _ := theirs.RandomG2(b)
	sameBytes(t, slices.Concat(word(k), q.Marshal()), slices.Concat(word(theirK), theirQ.Marshal()))
	_, _, err := ours.RandomG1(bytes.NewReader(make([]byte, 32)))
	holds(t, "zero is no key", err != nil)
}

// These are listed in docs/go.md.
func TestXCryptoDifferences(t *testing.T) {
	g := new(ours.G1).ScalarBaseMult(big.NewInt(1))
	sameBytes(t, new(ours.G1).ScalarBaseMult(big.NewInt(-1)).Marshal(), new(ours.G1).Neg(g).Marshal())
	sameBytes(t, g.Add(g, g).Marshal(), new(theirs.G1).ScalarBaseMult(big.NewInt(2)).Marshal())
	_, isMember := new(ours.G1).Unmarshal(make([]byte, 33))
	holds(t, "a compressed point is refused", !isMember)

	onlyTheirs := map[string]bool{}
	for _, bad := range answersOf("bn256").Invalid {
		var isOurs, isTheirs bool
		switch bad.Group {
		case "g1":
			_, isOurs = new(ours.G1).Unmarshal(bad.Bytes)
			_, isTheirs = new(theirs.G1).Unmarshal(bad.Bytes)
		case "g2":
			_, isOurs = new(ours.G2).Unmarshal(bad.Bytes)
			_, isTheirs = new(theirs.G2).Unmarshal(bad.Bytes)
		default:
			_, isOurs = new(ours.GT).Unmarshal(bad.Bytes)
			_, isTheirs = new(theirs.GT).Unmarshal(bad.Bytes)
		}
		holds(t, "this is refused: "+bad.Why, !isOurs)
		onlyTheirs[bad.Group] = onlyTheirs[bad.Group] || isTheirs
	}
	holds(t, "they are laxer in each group", onlyTheirs["g1"] && onlyTheirs["g2"] && onlyTheirs["gt"])
}
