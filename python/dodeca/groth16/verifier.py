"""Keys, and their verdicts on one proof and on many. The mathematics is the core's."""

import os
from collections.abc import Iterable, Sequence, Sized
from itertools import islice
from typing import Any, Self

from dodeca._internal.files import within
from dodeca._internal.snapshots import BytesLike, of_document
from dodeca.curve import Curve
from dodeca.errors import InvalidInput

from . import core, documents, plain, snarkjs, usual
from .contents import opened
from .fields import Document
from .parts import AnyKey, AnyProof, CommittedKey, KeyPoints, ProofWithInputs
from .trust import ADVICE, BUNDLED, Bundled

Given = Document | Sequence[Any] | BytesLike
"""Parsed JSON, our own points, or the bytes of a file."""

_VERDICTS = {core.OK: True, core.WRONG_PROOF: False}

_GROUP_SIZE = 125
"""So many proofs the core tests together."""

_INPUTS_AT_ONCE = 60_000
_INPUTS_LIKE_A_COMMITMENT = 200
"""A group is smaller where it would take long, so that Ctrl-C is heard."""


class Key:
    """A verification key, checked and prepared once.

    `key` is what `read_key` returns, parsed JSON, the bytes of a file, a tuple of our points
    (alpha, beta, gamma, delta, ic), or a Key. A stored e(α, β) is never read. A Key is immutable,
    so threads may share it, and a pickled one is checked again when it is loaded.

    A key for which anyone can forge proofs, or that came with a proof, raises `InvalidInput`
    unless `trust` is true.
    """

    __slots__ = ("_is_forgeable", "_key", "_prepared", "_refusal")

    def __init__(self, key: "Given | Key", trust: bool = False) -> None:
        self._prepare(key, trust)
        self._require_trust()

    @classmethod
    def _stored(cls, key: Given, trust: bool = False) -> Self:
        """From a pickle, which opens whatever it holds. An untrusted key then verifies nothing."""
        stored = object.__new__(cls)
        stored._prepare(key, trust)
        return stored

    def _prepare(self, given: "Given | Key", trust: bool, options: int = 0) -> None:
        if isinstance(given, Key):
            key, is_bundled = given._key, False
        else:
            key = documents.read_key(None, opened(of_document(given)))
            is_bundled = isinstance(given, Bundled) or isinstance(key, Bundled)
        self._key: AnyKey = key
        form = plain.of_key(key)
        self._prepared, report = core.new_key(self.curve, form, options)
        self._is_forgeable = report.status == core.FORGEABLE_KEY
        self._refusal = "" if trust else BUNDLED if is_bundled else report.message
        if self._is_forgeable:
            self._prepared, report = core.new_key(self.curve, form, options | core.TRUST)
        if report.status != core.OK:
            raise InvalidInput(f"key: {report.message}")

    def _require_trust(self) -> None:
        if self._refusal:
            raise InvalidInput(f"key: {self._refusal}. {ADVICE}")

    @property
    def _points(self) -> KeyPoints:
        return self._key.points if isinstance(self._key, CommittedKey) else self._key

    @property
    def _commitment_count(self) -> int:
        return len(self._key.places) if isinstance(self._key, CommittedKey) else 0

    @property
    def curve(self) -> Curve:
        """That of the key's points: alt_bn128 or bls12_381."""
        return self._points.alpha.curve

    @property
    def input_count(self) -> int:
        """How many public inputs a proof has. The hashes of commitments are not among them."""
        return len(self._points.ic) - 1 - self._commitment_count

    def verify(self, proof: Given, public: Given | None) -> bool:
        """Whether the proof holds for these public inputs. Bad data raises `InvalidInput`.

        Each is what `read_proof` or `read_public` returns, parsed JSON, or the bytes of a file.
        The proof may be a tuple of our points (A, B, C). A bundle must agree with the other.
        """
        self._require_trust()
        proof, public = _snapshot((proof, public))
        if claim := usual.plain_claim(self.curve.name, proof, public):
            status = core.verify(self._prepared, *claim).status
            if status in _VERDICTS:
                return _VERDICTS[status]
        return self._verdict(self._claim(proof, public))

    def verify_many(self, proofs: Iterable[tuple[Given, Given | None]]) -> list[bool]:
        """What `verify` says of each (proof, public), for much less than their separate cost.

        The equations are combined with 128-bit weights, whose seed is from the operating system.
        A malformed item raises `InvalidInput`, with its index.
        """
        self._require_trust()
        items = map(_snapshot, tuple(proofs) if isinstance(proofs, Sized) else proofs)
        numbered = enumerate([*items] if isinstance(proofs, Sized) else items)
        each = 1 + self.input_count + _INPUTS_LIKE_A_COMMITMENT * self._commitment_count
        size = max(1, min(_GROUP_SIZE, _INPUTS_AT_ONCE // each))
        verdicts: list[bool] = []
        while group := dict(islice(numbered, size)):
            verdicts += self._verdicts(group)
        return verdicts

    def _verdicts(self, group: dict[int, Any]) -> list[bool]:
        """The usual items go first. The others, and any that the core refuses, are read in full."""
        curve = self.curve.name
        statuses = self._statuses(
            {
                index: claim
                for index, item in group.items()
                if _is_pair(item) and (claim := usual.plain_claim(curve, *item))
            }
        )
        others = {
            index: self._claim_of_item(index, item)
            for index, item in group.items()
            if statuses.get(index) not in _VERDICTS
        }
        for index, status in self._statuses(others).items():
            if status not in _VERDICTS:
                with within(f"item {index}"):
                    self._verdict(others[index])
            statuses[index] = status
        return [statuses[index] == core.OK for index in group]

    def _statuses(self, claims: dict[int, tuple[bytes, bytes]]) -> dict[int, int]:
        if not claims:
            return {}
        seed = os.urandom(core.SEED_BYTES)
        return dict(
            zip(claims, core.verify_many(self._prepared, [*claims.values()], seed), strict=True)
        )

    def _verdict(self, claim: tuple[bytes, bytes]) -> bool:
        report = core.verify(self._prepared, *claim)
        if report.status not in _VERDICTS:
            raise InvalidInput(f"{core.PARTS[report.part]}: {report.message}")
        return _VERDICTS[report.status]

    def _read(self, proof: object, public: object) -> tuple[AnyProof, list[int]]:
        curve, proof, public = self.curve, opened(proof), opened(public)
        read = documents.read_proof(curve, proof)
        inputs = documents.read_public(curve, public, count=self.input_count, beside=proof)
        documents.require_same(curve, "proof", ("proof", read), [("public", public)])
        documents.require_same(curve, "public", ("public", inputs), [("proof", proof)])
        return read, inputs

    def _claim(self, proof: object, public: object) -> tuple[bytes, bytes]:
        read, inputs = self._read(proof, public)
        return plain.of_proof(read), plain.of_inputs(inputs)

    def _claim_of_item(self, index: int, item: Any) -> tuple[bytes, bytes]:
        if not _is_pair(item):
            raise InvalidInput(f"item {index}: expected a pair (proof, public)")
        with within(f"item {index}"):
            return self._claim(*item)

    def __reduce__(self) -> tuple[object, ...]:
        text = snarkjs.write_key(self._key)
        return type(self)._stored, (text, self._is_forgeable and not self._refusal)

    def __repr__(self) -> str:
        return f"<Groth16 key with input_count {self.input_count}>"


def _snapshot(parts: object) -> Any:
    """A proof that holds inputs goes back to its bytes, since a copy would keep only its points."""
    if isinstance(parts, tuple | list):
        parts = [(isinstance(x, ProofWithInputs) and x.data) or x for x in tuple(parts)]
    return of_document(parts)


def _is_pair(item: object) -> bool:
    return isinstance(item, list) and len(item) == 2


def key_for_one_proof(given: Given, trust: bool) -> Key:
    """Tables for its inputs would take longer to make than they save."""
    key = object.__new__(Key)
    key._prepare(given, trust, core.NO_TABLES)
    key._require_trust()
    return key


def verify(key: Given, proof: Given, public: Given | None, trust: bool = False) -> bool:
    """Whether the proof holds. For more than one proof, make a `Key` and keep it."""
    copy, proof, public = _snapshot((key, proof, public))
    prepared = key_for_one_proof(key if isinstance(key, Bundled) else copy, trust)
    whole = opened(copy)
    if {"key"} < documents.kinds_in(whole):
        for kind, part in zip(("proof", "public"), prepared._read(proof, public), strict=True):
            documents.require_same(prepared.curve, kind, (kind, part), [("key", whole)])
    return prepared.verify(proof, public)
