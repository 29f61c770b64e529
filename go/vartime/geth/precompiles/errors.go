package precompiles

import (
	"cmp"
	"errors"
	"fmt"

	"dodeca/go/dodeca"
)

// These are go-ethereum's words on BLS12-381, since its traces show them.
var (
	errLength    = errors.New("invalid input length")
	errRange     = errors.New("invalid fp.Element encoding")
	errOutsideG1 = errors.New("g1 point is not on correct subgroup")
	errOutsideG2 = errors.New("g2 point is not on correct subgroup")

	eip2537Errors = map[error]error{
		dodeca.ErrLength:     errLength,
		dodeca.ErrPadding:    errors.New("invalid field element top bytes"),
		dodeca.ErrRange:      errRange,
		dodeca.ErrNotOnCurve: errors.New("invalid point: not on curve"),
	}

	kzgCauses = map[error]string{
		dodeca.ErrScalarRange:   "scalar is not canonical when interpreted as a big integer in big-endian",
		dodeca.ErrRange:         errRange.Error(),
		dodeca.ErrNotOnCurve:    "invalid compressed coordinate: square root doesn't exist",
		dodeca.ErrNotInSubgroup: "invalid point: subgroup check failed",
		dodeca.ErrWrongProof:    "can't verify opening proof",
	}

	// By the three flags of a point: compressed, infinity and sign.
	flagCauses = map[byte]string{
		0b000: "short buffer",
		0b010: "short buffer",
		0b110: "invalid infinity point encoding",
	}
)

func evaluationError(fault *dodeca.CallError, input []byte) error {
	cause := kzgCauses[fault.Cause]
	switch fault.Cause {
	case dodeca.ErrLength:
		return errLength
	case dodeca.ErrVersionedHash:
		return errors.New("mismatched versioned hash")
	case dodeca.ErrFlags:
		cause = cmp.Or(flagCauses[input[fault.Offset]>>5], "invalid point encoding")
	}
	return fmt.Errorf("error verifying kzg proof: %s", cause)
}
