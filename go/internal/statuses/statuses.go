// Package statuses turns the statuses of dodeca.h into errors, which are equal in every package.
package statuses

// #cgo CPPFLAGS: -I${SRCDIR}/../../../include
// #include "dodeca.h"
import "C"

import _ "dodeca/generated" // The library itself.

// Error is a status other than DODECA_OK.
type Error int32

func (e Error) Error() string {
	return "dodeca: " + C.GoString(C.dodeca_status_message(C.dodeca_status(e)))
}

// ErrorOf returns nil for DODECA_OK. Each package has a type of its own for a status.
func ErrorOf[Status ~int32 | ~uint32](status Status) error {
	if status == C.DODECA_OK {
		return nil
	}
	return Error(status)
}
