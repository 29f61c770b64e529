"""Between snarkjs's JSON and checked points.

A point is projective: [x, y, 1], or [0, 1, 0] for infinity. In G2 each coordinate is a pair, with
the real part first.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from dodeca.curve import Curve
from dodeca.errors import InvalidInput
from dodeca.files import excerpt, require_short
from dodeca.groups import G1, G2, Point

Document = Mapping[str, Any]
Inputs = Sequence[int | str]

_WORD_BYTES = 32
_CURVE_NAMES = ("bn128", "bn254", "altbn128")  # snarkjs's three names for alt_bn128
_INTEGER = re.compile(r"\s*(?:([0-9]+)|0[xX]([0-9a-fA-F]+))\s*")


class Proof(NamedTuple):
    a: G1
    b: G2
    c: G1


class KeyPoints(NamedTuple):
    alpha: G1
    beta: G2
    gamma: G2
    delta: G2
    ic: list[G1]


def kind_of(value: object) -> str | None:
    """Which of snarkjs's three files a value looks like: "key", "proof" or "public"."""
    if isinstance(value, list | tuple):
        return "public"
    if not isinstance(value, Mapping):
        return None
    is_proof, is_key = "pi_a" in value, "vk_alpha_1" in value
    return None if is_proof == is_key else "proof" if is_proof else "key"


KINDS = {"key": "a verification key", "public": "a list of public inputs", "proof": "a proof"}


def read_key(curve: Curve, key: Document) -> KeyPoints:
    try:
        _require_groth16(key, "key")
        alpha = _g1(curve, _member(key, "vk_alpha_1"), "vk_alpha_1")
        names = ("vk_beta_2", "vk_gamma_2", "vk_delta_2")
        beta, gamma, delta = (_g2(curve, _member(key, name), name) for name in names)
        for name, point in zip(("vk_alpha_1", *names), (alpha, beta, gamma, delta), strict=True):
            if not any(bytes(point)):
                raise InvalidInput(f"{name}: the point is infinity, which no set-up gives")

        ic = _member(key, "IC")
        if not isinstance(ic, list | tuple) or not ic:
            raise InvalidInput("IC: expected a list of one point or more")
        if "nPublic" in key and (count := _number(key["nPublic"], "nPublic")) != len(ic) - 1:
            raise InvalidInput(f"nPublic is {count}, but IC has points for {len(ic) - 1} inputs")
        points = [_g1(curve, point, f"IC[{k}]") for k, point in enumerate(ic)]
    except InvalidInput as error:
        raise InvalidInput(f"key: {error}") from None
    return KeyPoints(alpha, beta, gamma, delta, points)


def read_proof(curve: Curve, proof: Document) -> Proof:
    try:
        _require_groth16(proof, "proof")
        return Proof(
            _g1(curve, _member(proof, "pi_a"), "pi_a"),
            _g2(curve, _member(proof, "pi_b"), "pi_b"),
            _g1(curve, _member(proof, "pi_c"), "pi_c"),
        )
    except InvalidInput as error:
        raise InvalidInput(f"proof: {error}") from None


def read_inputs(curve: Curve, public: Inputs, count: int) -> list[int]:
    if not isinstance(public, list | tuple):
        raise InvalidInput(f"public: expected {KINDS['public']}, found {_describe(public)}")
    if len(public) != count:
        raise InvalidInput(
            f"public: wrong number of inputs: {len(public)}, but the key takes {count}"
        )
    inputs = [_number(value, f"public[{k}]") for k, value in enumerate(public)]
    for k, value in enumerate(inputs):
        if value >= curve.order:
            raise InvalidInput(f"public[{k}]: the input is not below the group order r")
    return inputs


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
    points = {f"pi_{name}": _write_point(point) for name, point in zip("abc", proof, strict=True)}
    return points | {"protocol": "groth16", "curve": "bn128"}


def _write_point(point: Point) -> list[Any]:
    data = bytes(point)
    n = [str(int.from_bytes(data[k : k + _WORD_BYTES])) for k in range(0, len(data), _WORD_BYTES)]
    if isinstance(point, G1):
        return [*n, "1"] if any(data) else ["0", "1", "0"]
    if any(data):
        return [[n[1], n[0]], [n[3], n[2]], ["1", "0"]]
    return [["0", "0"], ["1", "0"], ["0", "0"]]


def _describe(value: object) -> str:
    kind = kind_of(value)
    return KINDS[kind] if kind else excerpt(value)


