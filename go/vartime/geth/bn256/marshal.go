package bn256

import (
	"encoding/hex"

	"dodeca/go/dodeca"
)

// MarshalBinary returns [G1.Marshal], for gob.
func (g G1) MarshalBinary() ([]byte, error) { return g.Marshal(), nil }

// MarshalBinary returns [G2.Marshal], for gob.
func (g G2) MarshalBinary() ([]byte, error) { return g.Marshal(), nil }

// MarshalText returns the same in hexadecimal, for JSON.
func (g G1) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, g.encoded[:]), nil }

// MarshalText returns the same in hexadecimal, for JSON.
func (g G2) MarshalText() ([]byte, error) { return g.point.MarshalText() }

func (g *G1) setBy(unmarshal func(*dodeca.G1[curve], []byte) error, data []byte) error {
	var point dodeca.G1[curve]
	err := unmarshal(&point, data)
	if err == nil {
		copy(g.encoded[:], point.Bytes())
	}
	return err
}

// UnmarshalBinary reads what MarshalBinary wrote.
func (g *G1) UnmarshalBinary(b []byte) error { return g.setBy((*dodeca.G1[curve]).UnmarshalBinary, b) }

// UnmarshalBinary reads what MarshalBinary wrote.
func (g *G2) UnmarshalBinary(b []byte) error { return g.point.UnmarshalBinary(b) }

// UnmarshalText reads what MarshalText wrote.
func (g *G1) UnmarshalText(b []byte) error { return g.setBy((*dodeca.G1[curve]).UnmarshalText, b) }

// UnmarshalText reads what MarshalText wrote.
func (g *G2) UnmarshalText(b []byte) error { return g.point.UnmarshalText(b) }

// UnmarshalJSON takes that text as a string, and nothing else.
func (g *G1) UnmarshalJSON(b []byte) error { return g.setBy((*dodeca.G1[curve]).UnmarshalJSON, b) }

// UnmarshalJSON takes that text as a string, and nothing else.
func (g *G2) UnmarshalJSON(b []byte) error { return g.point.UnmarshalJSON(b) }
