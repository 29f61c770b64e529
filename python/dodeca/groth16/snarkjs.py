"""Writes the JSON of snarkjs. A point is [x, y, 1], or [0, 1, 0] for infinity."""

from typing import Any

from dodeca.groups import G1, G2

from .parts import AnyKey, CommittedKey, Proof

CURVE_NAMES = {"alt_bn128": "bn128", "bls12_381": "bls12381"}


def write_key(key: AnyKey) -> dict[str, Any]:
    """snarkjs has no commitments, so they go under gnark's names."""
    if isinstance(key, CommittedKey):
        pairs = [{"G": _write_point(key.g), "GSigmaNeg": _write_point(q)} for q in key.minus_sigmas]
        more = {"CommitmentKeys": pairs, "PublicAndCommitmentCommitted": key.places}
        return write_key(key.points) | more
    return {
        "protocol": "groth16",
        "curve": CURVE_NAMES[key.alpha.curve.name],
        "nPublic": len(key.ic) - 1,
        "vk_alpha_1": _write_point(key.alpha),
        "vk_beta_2": _write_point(key.beta),
        "vk_gamma_2": _write_point(key.gamma),
        "vk_delta_2": _write_point(key.delta),
        "IC": [_write_point(point) for point in key.ic],
    }


def write_proof(proof: Proof) -> dict[str, Any]:
    a, b, c = _write_point(proof.a), _write_point(proof.b), _write_point(proof.c)
    curve = CURVE_NAMES[proof.a.curve.name]
    return {"pi_a": a, "pi_b": b, "pi_c": c, "protocol": "groth16", "curve": curve}


def _write_point(point: G1 | G2) -> list[Any]:
    if isinstance(point, G1):
        return [*map(str, xy), "1"] if (xy := point.coordinates()) else ["0", "1", "0"]
    pairs = point.coordinates()
    xyz = (*pairs, (1, 0)) if pairs else ((0, 0), (1, 0), (0, 0))
    return [[str(real), str(imaginary)] for real, imaginary in xyz]
