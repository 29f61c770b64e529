package groth16

// #include "dodeca.h"
import "C"

import (
	"math/big"
	"runtime"
	"slices"
	"unsafe"
)

// groupSize counts the claims whose equations the library joins. Passing no more at once keeps
// memory flat.
const groupSize = 125

// Claim is a proof's file, and the public inputs for which it is said to hold.
type Claim struct {
	Proof  []byte
	Inputs []*big.Int // Without the hashes of gnark's commitments.
}

// Verify returns nil if the proof holds, and only then. One that is well-formed and does not hold
// is [ErrWrongProof], and what is malformed gets an [*Error].
func (k *Key) Verify(proof []byte, inputs []*big.Int) error {
	if !k.isSet() {
		return ErrNoKey
	}
	var pins runtime.Pinner
	defer pins.Unpin()
	claim, wasJSON, err := k.rawClaim(Claim{proof, inputs}, &pins)
	if err != nil {
		return err
	}
	var fault C.dodeca_groth16_fault
	scratch := k.scratch(1)
	status := C.dodeca_groth16_verify(k.raw(), &claim, unsafe.Pointer(start(scratch)), count(scratch), &fault)
	return reported(status, &fault, wasJSON)
}

// VerifyMany returns what [Key.Verify] does for each claim, for much less than their separate cost.
// A malformed one stops no other. If the system gives no seed for the weights, the verdicts are
// dodeca.ErrNoRandomness.
func (k *Key) VerifyMany(claims []Claim) []error { return k.verdicts(claims, nil) }

// VerifyManySeeded is [Key.VerifyMany] with weights that are hashed from this seed, the key and the
// claims.
func (k *Key) VerifyManySeeded(claims []Claim, seed [32]byte) []error {
	return k.verdicts(claims, seed[:])
}

func (k *Key) verdicts(claims []Claim, seed []byte) []error {
	if !k.isSet() {
		return slices.Repeat([]error{ErrNoKey}, len(claims))
	}
	verdicts, scratch := make([]error, 0, len(claims)), k.scratch(len(claims))
	for group := range slices.Chunk(claims, groupSize) {
		for n, status := range k.verifyGroup(group, seed, scratch) {
			verdicts = append(verdicts, k.verdict(group[n], status))
		}
	}
	return verdicts
}

func (k *Key) verifyGroup(claims []Claim, seed, scratch []byte) []C.dodeca_status {
	var pins runtime.Pinner
	defer pins.Unpin()
	raw := make([]C.dodeca_groth16_claim, len(claims))
	for n, claim := range claims {
		// What cannot be read goes as no bytes, which the library refuses too.
		raw[n], _, _ = k.rawClaim(claim, &pins)
	}
	statuses := slices.Repeat([]C.dodeca_status{C.DODECA_ERROR_WRONG_PROOF}, len(claims))
	// A fault of the call is every status too.
	C.dodeca_groth16_verify_many(k.raw(), &statuses[0], &raw[0], count(raw), start(seed),
		unsafe.Pointer(start(scratch)), count(scratch))
	return statuses
}

// verdict reads a malformed claim again for the words, since a batch gives only a status.
func (k *Key) verdict(claim Claim, status C.dodeca_status) error {
	if status == C.DODECA_OK {
		return nil
	}
	if status != C.DODECA_ERROR_WRONG_PROOF && status != C.DODECA_ERROR_NO_RANDOMNESS {
		if err := k.Verify(claim.Proof, claim.Inputs); err != nil {
			return err
		}
	}
	return cause(status)
}

func (k *Key) rawClaim(claim Claim, pins *runtime.Pinner) (raw C.dodeca_groth16_claim, wasJSON bool, err error) {
	plain := func(text []byte) ([]byte, error) { return plainProof(text, k.curve) }
	proof, wasJSON, err := forLibrary(PartProof, claim.Proof, plain)
	if err != nil {
		return raw, wasJSON, err
	}
	words, err := wordsOf(claim.Inputs)
	if err != nil {
		return raw, wasJSON, err
	}
	raw.proof, raw.proof_length = pinned(proof, pins), count(proof)
	raw.inputs, raw.input_count = pinned(words, pins), count(claim.Inputs)
	return raw, wasJSON, nil
}

func pinned(bytes []byte, pins *runtime.Pinner) *C.uint8_t {
	if len(bytes) == 0 {
		return nil
	}
	pins.Pin(&bytes[0])
	return start(bytes)
}

func (k *Key) scratch(claims int) []byte {
	return make([]byte, C.dodeca_groth16_scratch(k.raw(), C.size_t(claims)))
}
