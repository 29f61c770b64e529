// Package bls has BLS signatures: the three schemes of the CFRG's draft, with public keys in G1 or
// in G2.
//
// Public keys, signatures and proofs are written compressed, in Zcash's format on BLS12-381 and in
// ours on alt_bn128. They are read compressed or not, and are checked. What takes a secret key is
// constant-time. A method with Verify in its name returns a nil error if the signature holds, and
// only then.
package bls

import _ "dodeca/go/dodeca" // The library, or without cgo the error that says so.
