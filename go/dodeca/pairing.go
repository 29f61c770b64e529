package dodeca

// #include "dodeca.h"
import "C"

import (
	"runtime"
	"unsafe"
)

// Prepared is a point of G2 with the lines of its Miller loop, for one that is paired often. Copies
// share those 55 KiB. Nil and the zero value are no point, and cannot be paired.
type Prepared[E Curve] struct {
	point G2[E]
	lines *C.dodeca_g2_prepared
}

// Prepare computes the lines of q once, for many pairings.
func Prepare[E Curve](q G2[E]) *Prepared[E] {
	lines := new(C.dodeca_g2_prepared)
	certain(C.dodeca_g2_prepare(handleOf[E](), lines, (*C.dodeca_g2)(q.in())))
	return &Prepared[E]{q, lines}
}

// Point returns the point that was prepared.
func (q *Prepared[E]) Point() G2[E] { return q.point }

// MarshalBinary returns the bytes of the point.
func (q Prepared[E]) MarshalBinary() ([]byte, error) {
	if q.lines == nil {
		return nil, ErrNoPoint
	}
	return q.point.MarshalBinary()
}

// UnmarshalBinary decodes a point and prepares it, or leaves q as it is and returns the cause.
func (q *Prepared[E]) UnmarshalBinary(bytes []byte) error {
	point, err := DecodeG2[E](bytes)
	if err == nil {
		*q = *Prepare(point)
	}
	return err
}

// Input holds the arguments of one pairing among many. Prepared, unless it is nil, stands for Q.
//
// One of the two must be set, so that a key which is missing from a map cannot count as infinity.
// Otherwise a function returns [ErrNoPoint], or panics with it if it returns no error.
type Input[E Curve] struct {
	P        G1[E]
	Q        G2[E]
	Prepared *Prepared[E]
}

// pinned lays the inputs out for C, which may see pointers in Go's memory only if their targets
// are pinned. The copies of the points hold no pointers themselves.
func pinned[E Curve](pinner *runtime.Pinner, inputs []Input[E]) (*C.dodeca_pair_input, error) {
	pairs := make([]C.dodeca_pair_input, len(inputs))
	points := make([]struct {
		p G1[E]
		q G2[E]
	}, len(inputs))
	pinner.Pin(unsafe.SliceData(points))
	for k := range inputs {
		input, point := &inputs[k], &points[k]
		point.p = input.P
		pairs[k].p = (*C.dodeca_g1)(point.p.in())
		switch {
		case input.Prepared == nil && input.Q.raw.isSet():
			point.q = input.Q
			pairs[k].q = (*C.dodeca_g2)(point.q.in())
		case input.Prepared != nil && input.Prepared.lines != nil:
			pinner.Pin(input.Prepared.lines)
			pairs[k].prepared = input.Prepared.lines
		default:
			return nil, ErrNoPoint
		}
	}
	return unsafe.SliceData(pairs), nil
}

// Pair returns the optimal ate pairing. If either point is infinity, it is 1.
func Pair[E Curve](p G1[E], q G2[E]) (x GT[E]) {
	certain(C.dodeca_pair(handleOf[E](), &x.raw, (*C.dodeca_g1)(p.in()), (*C.dodeca_g2)(q.in())))
	return x
}

// PairPrepared is [Pair] for a prepared point.
func PairPrepared[E Curve](p G1[E], q *Prepared[E]) GT[E] {
	return PairProduct([]Input[E]{{P: p, Prepared: q}})
}

// PairBatch returns the pairing of each input. It uses up to so many threads of its own, and at
// least one.
func PairBatch[E Curve](inputs []Input[E], threads int) []GT[E] {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	values := make([]GT[E], len(inputs))
	out := (*C.dodeca_gt)(unsafe.Pointer(unsafe.SliceData(values))) // GT has the layout of its C struct.
	certain(C.dodeca_pair_batch(handleOf[E](), out, must(pinned(&pinner, inputs)), count(inputs), threadCount(threads)))
	return values
}

// PairProduct returns the product of the pairings, with one final exponentiation. The empty product
// is 1.
func PairProduct[E Curve](inputs []Input[E]) GT[E] {
	return must(PairProductEncoded(nil, inputs))
}

// PairingCheck reports whether that product is 1.
func PairingCheck[E Curve](inputs []Input[E]) bool {
	return must(PairingCheckEncoded(nil, inputs))
}

// PairProductEncoded is [PairProduct] with more pairs that are not yet decoded: each an
// uncompressed point of G1, then one of G2. The Miller loop checks the subgroup, which is faster
// than decoding first.
func PairProductEncoded[E Curve](encoded []byte, inputs []Input[E]) (x GT[E], err error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pairs, err := pinned(&pinner, inputs)
	if err != nil {
		return x, err
	}
	err = errorOf(C.dodeca_pair_product_encoded(handleOf[E](), &x.raw, start(encoded), count(encoded), pairs, count(inputs)))
	return x, err
}

// PairingCheckEncoded reports whether that product is 1.
func PairingCheckEncoded[E Curve](encoded []byte, inputs []Input[E]) (bool, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pairs, err := pinned(&pinner, inputs)
	if err != nil {
		return false, err
	}
	var isOne C.int
	err = errorOf(C.dodeca_pairing_check_encoded(handleOf[E](), &isOne, start(encoded), count(encoded), pairs, count(inputs)))
	return isOne != 0, err
}
