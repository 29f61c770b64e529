package bls

// #include "dodeca.h"
import "C"

import (
	"errors"
	"fmt"

	"dodeca/go/internal/statuses"
)

// ErrWrongSignature says that all is well-formed, and the signature does not hold.
var ErrWrongSignature error = statuses.Error(C.DODECA_ERROR_WRONG_SIGNATURE)

// The causes for which a call is refused. Test for them with [errors.Is]. Those of a point or a
// number, such as ErrNotInSubgroup, are in the package dodeca.
var (
	ErrInfinity        error = statuses.Error(C.DODECA_ERROR_INFINITY)
	ErrZeroSecret      error = statuses.Error(C.DODECA_ERROR_ZERO_SECRET)
	ErrShortSeed       error = statuses.Error(C.DODECA_ERROR_SHORT_SEED)
	ErrEmptyList       error = statuses.Error(C.DODECA_ERROR_EMPTY_LIST)
	ErrRepeatedMessage error = statuses.Error(C.DODECA_ERROR_REPEATED_MESSAGE)
	ErrUnknownScheme   error = statuses.Error(C.DODECA_ERROR_UNKNOWN_SCHEME)
	ErrOtherScheme     error = statuses.Error(C.DODECA_ERROR_OTHER_SCHEME)
	ErrNoSecret              = errors.New("bls: the secret key was never set, or was wiped")
)

// Error names the key, signature or proof that is malformed.
type Error struct {
	IsKey bool // Otherwise it is a signature or a proof.
	Index int  // In its list, or 0 if it stands alone.
	Cause error
}

func (e *Error) Error() string {
	part := "signature"
	if e.IsKey {
		part = "key"
	}
	return fmt.Sprintf("bls: %s %d: %v", part, e.Index, e.Cause)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Cause }

// reported makes a call that may name a culprit. It numbers so many keys first, and then signatures.
func reported(keys int, call func(culprit *C.size_t) C.dodeca_status) error {
	const nobody = ^C.size_t(0)
	culprit := nobody
	err := statuses.ErrorOf(call(&culprit))
	switch {
	case err == nil || culprit == nobody:
		return err
	case int(culprit) < keys:
		return &Error{true, int(culprit), err}
	}
	return &Error{false, int(culprit) - keys, err}
}
