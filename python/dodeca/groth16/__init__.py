"""Verifies Groth16 proofs on alt_bn128, given as the parsed JSON of snarkjs.

A well-formed proof that is wrong gives False. Anything malformed raises `InvalidInput`, with the
name of the field.
"""

from dodeca.files import read_json

from .key import Key, verify

__all__ = ["Key", "read_json", "verify"]
