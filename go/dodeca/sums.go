package dodeca

// #include "points.h"
import "C"

import (
	"slices"
	"unsafe"
)

// arrayOf copies the points into the array that C takes. A Point has the layout of its C struct.
func arrayOf[E Curve, G Group](points []Point[E, G]) unsafe.Pointer {
	points = slices.Clone(points)
	for k := range points {
		points[k].in()
	}
	return unsafe.Pointer(unsafe.SliceData(points))
}

func bytesOf[E Curve](scalars []Scalar[E]) *C.uint8_t {
	return (*C.uint8_t)(unsafe.Pointer(unsafe.SliceData(scalars)))
}

// Sum returns the sum of the points, with one inversion for them all.
func Sum[E Curve, G Group](points []Point[E, G]) (sum Point[E, G]) {
	twist, curve := sum.group()
	certain(C.point_sum(twist, curve, sum.out(), arrayOf(points), count(points)))
	return sum
}

// MultiMul returns the sum of each point times its scalar, or [ErrCounts].
func MultiMul[E Curve, G Group](points []Point[E, G], scalars []Scalar[E]) (sum Point[E, G], err error) {
	if len(points) != len(scalars) {
		return sum, ErrCounts
	}
	twist, curve := sum.group()
	certain(C.point_multi_mul(twist, curve, sum.out(), arrayOf(points), count(points), bytesOf(scalars), scalarSize))
	return sum, nil
}

// MultiMulVartime is [MultiMul] for public points and scalars, and much faster for many. It uses up
// to so many threads of its own, and at least one.
func MultiMulVartime[E Curve, G Group](points []Point[E, G], scalars []Scalar[E], threads int) (sum Point[E, G], err error) {
	if len(points) != len(scalars) {
		return sum, ErrCounts
	}
	twist, curve := sum.group()
	scratch := make([]byte, C.point_multi_mul_vartime_scratch(twist, curve, count(points), threadCount(threads)))
	certain(C.point_multi_mul_vartime(twist, curve, sum.out(), arrayOf(points), count(points),
		bytesOf(scalars), scalarSize, threadCount(threads), start(scratch), count(scratch)))
	return sum, nil
}

// Multiples returns p times each scalar. Many multiples share one table.
func (p Point[E, G]) Multiples(scalars []Scalar[E]) []Point[E, G] {
	multiples := make([]Point[E, G], len(scalars))
	twist, curve := p.group()
	scratch := make([]byte, C.point_multiples_scratch(twist, curve, count(scalars)))
	certain(C.point_multiples(twist, curve, unsafe.Pointer(unsafe.SliceData(multiples)), p.in(), count(scalars),
		bytesOf(scalars), scalarSize, start(scratch), count(scratch)))
	return multiples
}
