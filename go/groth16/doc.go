// Package groth16 verifies Groth16 proofs on alt_bn128 and bls12_381, with gnark's commitments.
//
// Keys, proofs and inputs are the bytes of a prover's files: snarkjs's JSON, gnark's or arkworks'
// binary ones, or a contract's proof. docs/groth16.md has the rules. Everything here is public, and
// takes variable time.
package groth16

import _ "dodeca/go/dodeca" // The library, or without cgo the error that says so.
