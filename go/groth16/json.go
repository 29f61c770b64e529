//go:build cgo

package groth16

import (
	"bytes"
	"encoding/json"
	"math/big"
	"strings"
	"unicode/utf8"
)

// Strict readings of JSON. Into a struct or a map, encoding/json would take null for any value,
// names in any case, and the last of two members with one name.

const (
	mostMembers = 64
	mostDigits  = 116 // Of a number below 2³⁸⁴.
	spaces      = " \t\r\n"
)

var mostMebibytes = map[Part]int{PartKey: 64, PartProof: 1, PartInputs: 16}

// jsonIn returns the file's text, or nil if it is no JSON. Editors may put a byte order mark first,
// and rapidsnark pads.
func jsonIn(part Part, file []byte) ([]byte, error) {
	if most := mostMebibytes[part]; len(file) > most<<20 {
		return nil, part.refuse(ErrLimit, "it is longer than %d MiB", most)
	}
	text := bytes.TrimPrefix(file, []byte("\ufeff"))
	text = bytes.TrimLeft(bytes.TrimRight(text, "\x00"+spaces), spaces)
	opens := string(text) == "null" || len(text) > 1 && (text[0] == '{' || text[0] == '[')
	if !opens || bytes.IndexByte(text, 0) >= 0 || !utf8.Valid(text) {
		return nil, nil
	}
	return text, nil
}

type object map[string]json.RawMessage

// objectOf returns the members, and their names in the order of the file.
func objectOf(part Part, text []byte) (members object, names []string, err error) {
	if text[0] != '{' {
		return nil, nil, part.refuse(ErrSyntax, "expected an object")
	}
	if !json.Valid(text) {
		return nil, nil, part.refuse(ErrSyntax, "%v", json.Unmarshal(text, new(struct{})))
	}
	members, decoder := object{}, json.NewDecoder(bytes.NewReader(text))
	for _, err = decoder.Token(); err == nil && decoder.More(); {
		var token json.Token
		var value json.RawMessage
		if token, err = decoder.Token(); err == nil {
			err = decoder.Decode(&value)
		}
		name, _ := token.(string)
		if members[name] != nil {
			return nil, nil, part.refuse(ErrSyntax, "the member %.40q is there twice", name)
		}
		if len(names) == mostMembers {
			return nil, nil, part.refuse(ErrSyntax, "the object has too many members")
		}
		members[name], names = value, append(names, name)
	}
	if err != nil {
		return nil, nil, part.refuse(ErrSyntax, "%v", err)
	}
	return members, names, nil
}

// listOf parses a list only if it and those within it have at most so many items in all.
func listOf(part Part, place string, text []byte, most int) (items []json.RawMessage, err error) {
	if bytes.Count(text, []byte(",")) >= most {
		return nil, part.refuse(ErrLimit, "%s: a key has at most %d inputs", place, mostInputs)
	}
	if !bytes.HasPrefix(text, []byte("[")) {
		return nil, part.refuse(ErrSyntax, "%s: expected a list", place)
	}
	if err := json.Unmarshal(text, &items); err != nil {
		return nil, part.refuse(ErrSyntax, "%s: %v", place, err)
	}
	return items, nil
}

// tupleOf returns the items of a list that has so many, and so many commas at any depth, or nil.
func tupleOf(text []byte, length, commas int) (items []json.RawMessage) {
	if bytes.Count(text, []byte(",")) != commas || json.Unmarshal(text, &items) != nil || len(items) != length {
		return nil
	}
	return items
}

// unquoted is a number or a label as it was written, with or without quotes.
func unquoted(value json.RawMessage) string {
	if len(value) > 1 && value[0] == '"' {
		value = value[1 : len(value)-1]
	}
	return string(value)
}

// numberOf takes decimal digits, for a number that fits in so many bytes.
func numberOf(part Part, place string, value json.RawMessage, size int, tooLarge error) (*big.Int, error) {
	digits := unquoted(value)
	if digits == "" || strings.TrimLeft(digits, "0123456789") != "" {
		return nil, part.refuse(ErrSyntax, "%s: expected a number in decimal digits alone", place)
	}
	if len(digits) <= mostDigits {
		if x, ok := new(big.Int).SetString(digits, 10); ok && x.BitLen() <= 8*size {
			return x, nil
		}
	}
	return nil, part.refuse(tooLarge, "%s: %s", place, strings.TrimPrefix(tooLarge.Error(), "dodeca: "))
}
