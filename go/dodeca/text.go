//go:build cgo

package dodeca

import (
	"encoding"
	"encoding/json"
	"errors"
)

// ErrText is the cause for which text or JSON is refused, if it does not even hold bytes.
var ErrText = errors.New("dodeca: expected a string with an even number of hex digits")

// hexOf has no table, unlike encoding/hex, since the bytes may be secret.
func hexOf(bytes []byte) []byte {
	digit := func(n int) byte { return byte('0' + n + (9-n)>>8&('a'-'0'-10)) }
	text := make([]byte, 0, 2*len(bytes))
	for _, b := range bytes {
		text = append(text, digit(int(b>>4)), digit(int(b&15)))
	}
	return text
}

func fromHex(text []byte) ([]byte, error) {
	below := func(n, limit int) int { return (^n & (n - limit)) >> 8 } // −1 if 0 ≤ n < limit
	bytes, allDigits := make([]byte, (len(text)+1)/2), -1
	for k, c := range text {
		decimal, letter := int(c)-'0', int(c|0x20)-'a'
		isDecimal, isLetter := below(decimal, 10), below(letter, 6)
		bytes[k/2] = bytes[k/2]<<4 | byte(decimal&isDecimal|(letter+10)&isLetter)
		allDigits &= isDecimal | isLetter
	}
	if allDigits == 0 || len(text)%2 != 0 {
		return nil, ErrText
	}
	return bytes, nil
}

func unmarshalText(value encoding.BinaryUnmarshaler, text []byte) error {
	bytes, err := fromHex(text)
	if err != nil {
		return err
	}
	return value.UnmarshalBinary(bytes)
}

// unmarshalJSON refuses null too, which encoding/json would pass over.
func unmarshalJSON(value encoding.TextUnmarshaler, data []byte) error {
	if len(data) < 2 || data[0] != '"' || data[len(data)-1] != '"' {
		return ErrText
	}
	return value.UnmarshalText(data[1 : len(data)-1])
}

// String returns [Point.Bytes] in hexadecimal.
func (p Point[E, G]) String() string { return string(hexOf(p.Bytes())) }

// MarshalText returns the same. It is also the point's form in JSON.
func (p Point[E, G]) MarshalText() ([]byte, error) { return hexOf(p.Bytes()), nil }

// UnmarshalText is [Point.UnmarshalBinary] for hexadecimal.
func (p *Point[E, G]) UnmarshalText(text []byte) error { return unmarshalText(p, text) }

// UnmarshalJSON takes that text as a string, and nothing else.
func (p *Point[E, G]) UnmarshalJSON(data []byte) error { return unmarshalJSON(p, data) }

// String returns [GT.Bytes] in hexadecimal.
func (x GT[E]) String() string { return string(hexOf(x.Bytes())) }

// MarshalText returns the same. It is also the value's form in JSON.
func (x GT[E]) MarshalText() ([]byte, error) { return hexOf(x.Bytes()), nil }

// UnmarshalText is [GT.UnmarshalBinary] for hexadecimal.
func (x *GT[E]) UnmarshalText(text []byte) error { return unmarshalText(x, text) }

// UnmarshalJSON takes that text as a string, and nothing else.
func (x *GT[E]) UnmarshalJSON(data []byte) error { return unmarshalJSON(x, data) }

// MarshalText returns the text of the point.
func (q Prepared[E]) MarshalText() ([]byte, error) {
	bytes, err := q.MarshalBinary()
	return hexOf(bytes), err
}

// UnmarshalText is [Prepared.UnmarshalBinary] for hexadecimal.
func (q *Prepared[E]) UnmarshalText(text []byte) error { return unmarshalText(q, text) }

// MarshalText returns the scalar's 64 hexadecimal digits. It is also its form in JSON.
func (k Scalar[E]) MarshalText() ([]byte, error) { return hexOf(k.Bytes()), nil }

// UnmarshalText is [DecodeScalar] for hexadecimal. On an error it leaves k as it is.
func (k *Scalar[E]) UnmarshalText(text []byte) error {
	bytes, err := fromHex(text)
	if err != nil {
		return err
	}
	scalar, err := DecodeScalar[E](bytes)
	if err == nil {
		*k = scalar
	}
	return err
}

// UnmarshalJSON takes that text as a string, or the list of 32 bytes that version 0.2.0 stored.
// Such a list stood for its residue modulo r, and still does.
func (k *Scalar[E]) UnmarshalJSON(data []byte) error {
	if len(data) == 0 || data[0] != '[' {
		return unmarshalJSON(k, data)
	}
	var bytes []byte
	if err := json.Unmarshal(data, &bytes); err != nil {
		return err
	}
	if len(bytes) != scalarSize {
		return ErrLength
	}
	*k = ReduceScalar[E](bytes)
	return nil
}
