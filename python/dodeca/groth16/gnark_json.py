"""gnark's structs as Go's json.Marshal writes them.

A point is {X, Y}, with zeros for infinity. In G2 a coordinate is {A0, A1}, and A0 is the real part.
"""

from collections.abc import Sequence
from typing import Any

from dodeca.curve import Curve
from dodeca.groups import G1, G2

from . import fields, parts
from .fields import Document, member
from .parts import MAX_COMMITMENTS, AnyKey, AnyProof, CommittedKey, KeyPoints, Proof

MEMBERS = {"key": ("G1", "G2"), "proof": ("Ar", "Bs", "Krs")}


def read_key(curve: Curve, key: Document) -> AnyKey:
    in_g1, in_g2 = member(key, "G1"), member(key, "G2")
    alpha = _g1(curve, member(in_g1, "Alpha", "G1"), "G1.Alpha")
    for unused in sorted({"Beta", "Delta"} & in_g1.keys()):
        _g1(curve, in_g1[unused], f"G1.{unused}")
    beta, gamma, delta = (
        _g2(curve, member(in_g2, name, "G2"), f"G2.{name}") for name in ("Beta", "Gamma", "Delta")
    )
    ic = [_g1(curve, *item) for item in _slice(member(in_g1, "K", "G1"), "G1.K")]
    names = ("G1.Alpha", "G2.Beta", "G2.Gamma", "G2.Delta", "G1.K")
    points = parts.checked_key(KeyPoints(alpha, beta, gamma, delta, ic), names)

    pairs = [
        (
            _g2(curve, member(pair, "G", field), f"{field}.G"),
            _g2(curve, member(pair, "GSigmaNeg", field), f"{field}.GSigmaNeg"),
        )
        for pair, field in _for_each_commitment(key, "CommitmentKeys")
    ]
    places = [
        [fields.number(*place) for place in _slice(*item)]
        for item in _for_each_commitment(key, "PublicAndCommitmentCommitted")
    ]
    return parts.committed_key(points, pairs, places)


def read_proof(curve: Curve, proof: Document) -> AnyProof:
    points = Proof(
        _g1(curve, member(proof, "Ar"), "Ar"),
        _g2(curve, member(proof, "Bs"), "Bs"),
        _g1(curve, member(proof, "Krs"), "Krs"),
    )
    commitments = [_g1(curve, *item) for item in _for_each_commitment(proof, "Commitments")]
    if not commitments and "CommitmentPok" not in proof:
        return points
    knowledge = _g1(curve, member(proof, "CommitmentPok"), "CommitmentPok")
    return parts.committed_proof(points, commitments, knowledge)


def write_key(key: CommittedKey) -> dict[str, Any]:
    """All that `read_key` needs. gnark's own has two more points, which no verifier uses."""
    alpha, beta, gamma, delta, ic = key.points
    return {
        "G1": {"Alpha": _write(alpha), "K": list(map(_write, ic))},
        "G2": {"Beta": _write(beta), "Gamma": _write(gamma), "Delta": _write(delta)},
        "CommitmentKeys": [{"G": _write(key.g), "GSigmaNeg": _write(q)} for q in key.minus_sigmas],
        "PublicAndCommitmentCommitted": key.places,
    }


def _write(point: G1 | G2) -> dict[str, Any]:
    if isinstance(point, G1):
        return dict(zip("XY", map(str, point.coordinates() or (0, 0)), strict=True))
    x, y = ({"A0": str(re), "A1": str(im)} for re, im in point.coordinates() or [(0, 0)] * 2)
    return {"X": x, "Y": y}


def _slice(value: object, field: str) -> Sequence[tuple[object, str]]:
    """The items and their names. Go writes null for an empty slice."""
    items = fields.items(() if value is None else value, field, "a list")
    parts.require_at_most(len(items), parts.MAX_POINTS, f"items in {field}")
    return [(item, f"{field}[{k}]") for k, item in enumerate(items)]


def _for_each_commitment(document: Document, name: str) -> Sequence[tuple[object, str]]:
    items = _slice(document.get(name), name)
    parts.require_at_most(len(items), MAX_COMMITMENTS, "commitments")
    return items


def _g1(curve: Curve, point: object, field: str) -> G1:
    numbers = [fields.coordinate(member(point, x, field), f"{field}.{x}") for x in "XY"]
    return fields.g1(curve, numbers, field)


def _g2(curve: Curve, point: object, field: str) -> G2:
    numbers = [
        fields.coordinate(member(member(point, x, field), a, f"{field}.{x}"), f"{field}.{x}.{a}")
        for x in "XY"
        for a in ("A1", "A0")
    ]
    return fields.g2(curve, numbers, field)
