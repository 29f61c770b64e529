package groth16

// #include "dodeca.h"
import "C"

import (
	"bytes"
	"unsafe"
)

// Key is a checked and prepared verification key. Keep it: goroutines may share it. A nil or zero
// one verifies nothing, and gives [ErrNoKey].
type Key struct {
	words               []uint64
	curve               string
	inputs, commitments int
}

// Options say how a key is read. The zero value is safe.
type Options struct {
	Trust    bool // Takes even a key for which anyone can forge proofs.
	NoTables bool // Makes no tables of the inputs' points, for a key that will see few proofs.
}

func (o Options) bits() (bits C.uint) {
	if o.Trust {
		bits |= C.DODECA_GROTH16_TRUST
	}
	if o.NoTables {
		bits |= C.DODECA_GROTH16_NO_TABLES
	}
	return bits
}

// ReadKey reads a key's file. One for which anyone can forge proofs is [ErrForgeableKey].
func ReadKey(file []byte) (*Key, error) { return ReadKeyWith(file, Options{}) }

// ReadKeyWith is [ReadKey] with options.
func ReadKeyWith(file []byte, options Options) (*Key, error) {
	data, wasJSON, err := forLibrary(PartKey, file, plainKey)
	if err != nil {
		return nil, err
	}
	size := C.dodeca_groth16_key_size(start(data), count(data), options.bits())
	key := &Key{words: make([]uint64, (size+7)/8)}
	var fault C.dodeca_groth16_fault
	status := C.dodeca_groth16_key_init_vartime(nil, key.raw(), size, start(data), count(data), options.bits(), &fault)
	if err := reported(status, &fault, wasJSON); err != nil {
		return nil, err
	}
	var info C.dodeca_groth16_info
	var curve C.dodeca_info
	if status = C.dodeca_groth16_key_info(key.raw(), &info); status == C.DODECA_OK {
		status = C.dodeca_curve_info(&info.curve, &curve)
	}
	if status != C.DODECA_OK {
		return nil, cause(status)
	}
	key.curve, key.inputs, key.commitments = C.GoString(curve.curve), int(info.inputs), int(info.commitments)
	return key, nil
}

// Curve returns "alt_bn128" or "bls12_381".
func (k *Key) Curve() string { return k.curve }

// InputCount returns the number of public inputs that a proof takes.
func (k *Key) InputCount() int { return k.inputs }

// CommitmentCount returns the number of gnark's commitments in a proof.
func (k *Key) CommitmentCount() int { return k.commitments }

func (k *Key) isSet() bool { return k != nil && k.words != nil }

func (k *Key) raw() *C.dodeca_groth16_key {
	return (*C.dodeca_groth16_key)(unsafe.Pointer(unsafe.SliceData(k.words)))
}

// forLibrary returns a copy of a binary file, or the plain form of JSON.
func forLibrary(part Part, file []byte, plain func([]byte) ([]byte, error)) (data []byte, wasJSON bool, err error) {
	text, err := jsonIn(part, file)
	if err != nil {
		return nil, false, err
	}
	if text == nil {
		return bytes.Clone(file), false, nil
	}
	data, err = plain(text)
	return data, true, err
}

func start(bytes []byte) *C.uint8_t { return (*C.uint8_t)(unsafe.SliceData(bytes)) }

func count[T any](items []T) C.size_t { return C.size_t(len(items)) }
