package bn256

import "encoding"

type marshaler interface {
	encoding.BinaryMarshaler
	encoding.TextMarshaler
}

type unmarshaler[T any] interface {
	*T
	encoding.BinaryUnmarshaler
	encoding.TextUnmarshaler
}

// member holds a value of one of the groups, or at first none.
type member[T marshaler, P unmarshaler[T]] struct {
	value T
	isSet bool
}

func (m *member[T, P]) get() T {
	if !m.isSet {
		panic("bn256: an input was never set")
	}
	return m.value
}

func (m *member[T, P]) set(value T) { m.value, m.isSet = value, true }

func (m *member[T, P]) setUnless(err error) error {
	m.isSet = m.isSet || err == nil
	return err
}

// MarshalBinary returns what Marshal does, for gob.
func (m member[T, P]) MarshalBinary() ([]byte, error) { return m.get().MarshalBinary() }

// MarshalText returns the same in hexadecimal, for JSON.
func (m member[T, P]) MarshalText() ([]byte, error) { return m.get().MarshalText() }

// UnmarshalBinary reads what MarshalBinary wrote.
func (m *member[T, P]) UnmarshalBinary(bytes []byte) error {
	return m.setUnless(P(&m.value).UnmarshalBinary(bytes))
}

// UnmarshalText reads what MarshalText wrote.
func (m *member[T, P]) UnmarshalText(text []byte) error {
	return m.setUnless(P(&m.value).UnmarshalText(text))
}
