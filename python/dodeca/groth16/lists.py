"""Keys and proofs with no names in them: Solidity's call data, and tuples of our own points."""

from collections.abc import Sequence
from typing import Any

from .fields import LIST, Document, items
from .parts import KeyPoints
from .points import OWN, fits


def parts_of(value: Sequence[Any]) -> dict[str, Any]:
    """The key, or the proof and perhaps its inputs, that a list is by its shape."""
    if len(value) > 1 and (isinstance(value[0], OWN) or isinstance(value[1], OWN)):
        return {"key" if len(value) > 3 else "proof": value}
    if len(value) in (3, 4) and fits(value[1], 2) and (fits(value[0], 1) or fits(value[2], 1)):
        return dict(zip(("proof", "public"), (value[:3], *value[3:]), strict=False))
    return {"proof": value} if len(value) == 3 and _is_committed(value) else {}


def may_be_a_proof(value: object) -> bool:
    """Eight numbers are inputs or a proof, as their place says."""
    return isinstance(value, LIST) and len(value) == 8


def named(value: Sequence[Any], kind: str) -> Document:
    """The same as an object, which is empty if the list is of another kind."""
    if kind == "proof" and len(value) == 8:
        return {"A": value[:2], "B": [value[2:4], value[4:6]], "C": value[6:]}
    if kind not in parts_of(value):
        return {}
    if not _is_committed(value):
        names = KeyPoints._fields if kind == "key" else "ABC"
        return dict(zip(names, items(value, "points", ", ".join(names), len(names)), strict=True))
    if kind == "proof":
        return {**named(value[0], kind), "Commitments": value[1], "CommitmentPok": value[-1]}
    points, g, minus_sigmas, places = items(value, "key", "a CommittedKey", 4)
    pairs = [{"G": g, "GSigmaNeg": q} for q in items(minus_sigmas, "minus_sigmas", "a list")]
    return {**named(points, kind), "CommitmentKeys": pairs, "PublicAndCommitmentCommitted": places}


def _is_committed(value: Sequence[Any]) -> bool:
    return isinstance(value[0], LIST) and len(value[0]) > 0 and isinstance(value[0][0], OWN)
