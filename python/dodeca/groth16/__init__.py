"""Verifies Groth16 proofs on alt_bn128 and bls12_381, as snarkjs, gnark and others write them.

A well-formed proof that is wrong gives False. Anything malformed raises `InvalidInput`, with the
name of the field.
"""

from dodeca._internal.files import read_json

from .parts import CommittedKey, CommittedProof, KeyPoints, Proof
from .reading import read_key, read_proof, read_public
from .verifier import Key, verify

__all__ = [
    "CommittedKey",
    "CommittedProof",
    "Key",
    "KeyPoints",
    "Proof",
    "read_json",
    "read_key",
    "read_proof",
    "read_public",
    "verify",
]
