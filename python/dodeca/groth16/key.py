"""The verification equation, for one proof and for many.

A proof (A, B, C) holds for the public inputs x₁, …, xₗ if

    e(A, B) · e(IC₀ + Σ xᵢ·ICᵢ, −γ) · e(C, −δ) = e(α, β).

`commitments` says what gnark adds to this.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from contextlib import suppress
from functools import partial
from itertools import islice
from operator import mul
from typing import Any, NamedTuple, TypeVar

from dodeca._internal.snapshots import BytesLike
from dodeca.curve import Curve
from dodeca.errors import InvalidInput
from dodeca.groups import G1, GT

from . import commitments, documents, gnark_json, snarkjs
from .arguments import content, snapshot
from .deferring import DeferringCurve
from .fields import Document
from .parts import CommittedKey, CommittedProof, Proof

Given = Document | Sequence[Any] | BytesLike
"""Parsed JSON, our own points, or the bytes of a file."""

T = TypeVar("T")

_WEIGHT_BITS = 128

_GROUP_SIZE = 125
"""Proofs that are tested together. With the key's three pairs they fill eight rounds of 16 loops.

A fixed size keeps the time linear however many proofs are wrong, and the memory flat.
"""


class _Statement(NamedTuple):
    """All that the equations take of a proof. Without commitments the last two are empty."""

    proof: Proof
    inputs: list[int]
    commitments: list[G1]
    opening: list[G1]


_Claim = tuple[int, int, _Statement]
"""Secret weights for the equation and for the opening. A is multiplied by the first already."""


class Key:
    """A verification key, checked and prepared once.

    `key` is what `read_key` returns, parsed JSON, the bytes of a file, or a tuple of our points
    (alpha, beta, gamma, delta, ic). A stored e(α, β) is never read. A Key is immutable, so threads
    may share it, and a pickled one is checked again when it is loaded.
    """

    __slots__ = ("_alpha_beta", "_committed", "_curve", "_fast", "_opening", "_points", "_prepared")

    def __init__(self, key: Given) -> None:
        self._curve, self._fast = Curve("alt_bn128"), DeferringCurve("alt_bn128")
        read = documents.read_key(self._curve, content(snapshot(key), "key"))
        self._committed = read if isinstance(read, CommittedKey) else None
        self._points = points = read.points if isinstance(read, CommittedKey) else read
        self._opening = [*read.minus_sigmas, read.g] if isinstance(read, CommittedKey) else []
        self._prepared = [(-q).prepare() for q in (points.gamma, points.delta, points.beta)]
        self._alpha_beta = self._curve.pair(points.alpha, points.beta)

    @property
    def input_count(self) -> int:
        """How many public inputs a proof has. The hashes of commitments are not among them."""
        return len(self._points.ic) - 1 - self._commitment_count

    @property
    def _commitment_count(self) -> int:
        return len(self._committed.places) if self._committed else 0

    def verify(self, proof: Given, public: Given | None) -> bool:
        """Whether the proof holds for these public inputs. Bad data raises `InvalidInput`.

        Each is what `read_proof` or `read_public` returns, parsed JSON, or the bytes of a file.
        The proof may be a tuple of our points (A, B, C).
        """
        return self._in_two_tries(partial(self._verdict, *snapshot((proof, public))))

    def verify_many(self, proofs: Iterable[tuple[Given, Given | None]]) -> list[bool]:
        """What `verify` says of each (proof, public), for much less than their separate cost.

        The equations are combined with secret random 128-bit weights from the operating system.
        A malformed item raises `InvalidInput`, with its index.
        """
        items = snapshot(tuple(proofs)) if isinstance(proofs, Sized) else map(snapshot, proofs)
        numbered = enumerate(items)
        verdicts: list[bool] = []
        while group := list(islice(numbered, _GROUP_SIZE)):
            verdicts += self._in_two_tries(partial(self._verdicts, group))
        return verdicts

    def _in_two_tries(self, job: Callable[[Curve], T]) -> T:
        """The second is for the message."""
        with suppress(InvalidInput):
            return job(self._fast)
        return job(self._curve)

    def _verdict(self, proof: object, public: object, curve: Curve) -> bool:
        (a, b, c), inputs, committed, opening = self._read(curve, proof, public)
        total = sum(committed, curve.multi_mul_vartime(self._points.ic, [1, *inputs]))
        if self._fast.product([a, total, c], [b, *self._prepared[:2]]) != self._alpha_beta:
            return False
        return not opening or curve.pairing_check(opening, self._opening)

    def _verdicts(self, group: list[tuple[int, object]], curve: Curve) -> list[bool]:
        claims = [self._claim(curve, index, item) for index, item in group]
        return list(self._sift(claims, self._residue(claims)))

    def _read(self, curve: Curve, proof: object, public: object) -> _Statement:
        read = documents.read_proof(curve, content(proof, "proof"))
        inputs = documents.read_public(curve, content(public, "public"), count=self.input_count)
        count = len(read.commitments) if isinstance(read, CommittedProof) else 0
        if count != self._commitment_count:
            raise InvalidInput(
                f"proof: wrong number of commitments: {count}, "
                f"but the key takes {self._commitment_count}"
            )
        if isinstance(read, Proof):
            return _Statement(read, inputs, [], [])
        assert self._committed
        inputs, opening = commitments.open_up(self._committed, read, inputs)
        return _Statement(read.points, inputs, read.commitments, opening)

    def _claim(self, curve: Curve, index: int, item: object) -> _Claim:
        if not isinstance(item, list) or len(item) != 2:
            raise InvalidInput(f"item {index}: expected a pair (proof, public)")
        try:
            (a, b, c), inputs, committed, opening = self._read(curve, *item)
        except InvalidInput as error:
            raise InvalidInput(f"item {index}: {error}") from None
        weight = _random_weight()
        weighted = Proof(self._weigh([a], [weight]), b, c)
        statement = _Statement(weighted, inputs, committed, opening)
        return weight, _random_weight() if opening else 0, statement

    def _weigh(self, points: Sequence[G1], weights: Sequence[int]) -> G1:
        """Its time tells of the weights, too late: a group is fixed before any is drawn."""
        return self._curve.multi_mul_vartime(points, weights)

    def _residue(self, claims: Sequence[_Claim]) -> GT:
        """The product of the weighted equations, each as its left side over its right."""
        weights, opening_weights, statements = zip(*claims, strict=True)
        proofs, inputs, committed, openings = zip(*statements, strict=True)
        a, b, c = zip(*proofs, strict=True)
        total = sum(weights)
        scalars = [sum(map(mul, weights, column)) for column in zip(*inputs, strict=True)]
        at_gamma = sum(
            (self._weigh(column, weights) for column in zip(*committed, strict=True)),
            self._weigh(self._points.ic, [total, *scalars]),
        )
        at_key = [at_gamma, self._weigh(c, weights), self._points.alpha * total]
        at_opening = [self._weigh(ps, opening_weights) for ps in zip(*openings, strict=True)]
        return self._fast.product([*a, *at_key, *at_opening], [*b, *self._prepared, *self._opening])

    def _sift(self, claims: Sequence[_Claim], residue: GT) -> Iterator[bool]:
        """The verdicts on claims with this residue. That of one half gives that of the other."""
        holds = residue.is_identity
        if holds or len(claims) == 1:
            yield from [holds] * len(claims)
            return
        half = len(claims) // 2
        first = self._residue(claims[:half])
        yield from self._sift(claims[:half], first)
        yield from self._sift(claims[half:], residue / first)

    def __reduce__(self) -> tuple[object, ...]:
        if self._committed:
            return type(self), (gnark_json.write_key(self._committed),)
        return type(self), (snarkjs.write_key(self._points),)

    def __repr__(self) -> str:
        return f"<Groth16 key with input_count {self.input_count}>"


def _random_weight() -> int:
    return int.from_bytes(os.urandom(_WEIGHT_BITS // 8)) or 1


def verify(key: Given, proof: Given, public: Given | None) -> bool:
    """Whether the proof holds. For more than one proof, make a `Key` and keep it."""
    proof, public = snapshot((proof, public))
    return Key(key).verify(proof, public)
