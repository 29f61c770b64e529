package groth16

// #include "dodeca.h"
import "C"

import (
	"math/big"
	"slices"

	"dodeca/go/dodeca"
)

const (
	inputSize  = C.DODECA_GROTH16_INPUT_BYTES
	mostInputs = C.DODECA_GROTH16_MAX_INPUTS
)

// ReadInputs reads snarkjs's public.json, gnark's binary public witness or arkworks' vector. No
// input is reduced: a key refuses one of r or more.
func ReadInputs(file []byte) ([]*big.Int, error) {
	data, wasJSON, err := forLibrary(PartInputs, file, plainInputs)
	if err == nil && !wasJSON {
		data, err = binaryInputs(data)
	}
	if err != nil {
		return nil, err
	}
	inputs := make([]*big.Int, 0, len(data)/inputSize)
	for word := range slices.Chunk(data, inputSize) {
		inputs = append(inputs, new(big.Int).SetBytes(word))
	}
	return inputs, nil
}

func binaryInputs(file []byte) ([]byte, error) {
	var written C.size_t
	var fault C.dodeca_groth16_fault
	words := make([]byte, len(file))
	status := C.dodeca_groth16_read_vartime(nil, start(words), count(words), &written, C.DODECA_GROTH16_INPUTS,
		start(file), count(file), C.DODECA_FORMAT_DODECA, &fault)
	return words[:written], reported(status, &fault, false)
}

// wordsOf refuses what no word can hold. The library compares the rest with r.
func wordsOf(inputs []*big.Int) ([]byte, error) {
	if len(inputs) > mostInputs {
		return nil, PartInputs.refuse(ErrLimit, "a key has at most %d inputs", mostInputs)
	}
	words := make([]byte, inputSize*len(inputs))
	for k, x := range inputs {
		if x == nil || x.Sign() < 0 || x.BitLen() > 8*inputSize {
			return nil, PartInputs.refuse(dodeca.ErrScalarRange, "public[%d]: it is nil, negative, or not below the group order r", k)
		}
		x.FillBytes(words[inputSize*k:][:inputSize])
	}
	return words, nil
}
