"""The forms in which nearly all proofs and inputs come, made plain with no search and no decoding.

The core then makes every check. Whatever it refuses, and whatever is not usual, is left to
`documents`. So this takes nothing that `documents` would refuse or read otherwise.
"""

from typing import Any

from dodeca.groups import G1, G2

from .parts import MAX_COMMITMENTS, WORD_BYTES
from .snarkjs import CURVE_NAMES

_FIELD_BYTES = {"alt_bn128": 32, "bls12_381": 48}
_OF_SNARKJS = {"pi_a", "pi_b", "pi_c", "protocol", "curve"}
_OF_GNARK = {"Ar", "Bs", "Krs", "Commitments", "CommitmentPok"}
_ONLY_PLAIN = bytes(4)
"""After this selector, numbers that are no proof cannot pass for one in another format."""

_MOST_DIGITS = 116
"""Of a number below 2³⁸⁴."""


def plain_claim(curve: str, proof: object, public: object) -> tuple[bytes, bytes] | None:
    """The arguments are snapshots."""
    if type(public) is not list or (inputs := _packed(public, WORD_BYTES)) is None:
        return None
    if type(proof) is dict:
        data = _of_gnark(curve, proof) if "Ar" in proof else _of_snarkjs(curve, proof)
    elif type(proof) is bytes:
        data = None if proof.isascii() else proof
    else:
        data = _of_points(curve, proof)
    return None if data is None else (data, inputs)


def _of_snarkjs(curve: str, proof: dict[Any, Any]) -> bytes | None:
    label = CURVE_NAMES[curve]
    labels = proof.get("protocol", "groth16"), proof.get("curve", label)
    if not proof.keys() <= _OF_SNARKJS or labels != ("groth16", label):
        return None
    a, b, c = proof.get("pi_a"), proof.get("pi_b"), proof.get("pi_c")
    if type(a) is not list or type(b) is not list or type(c) is not list:
        return None
    match a, b, c:
        case [ax, ay, "1"], [x, y, ["1", "0"] as z], [cx, cy, "1"]:
            if type(x) is type(y) is type(z) is list and len(x) == len(y) == 2:
                size = _FIELD_BYTES[curve]
                data = _packed([ax, ay, x[1], x[0], y[1], y[0], cx, cy], size)
                # To the core, zeros would be infinity.
                return None if data is None or bytes(size) in data else _ONLY_PLAIN + data
    return None


def _of_gnark(curve: str, proof: dict[Any, Any]) -> bytes | None:
    commitments = proof.get("Commitments")
    if (
        proof.keys() != _OF_GNARK
        or type(commitments) is not list
        or len(commitments) > MAX_COMMITMENTS
    ):
        return None
    x, y = _pair(proof["Bs"], "X", "Y")
    numbers = [*_pair(proof["Ar"], "X", "Y"), *_pair(x, "A1", "A0"), *_pair(y, "A1", "A0")]
    for point in (proof["Krs"], *commitments, proof["CommitmentPok"]):
        numbers += _pair(point, "X", "Y")
    size = _FIELD_BYTES[curve]
    data = _packed(numbers, size)
    if data is None or commitments:
        return data
    return None if any(data[8 * size :]) else _ONLY_PLAIN + data[: 8 * size]


def _pair(value: object, first: str, second: str) -> tuple[object, object]:
    """The members of an object that has just these two."""
    if type(value) is not dict or len(value) != 2:
        return None, None
    return value.get(first), value.get(second)


def _of_points(curve: str, proof: object) -> bytes | None:
    match proof:
        case list([G1() as a, G2() as b, G1() as c]):
            if a.curve.name == b.curve.name == c.curve.name == curve:
                return bytes(a) + bytes(b) + bytes(c)
    return None


def _packed(numbers: list[Any], size: int) -> bytes | None:
    """From integers and strings of decimal digits."""
    for x in numbers:
        if type(x) is str:
            if len(x) > _MOST_DIGITS or not x.isascii() or not x.encode().isdigit():
                return None
        elif type(x) is not int:
            return None
    try:
        return b"".join([int(x).to_bytes(size) for x in numbers])
    except OverflowError:
        return None
