"""Keys and proofs with no names in them: Solidity's call data, and tuples of our own points."""

from collections.abc import Sequence
from typing import Any

from dodeca.errors import InvalidInput

from .fields import Document, items
from .parts import KeyPoints
from .points import is_own, may_be


def parts_of(value: Sequence[Any]) -> dict[str, Any]:
    """The key, or the proof and perhaps its inputs, that a list is by its shape."""
    if len(value) > 1 and (is_own(value[0]) or is_own(value[1])):
        return {"key" if len(value) > 3 else "proof": value}
    if len(value) == 3 and _begins_with_our_point(value[0]):
        return {"proof": value}
    if (
        len(value) in (3, 4)
        and may_be(value[1], 2)
        and (may_be(value[0], 1) or may_be(value[2], 1))
    ):
        return dict(zip(("proof", "public"), (value[:3], *value[3:]), strict=False))
    return {}


def may_be_a_proof(value: object) -> bool:
    """Eight numbers are inputs or a proof, as their place says."""
    return isinstance(value, list | tuple) and len(value) == 8


def named(value: Sequence[Any], kind: str) -> Document:
    """The same as an object."""
    if kind == "proof" and len(value) == 8:
        return {"A": value[:2], "B": [value[2:4], value[4:6]], "C": value[6:]}
    if kind not in parts_of(value):
        raise InvalidInput(f"expected a {kind}, found a list of length {len(value)}")
    names = KeyPoints._fields if kind == "key" else "ABC"
    points, *rest = value if _begins_with_our_point(value[0]) else [value]
    shape = f"({', '.join(names)})"
    document = dict(zip(names, items(points, "points", shape, len(names)), strict=True))
    if rest and kind == "proof":
        return document | {"Commitments": rest[0], "CommitmentPok": rest[1]}
    if rest:
        _, g, minus_sigmas, places = items(value, "key", "a CommittedKey", 4)
        pairs = [{"G": g, "GSigmaNeg": q} for q in items(minus_sigmas, "minus_sigmas", "a list")]
        return document | {"CommitmentKeys": pairs, "PublicAndCommitmentCommitted": places}
    return document


def _begins_with_our_point(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) > 0 and is_own(value[0])
