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
from typing import Any, NamedTuple, Self, TypeVar

from dodeca._internal.files import within
from dodeca._internal.snapshots import BytesLike, of_document
from dodeca.curve import Curve
from dodeca.errors import InvalidInput
from dodeca.groups import G1, GT

from . import commitments, documents, gnark_json, snarkjs
from .contents import opened
from .deferring import DeferringCurve
from .fields import Document
from .parts import AnyKey, AnyProof, CommittedKey, CommittedProof, KeyPoints, Proof
from .trust import ADVICE, BUNDLED, Bundled, weakness_of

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

_Read = tuple[AnyProof, list[int]]


class Key:
    """A verification key, checked and prepared once.

    `key` is what `read_key` returns, parsed JSON, the bytes of a file, a tuple of our points
    (alpha, beta, gamma, delta, ic), or a Key. A stored e(α, β) is never read. A Key is immutable,
    so threads may share it, and a pickled one is checked again when it is loaded.

    A key for which anyone can forge proofs, or that came with a proof, raises `InvalidInput`
    unless `trust` is true.
    """

    __slots__ = ("_alpha_beta", "_curve", "_fast", "_key", "_opening", "_prepared", "_refusal")

    def __init__(self, key: "Given | Key", trust: bool = False) -> None:
        self._prepare(key, trust)
        self._require_trust()

    @classmethod
    def _stored(cls, key: Given, trust: bool = False) -> Self:
        """From a pickle, which opens whatever it holds. An untrusted key then verifies nothing."""
        stored = object.__new__(cls)
        stored._prepare(key, trust)
        return stored

    def _prepare(self, given: "Given | Key", trust: bool) -> None:
        self._curve, self._fast = Curve("alt_bn128"), DeferringCurve("alt_bn128")
        if isinstance(given, Key):
            key, is_bundled = given._key, False
        else:
            key = documents.read_key(self._curve, opened(of_document(given)))
            is_bundled = isinstance(given, Bundled) or isinstance(key, Bundled)
        self._refusal = None if trust else BUNDLED if is_bundled else weakness_of(key)
        self._key: AnyKey = key
        self._opening = [*key.minus_sigmas, key.g] if isinstance(key, CommittedKey) else []
        alpha, beta, gamma, delta, _ = self._points
        self._prepared = [(-q).prepare() for q in (gamma, delta, beta)]
        self._alpha_beta = self._curve.pair(alpha, beta)

    def _require_trust(self) -> None:
        if self._refusal:
            raise InvalidInput(f"key: {self._refusal}. {ADVICE}")

    @property
    def _points(self) -> KeyPoints:
        return self._key.points if isinstance(self._key, CommittedKey) else self._key

    @property
    def input_count(self) -> int:
        """How many public inputs a proof has. The hashes of commitments are not among them."""
        return len(self._points.ic) - 1 - self._commitment_count

    @property
    def _commitment_count(self) -> int:
        return len(self._opening[1:])

    @property
    def _hashes(self) -> list[commitments.Hash]:
        return commitments.HASHES if self._opening else commitments.HASHES[:1]

    def verify(self, proof: Given, public: Given | None) -> bool:
        """Whether the proof holds for these public inputs. Bad data raises `InvalidInput`.

        Each is what `read_proof` or `read_public` returns, parsed JSON, or the bytes of a file.
        The proof may be a tuple of our points (A, B, C). A bundle must agree with the other.
        """
        self._require_trust()
        return self._in_two_tries(partial(self._verdict, *of_document((proof, public))))

    def verify_many(self, proofs: Iterable[tuple[Given, Given | None]]) -> list[bool]:
        """What `verify` says of each (proof, public), for much less than their separate cost.

        The equations are combined with secret random 128-bit weights from the operating system.
        A malformed item raises `InvalidInput`, with its index.
        """
        self._require_trust()
        items = (
            of_document(tuple(proofs)) if isinstance(proofs, Sized) else map(of_document, proofs)
        )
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
        read = self._read(curve, proof, public)
        return any(self._holds(self._statement(read, hash)) for hash in self._hashes)

    def _holds(self, statement: _Statement) -> bool:
        (a, b, c), inputs, committed, opening = statement
        total = sum(committed, self._curve.multi_mul_vartime(self._points.ic, [1, *inputs]))
        if self._fast.product([a, total, c], [b, *self._prepared[:2]]) != self._alpha_beta:
            return False
        return not opening or self._curve.pairing_check(opening, self._opening)

    def _verdicts(self, group: list[tuple[int, object]], curve: Curve) -> list[bool]:
        """What fails under one hash is tried under the next. That of the first proof goes first."""
        unproved = {index: self._read_item(curve, index, item) for index, item in group}
        first, hashes = unproved[group[0][0]], self._hashes
        if self._opening:
            likely = next((h for h in hashes if self._holds(self._statement(first, h))), None)
            hashes = sorted(hashes, key=lambda hash: hash is not likely)
        for hash in hashes:
            if claims := [self._claim(self._statement(read, hash)) for read in unproved.values()]:
                verdicts = zip(
                    unproved.items(), self._sift(claims, self._residue(claims)), strict=True
                )
                unproved = dict(item for item, holds in verdicts if not holds)
        return [index not in unproved for index, _ in group]

    def _read(self, curve: Curve, proof: object, public: object) -> _Read:
        proof, public = opened(proof), opened(public)
        read = documents.read_proof(curve, proof)
        inputs = documents.read_public(curve, public, count=self.input_count, beside=proof)
        documents.require_same(curve, "proof", ("proof", read), [("public", public)])
        documents.require_same(curve, "public", ("public", inputs), [("proof", proof)])
        count = len(read.commitments) if isinstance(read, CommittedProof) else 0
        if count != self._commitment_count:
            raise InvalidInput(
                f"proof: wrong number of commitments: {count}, "
                f"but the key takes {self._commitment_count}"
            )
        return read, inputs

    def _read_item(self, curve: Curve, index: int, item: object) -> _Read:
        if not isinstance(item, list) or len(item) != 2:
            raise InvalidInput(f"item {index}: expected a pair (proof, public)")
        with within(f"item {index}"):
            return self._read(curve, *item)

    def _statement(self, read: _Read, hash: commitments.Hash) -> _Statement:
        proof, inputs = read
        if isinstance(proof, Proof):
            return _Statement(proof, inputs, [], [])
        assert isinstance(self._key, CommittedKey)
        inputs, opening = commitments.open_up(self._key, proof, inputs, hash)
        return _Statement(proof.points, inputs, proof.commitments, opening)

    def _claim(self, statement: _Statement) -> _Claim:
        (a, b, c), inputs, committed, opening = statement
        weight = _random_weight()
        weighted = _Statement(Proof(self._weigh([a], [weight]), b, c), inputs, committed, opening)
        return weight, _random_weight() if opening else 0, weighted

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
        key = self._key
        text = (
            gnark_json.write_key(key) if isinstance(key, CommittedKey) else snarkjs.write_key(key)
        )
        return type(self)._stored, (text, not self._refusal and bool(weakness_of(key)))

    def __repr__(self) -> str:
        return f"<Groth16 key with input_count {self.input_count}>"


def _random_weight() -> int:
    return int.from_bytes(os.urandom(_WEIGHT_BITS // 8)) or 1


def verify(key: Given, proof: Given, public: Given | None, trust: bool = False) -> bool:
    """Whether the proof holds. For more than one proof, make a `Key` and keep it."""
    copy, proof, public = of_document((key, proof, public))
    prepared, whole = Key(key if isinstance(key, Bundled) else copy, trust), opened(copy)
    if {"key"} < documents.kinds_in(whole):
        curve = prepared._curve
        for kind, part in zip(
            ("proof", "public"), prepared._read(curve, proof, public), strict=True
        ):
            documents.require_same(curve, kind, (kind, part), [("key", whole)])
    return prepared.verify(proof, public)
