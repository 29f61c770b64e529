package dodeca

// #include "dodeca.h"
import "C"

import (
	"errors"

	"dodeca/go/internal/statuses"
)

// The causes for which an input is refused. Test for them with [errors.Is].
var (
	ErrLength         error = fault(C.DODECA_ERROR_LENGTH)
	ErrRange          error = fault(C.DODECA_ERROR_RANGE)
	ErrNotOnCurve     error = fault(C.DODECA_ERROR_NOT_ON_CURVE)
	ErrNotInSubgroup  error = fault(C.DODECA_ERROR_NOT_IN_SUBGROUP)
	ErrPrefix         error = fault(C.DODECA_ERROR_PREFIX)
	ErrFlags          error = fault(C.DODECA_ERROR_FLAGS)
	ErrNoRoomForFlags error = fault(C.DODECA_ERROR_NO_ROOM_FOR_FLAGS)
	ErrUnknownFormat  error = fault(C.DODECA_ERROR_UNKNOWN_FORMAT)
	ErrUnknownHash    error = fault(C.DODECA_ERROR_UNKNOWN_HASH)
	ErrEmptyTag       error = fault(C.DODECA_ERROR_EMPTY_TAG)
	ErrScalarRange    error = fault(C.DODECA_ERROR_SCALAR_RANGE)
	ErrNoRandomness   error = fault(C.DODECA_ERROR_NO_RANDOMNESS)
	ErrUnknownAddress error = fault(C.DODECA_ERROR_UNKNOWN_ADDRESS)
	ErrPadding        error = fault(C.DODECA_ERROR_PADDING)
	ErrVersionedHash  error = fault(C.DODECA_ERROR_VERSIONED_HASH)
	ErrWrongProof     error = fault(C.DODECA_ERROR_WRONG_PROOF)
	ErrNoInverse            = errors.New("dodeca: zero has no inverse")
	ErrCounts               = errors.New("dodeca: there are not as many scalars as points")
	ErrNoPoint              = errors.New("dodeca: a pairing has no point of G2: Prepared is nil or empty, and Q was never set")
)

type fault = statuses.Error

func errorOf(status C.dodeca_status) error { return statuses.ErrorOf(status) }

// certain is for a call whose every fault the types rule out.
func certain(status C.dodeca_status) {
	if err := errorOf(status); err != nil {
		panic(err)
	}
}

// must is for a function that returns no error: it panics rather than give a wrong value.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
