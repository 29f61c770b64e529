"""Keys and proofs with no names in them: Solidity's call data, and tuples of our own points.

Call data is [x, y] for each of A, B and C, with imaginary parts first, or the same eight numbers in
one list.
"""

from collections.abc import Sequence
from typing import Any

from dodeca.curve import Curve
from dodeca.errors import InvalidInput
from dodeca.groups import G1, G2

from . import parts
from .fields import affine_g1, affine_g2, is_point, items, number, own
from .parts import MAX_COMMITMENTS, AnyKey, AnyProof, KeyPoints, Proof


def parts_of(value: Sequence[Any]) -> dict[str, Any]:
    """What a list holds, by its shape. Any that has no point in it is taken for inputs."""
    if not value or isinstance(value[0], (int, str)):
        return {"public": value}
    if len(value) == 2 and _is_list(value[0]) and len(value[0]) == 24:
        raise InvalidInput("this is call data of PLONK or FFLONK, which are other proof systems")
    if len(value) > 1 and (is_point(value[0]) or is_point(value[1])):
        return {"key" if len(value) > 3 else "proof": value}
    if len(value) == 3 and _begins_with_a_point(value[0]):
        return {"proof": value}
    if len(value) in (3, 4) and _is_list(value[1]) and value[1] and _is_list(value[1][0]):
        return dict(zip(("proof", "public"), (value[:3], *value[3:]), strict=False))
    return {"public": value}


def may_be_a_proof(value: object) -> bool:
    """Eight numbers are inputs or a proof, as their place says."""
    return isinstance(value, list | tuple) and len(value) == 8


def read_key(curve: Curve, key: Sequence[Any]) -> AnyKey:
    if not _begins_with_a_point(key[0]):
        return _key_points(curve, key)
    points, g, minus_sigmas, places = items(key, "key", "a CommittedKey", 4)
    minus_sigmas = items(minus_sigmas, "minus_sigmas", "a list of points")
    parts.require_at_most(len(minus_sigmas), MAX_COMMITMENTS, "commitments")
    return parts.committed_key(
        _key_points(curve, points),
        [(own(curve, G2, g, "g"), own(curve, G2, q, "minus_sigmas")) for q in minus_sigmas],
        [
            [number(place, "places") for place in items(row, "places", "a list")]
            for row in items(places, "places", "a list")
        ],
    )


def read_proof(curve: Curve, proof: Sequence[Any]) -> AnyProof:
    if len(proof) == 8:
        return _proof_points(curve, [proof[:2], [proof[2:4], proof[4:6]], proof[6:]])
    if not _begins_with_a_point(proof[0]):
        return _proof_points(curve, proof)
    points, commitments, knowledge = items(proof, "proof", "a CommittedProof", 3)
    return parts.committed_proof(
        _proof_points(curve, points),
        [own(curve, G1, d, "commitments") for d in items(commitments, "commitments", "a list")],
        own(curve, G1, knowledge, "knowledge"),
    )


def _key_points(curve: Curve, key: object) -> KeyPoints:
    alpha, beta, gamma, delta, ic = items(key, "points", "(alpha, beta, gamma, delta, ic)", 5)
    points = KeyPoints(
        own(curve, G1, alpha, "alpha"),
        own(curve, G2, beta, "beta"),
        own(curve, G2, gamma, "gamma"),
        own(curve, G2, delta, "delta"),
        [own(curve, G1, p, f"ic[{k}]") for k, p in enumerate(items(ic, "ic", "a list of points"))],
    )
    return parts.checked_key(points)


def _proof_points(curve: Curve, proof: object) -> Proof:
    a, b, c = items(proof, "points", "(A, B, C)", 3)
    return Proof(affine_g1(curve, a, "A"), affine_g2(curve, b, "B", 1), affine_g1(curve, c, "C"))


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple)


def _begins_with_a_point(value: Any) -> bool:
    return _is_list(value) and len(value) > 0 and is_point(value[0])
