//go:build cgo

package groth16

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"dodeca/go/dodeca"
)

// These turn snarkjs's three files into the plain forms of include/dodeca.h. The library then checks
// the points.

type curve struct {
	name string
	size int // Of a coordinate.
}

var (
	altBN128 = curve{"alt_bn128", dodeca.G1Size / 2}
	bls12381 = curve{"bls12_381", dodeca.G1SizeBLS12381 / 2}
	labels   = map[string]curve{
		"bn128": altBN128, "bn254": altBN128, "alt_bn128": altBN128, "bls12381": bls12381, "bls12_381": bls12381,
	}
)

func plainKey(text []byte) ([]byte, error) {
	points := []string{"vk_alpha_1", "vk_beta_2", "vk_gamma_2", "vk_delta_2"}
	file, err := parse(PartKey, text, points, []int{1, 2, 2, 2}, "IC", "nPublic", "vk_alphabeta_12")
	if err != nil {
		return nil, err
	}
	beforeIC := len(file.numbers)
	ic, err := listOf(PartKey, "IC", file.members["IC"], 3*(mostInputs+1))
	if err != nil {
		return nil, err
	}
	if stated := file.members["nPublic"]; stated != nil && unquoted(stated) != strconv.Itoa(len(ic)-1) {
		return nil, PartKey.refuse(ErrInconsistent, "nPublic: it is not one less than the %d points of IC", len(ic))
	}
	for k, point := range ic {
		if err := file.addPoint(fmt.Sprintf("IC[%d]", k), point, 1); err != nil {
			return nil, err
		}
	}
	on, numbers, err := file.encode()
	if err != nil {
		return nil, err
	}
	name, noCommitments := make([]byte, 16), make([]byte, 4)
	copy(name, on.name)
	count, split := binary.BigEndian.AppendUint32(nil, uint32(len(ic))), beforeIC*on.size
	return slices.Concat(name, numbers[:split], count, numbers[split:], noCommitments), nil
}

func plainProof(text []byte, ofKey string) ([]byte, error) {
	file, err := parse(PartProof, text, []string{"pi_a", "pi_b", "pi_c"}, []int{1, 2, 1})
	if err != nil {
		return nil, err
	}
	on, numbers, err := file.encode()
	if err != nil {
		return nil, err
	}
	if on.name != ofKey {
		return nil, PartProof.refuse(ErrOtherCurve, "this is a proof on another curve, %s, and not on %s", on.name, ofKey)
	}
	// After a selector, the numbers are read in no other format.
	return append(make([]byte, 4), numbers...), nil
}

func plainInputs(text []byte) ([]byte, error) {
	if string(text) == "null" { // rapidsnark's way to write no inputs.
		return nil, nil
	}
	values, err := listOf(PartInputs, "public", text, mostInputs)
	if err != nil {
		return nil, err
	}
	inputs := make([]*big.Int, len(values))
	for k, value := range values {
		inputs[k], err = numberOf(PartInputs, fmt.Sprintf("public[%d]", k), value, inputSize, dodeca.ErrScalarRange)
		if err != nil {
			return nil, err
		}
	}
	return wordsOf(inputs)
}

// document is a key or a proof, with the affine coordinates read so far, in the library's order.
type document struct {
	part    Part
	members object
	numbers []*big.Int
}

// parse reads the named points, of those degrees. A member that is not named is refused: it could be
// a commitment, or a proof beside its maker's key.
func parse(part Part, text []byte, points []string, degrees []int, others ...string) (*document, error) {
	members, names, err := objectOf(part, text)
	if err != nil {
		return nil, err
	}
	if name := unquoted(members["protocol"]); members["protocol"] != nil && name != "groth16" && name != "groth" {
		return nil, part.refuse(ErrUnrecognized, "protocol: %.40q is not groth16", name)
	}
	known := slices.Concat(points, others, []string{"protocol", "curve"})
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, part.refuse(ErrUnrecognized, "%.40q: snarkjs writes no such member here, only %s", name, strings.Join(known, ", "))
		}
	}
	file := &document{part: part, members: members}
	for k, name := range points {
		if members[name] == nil {
			return nil, part.refuse(ErrSyntax, "%s: it is missing", name)
		}
		if err := file.addPoint(name, members[name], degrees[k]); err != nil {
			return nil, err
		}
	}
	return file, nil
}

// addPoint takes [x, y, 1], or [0, 1, 0] for infinity. In degree 2 each is a pair, real part first.
func (d *document) addPoint(place string, point json.RawMessage, degree int) error {
	var written []json.RawMessage
	for _, coordinate := range tupleOf(point, 3, 3*degree-1) {
		parts := []json.RawMessage{coordinate}
		if degree == 2 {
			parts = tupleOf(coordinate, 2, 1)
			slices.Reverse(parts)
		}
		written = append(written, parts...)
	}
	if len(written) != 3*degree {
		return d.part.refuse(ErrSyntax, "%s: expected [x, y, z]%s", place, strings.Repeat(", each a pair", degree-1))
	}
	numbers := make([]*big.Int, len(written))
	for k, value := range written {
		var err error
		if numbers[k], err = numberOf(d.part, place, value, bls12381.size, dodeca.ErrRange); err != nil {
			return err
		}
	}

	is := func(k int, small int64) bool {
		parts := numbers[k*degree:][:degree]
		return parts[degree-1].Cmp(big.NewInt(small)) == 0 && (degree == 1 || parts[0].Sign() == 0)
	}
	switch {
	case is(0, 0) && is(1, 1) && is(2, 0):
		numbers[2*degree-1].SetInt64(0)
	case !is(2, 1):
		return d.part.refuse(ErrSyntax, "%s: z is not 1", place)
	case is(0, 0) && is(1, 0): // The library would take these zeros for infinity.
		return d.part.refuse(dodeca.ErrNotOnCurve, "%s: the point is not on the curve", place)
	}
	d.numbers = append(d.numbers, numbers[:2*degree]...)
	return nil
}

// encode returns the curve and the coordinates. Without a label, their size tells the curve.
func (d *document) encode() (curve, []byte, error) {
	fit := func(on curve) bool {
		return !slices.ContainsFunc(d.numbers, func(x *big.Int) bool { return x.BitLen() > 8*on.size })
	}
	on := bls12381
	if label := d.members["curve"]; label != nil {
		if on = labels[unquoted(label)]; on.name == "" {
			return on, nil, d.part.refuse(ErrOtherCurve, "curve: %.40q is neither bn128 nor bls12381", unquoted(label))
		}
	} else if fit(altBN128) {
		on = altBN128
	}
	if !fit(on) {
		return on, nil, d.part.refuse(dodeca.ErrRange, "a coordinate is not below the p of %s", on.name)
	}
	bytes := make([]byte, on.size*len(d.numbers))
	for k, x := range d.numbers {
		x.FillBytes(bytes[on.size*k:][:on.size])
	}
	return on, bytes, nil
}
