package groth16

// #cgo CPPFLAGS: -I${SRCDIR}/../../include
// #include "dodeca.h"
import "C"

import (
	"errors"
	"fmt"
	"strings"

	"dodeca/go/dodeca"
)

// ErrWrongProof says that all is well-formed, and the proof does not hold.
var ErrWrongProof = errors.New("groth16: the proof does not hold")

// The causes for which a key, a proof or its inputs are refused. Test for them with [errors.Is].
// Those of a point or a number, such as [dodeca.ErrScalarRange], are in the package dodeca.
var (
	ErrUnrecognized    = cause(C.DODECA_ERROR_UNRECOGNIZED)
	ErrOtherCurve      = cause(C.DODECA_ERROR_OTHER_CURVE)
	ErrOtherPart       = cause(C.DODECA_ERROR_OTHER_PART)
	ErrForeign         = cause(C.DODECA_ERROR_FOREIGN)
	ErrLimit           = cause(C.DODECA_ERROR_LIMIT)
	ErrInfinity        = cause(C.DODECA_ERROR_INFINITY)
	ErrInconsistent    = cause(C.DODECA_ERROR_INCONSISTENT)
	ErrForgeableKey    = cause(C.DODECA_ERROR_FORGEABLE_KEY)
	ErrInputCount      = cause(C.DODECA_ERROR_INPUT_COUNT)
	ErrCommitmentCount = cause(C.DODECA_ERROR_COMMITMENT_COUNT)
	ErrSyntax          = errors.New("groth16: the text is malformed")
	ErrNoKey           = errors.New("groth16: the key is nil, or was never read")
)

// shared holds the statuses that have an error of their own.
var shared = map[C.dodeca_status]error{
	C.DODECA_ERROR_WRONG_PROOF:     ErrWrongProof,
	C.DODECA_ERROR_NO_RANDOMNESS:   dodeca.ErrNoRandomness,
	C.DODECA_ERROR_LENGTH:          dodeca.ErrLength,
	C.DODECA_ERROR_RANGE:           dodeca.ErrRange,
	C.DODECA_ERROR_NOT_ON_CURVE:    dodeca.ErrNotOnCurve,
	C.DODECA_ERROR_NOT_IN_SUBGROUP: dodeca.ErrNotInSubgroup,
	C.DODECA_ERROR_PREFIX:          dodeca.ErrPrefix,
	C.DODECA_ERROR_FLAGS:           dodeca.ErrFlags,
	C.DODECA_ERROR_SCALAR_RANGE:    dodeca.ErrScalarRange,
}

type statusError C.dodeca_status

func (s statusError) Error() string {
	return "groth16: " + C.GoString(C.dodeca_status_message(C.dodeca_status(s)))
}

// cause is never nil.
func cause(status C.dodeca_status) error {
	if err, found := shared[status]; found {
		return err
	}
	return statusError(status)
}

// Part is one of the three things that a verifier is given.
type Part string

// The parts.
const (
	PartKey    Part = "key"
	PartProof  Part = "proof"
	PartInputs Part = "inputs"
)

// Error says why a part is malformed or refused. Its text names the field.
type Error struct {
	Part    Part
	cause   error
	message string
}

func (e *Error) Error() string { return fmt.Sprintf("groth16: %s: %s", e.Part, e.message) }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.cause }

func (part Part) refuse(cause error, format string, values ...any) error {
	return &Error{part, cause, fmt.Sprintf(format, values...)}
}

// reported is the result of a call that describes its fault. What was JSON is not said to be in a
// binary format.
func reported(status C.dodeca_status, fault *C.dodeca_groth16_fault, wasJSON bool) error {
	switch status {
	case C.DODECA_OK:
		return nil
	case C.DODECA_ERROR_WRONG_PROOF:
		return ErrWrongProof
	}
	message := C.GoString(&fault.message[0])
	if _, rest, found := strings.Cut(message, " format: "); found && wasJSON {
		message = rest
	}
	return &Error{[]Part{PartKey, PartProof, PartInputs}[fault.part], cause(status), message}
}