def _require_groth16(document: Document, kind: str) -> None:
    if not isinstance(document, Mapping) or kind_of(document) not in (kind, None):
        raise InvalidInput(f"expected {KINDS[kind]}, found {_describe(document)}")
    protocol, curve = document.get("protocol", "groth16"), document.get("curve", "bn128")
    if _plain_name(protocol) != "groth16":
        raise InvalidInput(f'protocol: expected "groth16", found {excerpt(protocol)}')
    if _plain_name(curve) not in _CURVE_NAMES:
        raise InvalidInput(f'curve: expected "bn128", found {excerpt(curve)}')


def _plain_name(name: object) -> str | None:
    return name.strip().lower().replace("_", "").replace("-", "") if isinstance(name, str) else None


def _member(document: Document, name: str) -> object:
    if name not in document:
        raise InvalidInput(f"{name} is missing")
    return document[name]


def _number(value: object, field: str) -> int:
    """An integer below 2²⁵⁶, from a JSON integer or a string of decimal or 0x digits."""
    try:
        if isinstance(value, str) and (match := _INTEGER.fullmatch(require_short(value))):
            value = int(match[1]) if match[1] else int(match[2], 16)
        if not isinstance(value, int) or isinstance(value, bool):
            raise InvalidInput(_why_no_integer(value))
        if value < 0:
            raise InvalidInput("the number is negative")
        if value >> 8 * _WORD_BYTES:
            raise InvalidInput("the number is too large: it has more than 256 bits")
    except InvalidInput as error:
        raise InvalidInput(f"{field}: {error}") from None
    return value


def _why_no_integer(value: object) -> str:
    text = value.strip() if isinstance(value, str) else ""
    if re.fullmatch(r"-[0-9]+", text):
        return "the number is negative"
    if isinstance(value, float) or re.fullmatch(
        r"-?[0-9]+(\.[0-9]*([eE].*)?|[eE][-+][0-9]+)", text
    ):
        return f"{excerpt(value)} is a float, which may have lost digits; write an integer in full"
    if re.fullmatch(r"[0-9a-fA-F]+", text):
        return f"{excerpt(value)} is not a decimal integer; if it is hex, begin it with 0x"
    return f"expected an integer, in decimal or after 0x, found {excerpt(value)}"


def _items(value: object, field: str, lengths: tuple[int, ...], shape: str) -> Sequence[object]:
    if not isinstance(value, list | tuple):
        raise InvalidInput(f"{field}: expected {shape}, found {excerpt(value)}")
    if len(value) not in lengths:
        raise InvalidInput(f"{field}: expected {shape}, found a list of length {len(value)}")
    return value


def _encoding(numbers: list[int], degree: int, field: str) -> bytes:
    """The library's bytes for x, y and perhaps z, each `degree` numbers in that order."""
    zero, one = [0] * degree, [0] * (degree - 1) + [1]
    affine, z = numbers[: 2 * degree], numbers[2 * degree :]
    if numbers == zero + one + zero:
        return bytes(2 * degree * _WORD_BYTES)
    if z and z != one:
        raise InvalidInput(f"{field}: z must be 1, unless the point is infinity: (0, 1, 0)")
    if not any(affine):  # The library would read it as infinity.
        raise InvalidInput(f"{field}: the point is not on the curve; infinity is (0, 1, 0)")
    return b"".join([number.to_bytes(_WORD_BYTES) for number in affine])


def _g1(curve: Curve, value: object, field: str) -> G1:
    coordinates = _items(value, field, (2, 3), "a point [x, y, z]")
    data = _encoding([_number(x, f"{field}[{k}]") for k, x in enumerate(coordinates)], 1, field)
    try:
        return curve.decode_g1(data)
    except InvalidInput as error:
        raise InvalidInput(f"{field}: {error}") from None


def _g2(curve: Curve, value: object, field: str) -> G2:
    numbers = []
    for k, coordinate in enumerate(_items(value, field, (2, 3), "a point [x, y, z]")):
        real, imaginary = _items(coordinate, f"{field}[{k}]", (2,), "a pair [real, imaginary]")
        numbers += [_number(imaginary, f"{field}[{k}][1]"), _number(real, f"{field}[{k}][0]")]
    data = _encoding(numbers, 2, field)
    try:
        return curve.decode_g2(data)
    except InvalidInput as error:
        raise InvalidInput(f"{field}: {error}{_hint_at_order(curve, numbers)}") from None


def _hint_at_order(curve: Curve, numbers: list[int]) -> str:
    """Solidity call data has the imaginary parts first, and is often pasted into a proof."""
    try:
        curve.decode_g2(b"".join(numbers[k].to_bytes(_WORD_BYTES) for k in (1, 0, 3, 2)))
    except InvalidInput:
        return ""
    return "; its real and imaginary parts are swapped"
