"""Verifies that a program gave these public values, by a Groth16 receipt of SP1 version 4.

    python sp1_receipt.py KEY PROGRAM VALUES PROOF

KEY is the file of SP1's verification key, which serves every program. The others are hex: the hash
that stands for the program, the bytes that it committed to, and the proof as a contract takes it.
"""

import sys
from hashlib import sha256

from dodeca import groth16


def inputs_of(program: bytes, values: bytes) -> list[int]:
    """The circuit's two public inputs. The digest is cut to 253 bits, so that it is below r."""
    return [int.from_bytes(program), int.from_bytes(sha256(values).digest()) % 2**253]


def verify(key: groth16.Key, program: bytes, values: bytes, proof: bytes) -> bool:
    return key.verify(proof, inputs_of(program, values))


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    receipt = (bytes.fromhex(text.removeprefix("0x")) for text in sys.argv[2:])
    is_valid = verify(groth16.Key(groth16.read_key(sys.argv[1])), *receipt)
    print("valid" if is_valid else "invalid")
    sys.exit(not is_valid)
