"""The JSON of snarkjs, old and new, and of rapidsnark and pysnark.

A point is projective: [x, y, 1], or [0, 1, 0] for infinity. In G2 each coordinate is a pair, with
the real part first.
"""

from collections.abc import Mapping
from typing import Any

from dodeca._internal.files import excerpt
from dodeca.curve import Curve
from dodeca.errors import InvalidInput
from dodeca.groups import G1, G2

from . import fields
from .fields import Document, member
from .parts import KINDS, KeyPoints, Proof, checked_inputs, checked_key, require_count

MEMBERS = {
    "key": ("vk_beta_2", "vk_gamma_2", "vk_delta_2", "IC"),
    "proof": ("pi_a", "pi_b", "pi_c"),
}
_SHAPE = "a point [x, y, z]"


def require_groth16(document: Document) -> None:
    fields.require_labels(document, "protocol", ("groth16", "groth"))


def read_key(curve: Curve, key: Document) -> KeyPoints:
    _require_kind(key, "key")
    first = "vk_alfa_1" if "vk_alfa_1" in key and "vk_alpha_1" not in key else "vk_alpha_1"
    alpha = _g1(curve, member(key, first), first)
    beta, gamma, delta = (_g2(curve, member(key, name), name) for name in MEMBERS["key"][:3])
    ic = fields.items(member(key, "IC"), "IC", "a list of one point or more")
    count = fields.number(key["nPublic"], "nPublic") if ic and "nPublic" in key else len(ic) - 1
    if count != len(ic) - 1:
        raise InvalidInput(f"nPublic is {count}, but IC has points for {len(ic) - 1} inputs")
    points = [_g1(curve, point, f"IC[{k}]") for k, point in enumerate(ic)]
    return checked_key(KeyPoints(alpha, beta, gamma, delta, points), (first, *MEMBERS["key"]))


def read_proof(curve: Curve, proof: Document) -> Proof:
    _require_kind(proof, "proof")
    return Proof(
        _g1(curve, member(proof, "pi_a"), "pi_a"),
        _g2(curve, member(proof, "pi_b"), "pi_b"),
        _g1(curve, member(proof, "pi_c"), "pi_c"),
    )


def read_inputs(curve: Curve, public: object, count: int | None = None) -> list[int]:
    """Every JSON format has them as a list of numbers. rapidsnark writes null for none."""
    numbers = fields.items(() if public is None else public, "public", KINDS["public"])
    require_count(numbers, count)
    return checked_inputs(curve, [fields.number(x, f"public[{k}]") for k, x in enumerate(numbers)])


def write_key(key: KeyPoints) -> dict[str, Any]:
    return {
        "protocol": "groth16",
        "curve": "bn128",
        "nPublic": len(key.ic) - 1,
        "vk_alpha_1": _write_point(key.alpha),
        "vk_beta_2": _write_point(key.beta),
        "vk_gamma_2": _write_point(key.gamma),
        "vk_delta_2": _write_point(key.delta),
        "IC": [_write_point(point) for point in key.ic],
    }


def write_proof(proof: Proof) -> dict[str, Any]:
    a, b, c = _write_point(proof.a), _write_point(proof.b), _write_point(proof.c)
    return {"pi_a": a, "pi_b": b, "pi_c": c, "protocol": "groth16", "curve": "bn128"}


def _write_point(point: G1 | G2) -> list[Any]:
    if isinstance(point, G1):
        return [*map(str, xy), "1"] if (xy := point.coordinates()) else ["0", "1", "0"]
    pairs = point.coordinates()
    xyz = (*pairs, (1, 0)) if pairs else ((0, 0), (1, 0), (0, 0))
    return [[str(real), str(imaginary)] for real, imaginary in xyz]


def _require_kind(document: Document, kind: str) -> None:
    if not isinstance(document, Mapping):
        raise InvalidInput(f"expected {KINDS[kind]}, found {excerpt(document)}")
    require_groth16(document)


def _affine(numbers: list[int], degree: int, field: str) -> list[int]:
    """x and y, or zeros for infinity, from x, y and perhaps z, each `degree` numbers."""
    zero, one = [0] * degree, [0] * (degree - 1) + [1]
    affine, z = numbers[: 2 * degree], numbers[2 * degree :]
    if numbers == zero + one + zero:
        return zero + zero
    if z and z != one:
        raise InvalidInput(f"{field}: z must be 1, unless the point is infinity: (0, 1, 0)")
    if not any(affine):
        raise InvalidInput(f"{field}: the point is not on the curve; infinity is (0, 1, 0)")
    return affine


def _g1(curve: Curve, value: object, field: str) -> G1:
    if fields.is_point(value):
        return fields.own(curve, G1, value, field)
    return fields.g1(curve, _affine(fields.in_g1(value, field, _SHAPE, 2, 3), 1, field), field)


def _g2(curve: Curve, value: object, field: str) -> G2:
    if fields.is_point(value):
        return fields.own(curve, G2, value, field)
    return fields.g2(curve, _affine(fields.in_g2(value, field, _SHAPE, 2, 3), 2, field), field)
