"""Writes a key with commitments, as Go's json.Marshal does for gnark."""

from typing import Any

from dodeca.groups import G1, G2

from .parts import CommittedKey


def write_key(key: CommittedKey) -> dict[str, Any]:
    """gnark's own has two more points, which no verifier uses."""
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
