"""What arkworks' CanonicalSerialize writes. Integers are little-endian, and a count has 8 bytes."""

from .cursor import Cursor, Layout
from .parts import (
    MAX_INPUTS,
    MAX_POINTS,
    WORD_BYTES,
    ForeignError,
    KeyPoints,
    Proof,
    checked_inputs,
    checked_key,
)

LAYOUTS = Layout("arkworks", "little", compressed=True), Layout("arkworks", "little")


def read_key(file: Cursor) -> KeyPoints:
    names = ("alpha_g1", "beta_g2", "gamma_g2", "delta_g2", "gamma_abc_g1")
    alpha, (beta, gamma, delta) = file.g1(names[0]), map(file.g2, names[1:4])
    ic = file.g1_list(8, names[4], MAX_POINTS)
    # A proving key runs on with β and δ in G1, and a list with a point for each variable.
    size = 2 * file.layout.g1_bytes
    variables = int.from_bytes(file.peek(size + 8)[size:], "little")
    if not file.fault and 0 < len(ic) <= variables < 1 << 32:
        raise ForeignError("this is a proving key of arkworks; its `vk` is the verification key")
    file.end()
    return checked_key(KeyPoints(alpha, beta, gamma, delta, ic), names)


def read_proof(file: Cursor) -> Proof:
    proof = Proof(file.g1("a"), file.g2("b"), file.g1("c"))
    file.end()
    return proof


def read_public(file: Cursor) -> list[int]:
    file.evidence += file.left >= 8 and 0 < int.from_bytes(file.peek(8), "little") < 1 << 24
    inputs = file.words(file.count(8, "inputs", WORD_BYTES, MAX_INPUTS))
    file.end()
    return checked_inputs(file.curve, inputs)
