"""The plain forms of include/dodeca.h, in which parts pass to and from the core."""

from collections.abc import Iterable
from io import BytesIO

from dodeca.curve import Curve
from dodeca.groups import G1, G2

from .parts import (
    WORD_BYTES,
    AnyKey,
    AnyProof,
    CommittedKey,
    CommittedProof,
    KeyPoints,
    Proof,
    ProofWithInputs,
)

_NAME_BYTES = 16
_COUNT_BYTES = 4


def of_key(key: AnyKey) -> bytes:
    alpha, beta, gamma, delta, ic = key.points if isinstance(key, CommittedKey) else key
    commitments = []
    if isinstance(key, CommittedKey):
        commitments = [
            bytes(key.g) + bytes(minus_sigma) + _list(map(_count, places))
            for minus_sigma, places in zip(key.minus_sigmas, key.places, strict=True)
        ]
    name = alpha.curve.name.encode().ljust(_NAME_BYTES, b"\0")
    points = b"".join(map(bytes, (alpha, beta, gamma, delta)))
    return name + points + _list(map(bytes, ic)) + _list(commitments)


def of_proof(proof: AnyProof) -> bytes:
    if isinstance(proof, CommittedProof):
        return b"".join(map(bytes, (*proof.points, *proof.commitments, proof.knowledge)))
    return (isinstance(proof, ProofWithInputs) and proof.data) or b"".join(map(bytes, proof))


def of_inputs(inputs: Iterable[int]) -> bytes:
    return b"".join([x.to_bytes(WORD_BYTES) for x in inputs])


def _count(number: int) -> bytes:
    return number.to_bytes(_COUNT_BYTES)


def _list(items: Iterable[bytes]) -> bytes:
    listed = list(items)
    return _count(len(listed)) + b"".join(listed)


class Reader(BytesIO):
    """For a plain form that the core has written."""

    def __init__(self, curve: Curve, plain: bytes) -> None:
        super().__init__(plain)
        self._curve, self._size, self._g1_bytes = curve, len(plain), len(bytes(curve.g1))

    def key(self) -> AnyKey:
        self.seek(_NAME_BYTES)
        four = self._g1(), self._g2(), self._g2(), self._g2()
        points = KeyPoints(*four, [self._g1() for _ in range(self._count())])
        rows = [
            (self._g2(), self._g2(), [self._count() for _ in range(self._count())])
            for _ in range(self._count())
        ]
        if not rows:
            return points
        gs, minus_sigmas, places = zip(*rows, strict=True)
        return CommittedKey(points, gs[0], list(minus_sigmas), list(places))

    def proof(self) -> AnyProof:
        points = Proof(self._g1(), self._g2(), self._g1())
        more = [self._g1() for _ in range(self.tell(), self._size, self._g1_bytes)]
        return CommittedProof(points, more[:-1], more[-1]) if more else points

    def inputs(self) -> list[int]:
        return [int.from_bytes(self.read(WORD_BYTES)) for _ in range(0, self._size, WORD_BYTES)]

    def _g1(self) -> G1:
        return self._curve.decode_g1(self.read(self._g1_bytes))

    def _g2(self) -> G2:
        return self._curve.decode_g2(self.read(2 * self._g1_bytes))

    def _count(self) -> int:
        return int.from_bytes(self.read(_COUNT_BYTES))
