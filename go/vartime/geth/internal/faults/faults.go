// Package faults has go-ethereum's words for our errors, since its traces show them.
package faults

import (
	"errors"

	"dodeca/go/dodeca"
)

var theirs = map[error]error{
	dodeca.ErrLength:        errors.New("bad elliptic curve pairing size"),
	dodeca.ErrRange:         errors.New("invalid fp.Element encoding"),
	dodeca.ErrNotOnCurve:    errors.New("point is not on curve"),
	dodeca.ErrNotInSubgroup: errors.New("point is not in correct subgroup"),
}

// Translate returns go-ethereum's error for one of ours, and nil for nil.
func Translate(err error) error {
	if err != nil && theirs[err] != nil {
		return theirs[err]
	}
	return err
}
