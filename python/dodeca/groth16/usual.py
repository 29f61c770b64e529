"""The forms in which nearly all proofs and inputs come, made plain with no search and no decoding.

The core then makes every check. Whatever it refuses, and whatever is not usual, is left to
`documents`. So this takes nothing that `documents` would refuse or read otherwise.
"""

from typing import Any

from dodeca.groups import G1, G2

from .parts import WORD_BYTES
from .snarkjs import CURVE_NAMES

_FIELD_BYTES = {"alt_bn128": 32, "bls12_381": 48}
_MEMBERS = {"pi_a", "pi_b", "pi_c", "protocol", "curve"}
_ONLY_PLAIN = bytes(4)
"""After this selector, numbers that are no proof cannot pass for one in another format."""

_MOST_DIGITS = 116
"""Of a number below 2³⁸⁴."""


def plain_claim(curve: str, proof: object, public: object) -> tuple[bytes, bytes] | None:
    """The arguments are snapshots."""
    if type(public) is not list or (inputs := _packed(public, WORD_BYTES)) is None:
        return None
    if type(proof) is dict:
        data = _of_snarkjs(curve, proof)
    elif type(proof) is bytes:
        data = None if proof.isascii() else proof
    else:
        data = _of_points(curve, proof)
    return None if data is None else (data, inputs)


def _of_snarkjs(curve: str, proof: dict[Any, Any]) -> bytes | None:
    label = CURVE_NAMES[curve]
    labels = proof.get("protocol", "groth16"), proof.get("curve", label)
    if not proof.keys() <= _MEMBERS or labels != ("groth16", label):
        return None
    a, b, c = proof.get("pi_a"), proof.get("pi_b"), proof.get("pi_c")
    match a, b, c:
        case list([ax, ay, "1"]), list([list([x0, x1]), list([y0, y1]), list(["1", "0"])]), list(
            [cx, cy, "1"]
        ):
            size = _FIELD_BYTES[curve]
            data = _packed([ax, ay, x1, x0, y1, y0, cx, cy], size)
            # To the core, zeros would be infinity.
            return None if data is None or bytes(size) in data else _ONLY_PLAIN + data
    return None


def _of_points(curve: str, proof: object) -> bytes | None:
    match proof:
        case list([G1() as a, G2() as b, G1() as c]):
            if a.curve.name == b.curve.name == c.curve.name == curve:
                return bytes(a) + bytes(b) + bytes(c)
    return None


def _packed(numbers: list[Any], size: int) -> bytes | None:
    words = []
    for x in numbers:
        is_decimal = type(x) is str and len(x) <= _MOST_DIGITS and x.isascii() and x.isdigit()
        number = int(x) if is_decimal else x
        if type(number) is not int or number >> 8 * size:
            return None
        words.append(number.to_bytes(size))
    return b"".join(words)
