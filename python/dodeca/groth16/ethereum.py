"""A proof as contracts take it: A, B and C in the encoding of EIP-197, which is ours.

SP1 and RISC Zero put 4 bytes before them, which select a verifier and are no part of the proof.
"""

from .cursor import Cursor, Layout
from .parts import Proof

LAYOUTS = (Layout("dodeca", "big"),)
_SELECTOR_BYTES = 4


def read_proof(file: Cursor) -> Proof:
    if file.left == _SELECTOR_BYTES + 4 * file.layout.g1_bytes:
        file.take(_SELECTOR_BYTES, "selector")
    proof = Proof(file.g1("A"), file.g2("B"), file.g1("C"))
    file.end()
    return proof
