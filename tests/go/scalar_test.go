package tests

import (
	"bytes"
	"encoding/hex"
	"errors"
	"math/big"
	"reflect"
	"testing"

	"dodeca/go/dodeca"
)

func TestScalarsBesideMathBig(t *testing.T) {
	scalarsAgree[eth](t, newSource("alt_bn128"))
	scalarsAgree[bls](t, newSource("bls12_381"))
	scalarsAgree[dodeca.BN256](t, newSource("bn256"))
}

func scalarsAgree[E dodeca.Curve](t *testing.T, s source) {
	residue := func(x *big.Int) []byte { return word(new(big.Int).Mod(x, s.r)) }
	for range 200 {
		x, y := s.scalar(), s.scalar()
		a, b := dodeca.ReduceScalar[E](x.Bytes()), dodeca.ReduceBigVartime[E](y)
		sameBytes(t, a.Add(b).Bytes(), residue(new(big.Int).Add(x, y)))
		sameBytes(t, a.Sub(b).Bytes(), residue(new(big.Int).Sub(x, y)))
		sameBytes(t, a.Mul(b).Bytes(), residue(new(big.Int).Mul(x, y)))
		sameBytes(t, a.Neg().Bytes(), residue(new(big.Int).Neg(x)))
		holds(t, "equality agrees", a.Equal(b) == bytes.Equal(residue(x), residue(y)))
		if inverse := new(big.Int).ModInverse(x, s.r); inverse != nil {
			sameBytes(t, must(a.Inverse()).Bytes(), word(inverse))
		} else {
			holds(t, "zero has no inverse", a.IsZero() && errorOf(a.Inverse()) == dodeca.ErrNoInverse)
		}

		var parsed dodeca.Scalar[E]
		decoded, err := dodeca.DecodeScalar[E](word(x))
		textErr := parsed.UnmarshalJSON([]byte(`"` + hex.EncodeToString(word(x)) + `"`))
		if x.Cmp(s.r) < 0 {
			holds(t, "it is read", err == nil && textErr == nil && decoded.Equal(a) && parsed.Equal(a))
		} else {
			holds(t, "r or more is refused", errors.Is(err, dodeca.ErrScalarRange) && textErr == err)
		}

		long := new(big.Int).SetBytes(s.bytes(s.Intn(100)))
		sameBytes(t, dodeca.ReduceBigVartime[E](long.Neg(long)).Bytes(), residue(long))
	}
	holds(t, "a length is checked", errorOf(dodeca.DecodeScalar[E](nil)) == dodeca.ErrLength)
	sameBytes(t, dodeca.Scalar[E]{}.Add(dodeca.NewScalar[E](258)).Bytes(), word(big.NewInt(258)))
}

func TestNoConversionMakesAScalar(t *testing.T) {
	for _, value := range []any{[32]byte{}, []byte{}, dodeca.Scalar[bls]{}} {
		holds(t, "it does not convert", !reflect.TypeOf(value).ConvertibleTo(reflect.TypeFor[dodeca.Scalar[eth]]()))
	}
}
