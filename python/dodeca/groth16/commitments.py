"""gnark's commitments, by the rules of its version 0.14.0.

The prover commits to some of its values in points D₀, D₁, …. The hash of each, with some of the
inputs, is one more public input, and each is added to the sum over the inputs. One point K shows
that the prover can open them all: for a challenge χ,

    e(D₀, −σ₀·g) · e(χ·D₁, −σ₁·g) · e(χ²·D₂, −σ₂·g) ⋯ e(K, g) = 1.
"""

from collections.abc import Callable

from dodeca.eth import keccak256
from dodeca.groups import G1

from .parts import WORD_BYTES, CommittedKey, CommittedProof

Hash = Callable[[bytes], int]

HASHES: list[Hash] = [
    lambda message: _expand(message, b"bsb22-commitment"),
    lambda message: int.from_bytes(keccak256(message)),
    lambda message: int.from_bytes(_sha256(message)),
]
"""gnark's default, and the two of its Solidity verifiers. No file says which a proof has."""


def open_up(
    key: CommittedKey, proof: CommittedProof, inputs: list[int], hash: Hash
) -> tuple[list[int], list[G1]]:
    """The inputs with the hashes after them, and the points of G1 in the equation above."""
    order = proof.knowledge.curve.order
    extended = list(inputs)
    for commitment, places in zip(proof.commitments, key.places, strict=True):
        message = bytes(commitment) + _words([extended[place - 1] for place in places])
        extended.append(hash(message) % order)
    challenge = _expand(_words(extended[len(inputs) :]), b"G16-BSB22") % order
    first, *others = proof.commitments
    scaled = [point * pow(challenge, k, order) for k, point in enumerate(others, 1)]
    return extended, [first, *scaled, proof.knowledge]


def _sha256(message: bytes) -> bytes:
    from hashlib import sha256  # It is slow to import, and most keys have no commitments.

    return sha256(message).digest()


def _words(numbers: list[int]) -> bytes:
    return b"".join([number.to_bytes(WORD_BYTES) for number in numbers])


def _expand(message: bytes, tag: bytes) -> int:
    """48 bytes of RFC 9380's expand_message_xmd with SHA-256, as an integer."""
    tag += bytes([len(tag)])
    seed = _sha256(bytes(64) + message + (48).to_bytes(2) + b"\0" + tag)
    first = _sha256(seed + b"\1" + tag)
    mixed = bytes(x ^ y for x, y in zip(seed, first, strict=True))
    return int.from_bytes(first + _sha256(mixed + b"\2" + tag)[:16])
