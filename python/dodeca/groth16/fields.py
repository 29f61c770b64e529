"""The numbers, lists and points of parsed JSON. Each error begins with the name of its field."""

import operator
import re
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex, TypeVar

from dodeca._internal.files import excerpt, require_short
from dodeca.curve import Curve
from dodeca.errors import InvalidInput
from dodeca.groups import G1, G2, Point, PreparedG2

from .parts import WORD_BYTES

Document = Mapping[str, Any]
P = TypeVar("P", G1, G2)

_CURVE_NAMES = ("bn128", "bn254", "altbn128")
_OTHER_CURVE = ", as on another curve, such as BLS12-381"
_OTHER_SYSTEMS = {"plonk": "PLONK", "fflonk": "FFLONK", "gm17": "GM17", "marlin": "Marlin"}


def require_labels(document: Document, field: str, names: Sequence[str]) -> None:
    """The proof system in `field` must have one of these names. It and `curve` may be absent."""
    system, curve = document.get(field, names[0]), document.get("curve", "bn128")
    if system == names[0] and curve == "bn128":
        return
    if _plain_name(system) not in names:
        other = _OTHER_SYSTEMS.get(_plain_name(system))
        remark = f": {other} is another proof system" if other else ""
        raise InvalidInput(f'{field}: expected "{names[0]}", found {excerpt(system)}{remark}')
    if _plain_name(curve) not in _CURVE_NAMES:
        remark = ", which is another curve" if _plain_name(curve) else ""
        raise InvalidInput(f'curve: expected "bn128", found {excerpt(curve)}{remark}')


def _plain_name(name: object) -> str:
    is_name = isinstance(name, str) and len(name) < 100
    return str(name).strip().lower().replace("_", "").replace("-", "") if is_name else ""


def member(document: object, name: str, field: str = "") -> Any:
    if not isinstance(document, (dict, Mapping)):
        raise InvalidInput(f"{field}: expected an object with {name}, found {excerpt(document)}")
    if name not in document:
        raise InvalidInput(f"{field}{field and '.'}{name} is missing")
    return document[name]


def items(value: object, field: str, shape: str, *lengths: int) -> Sequence[Any]:
    """A list of one of these lengths, or of any if none is given."""
    if not isinstance(value, (list, tuple)):
        raise InvalidInput(f"{field}: expected {shape}, found {excerpt(value)}")
    if lengths and len(value) not in lengths:
        raise InvalidInput(f"{field}: expected {shape}, found a list of length {len(value)}")
    return value


def number(value: object, field: str, too_large: str = "") -> int:
    """An integer below 2²⁵⁶, from anything with `__index__` or a string of decimal or 0x digits."""
    if type(value) is str and len(value) < 78 and value.isascii() and value.isdigit():
        return int(value)  # Nearly every number is so, and 10⁷⁷ is below 2²⁵⁶.
    try:
        result = _integer(value)
        if result < 0:
            raise InvalidInput("the number is negative")
        if result >> 8 * WORD_BYTES:
            raise InvalidInput(f"the number is too large: it has more than 256 bits{too_large}")
    except InvalidInput as error:
        raise InvalidInput(f"{field}: {error}") from None
    return result


def coordinate(value: object, field: str) -> int:
    return number(value, field, _OTHER_CURVE)


def _integer(value: object) -> int:
    if isinstance(value, str):
        text = require_short(value).strip()
        if text.isascii() and text.isdigit():
            return int(text)
        if re.fullmatch(r"0[xX][0-9a-fA-F]+", text):
            return int(text, 16)
    elif not isinstance(value, bool) and hasattr(type(value), "__index__"):
        index: SupportsIndex = value  # type: ignore[assignment]  # The protocol's test is slow.
        return operator.index(index)
    raise InvalidInput(_why_no_integer(value))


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


def is_point(value: object) -> bool:
    return isinstance(value, (Point, PreparedG2))


def own(curve: Curve, group: type[P], value: object, field: str) -> P:
    """One of the library's objects, which is valid already."""
    point = value.point if isinstance(value, PreparedG2) else value
    if not isinstance(point, group):
        raise InvalidInput(f"{field}: expected a {group.__name__}, found {excerpt(value)}")
    if point.curve.name != curve.name:
        raise InvalidInput(f"{field}: the point is on another curve, {point.curve.name}")
    return point


def in_g1(value: object, field: str, shape: str, *lengths: int) -> list[int]:
    """The numbers of a list of coordinates."""
    coordinates = items(value, field, shape, *lengths)
    try:
        return [number(x, field) for x in coordinates]
    except InvalidInput:  # Only now is it worth naming each.
        return [coordinate(x, f"{field}[{k}]") for k, x in enumerate(coordinates)]


def in_g2(value: object, field: str, shape: str, *lengths: int, real: int = 0) -> list[int]:
    """The same with imaginary parts first, from pairs that have the real part at index `real`."""
    numbers = []
    pair = "a pair [imaginary, real]" if real else "a pair [real, imaginary]"
    for k, x in enumerate(items(value, field, shape, *lengths)):
        parts = in_g1(x, f"{field}[{k}]", pair, 2)
        numbers += [parts[1 - real], parts[real]]
    return numbers


def affine_g1(curve: Curve, value: object, field: str) -> G1:
    """From [x, y], where zeros are infinity."""
    if is_point(value):
        return own(curve, G1, value, field)
    return g1(curve, in_g1(value, field, "a point [x, y]", 2), field)


def affine_g2(curve: Curve, value: object, field: str, real: int = 0) -> G2:
    if is_point(value):
        return own(curve, G2, value, field)
    return g2(curve, in_g2(value, field, "a point [x, y]", 2, real=real), field)


def g1(curve: Curve, numbers: Sequence[int], field: str) -> G1:
    """From the two numbers of our encoding."""
    try:
        return curve.decode_g1(_encoding(numbers))
    except InvalidInput as error:
        raise InvalidInput(f"{field}: {error}") from None


def g2(curve: Curve, numbers: Sequence[int], field: str) -> G2:
    """From the four numbers of our encoding, which has imaginary parts first."""
    try:
        return curve.decode_g2(_encoding(numbers))
    except InvalidInput as error:
        raise InvalidInput(f"{field}: {error}{_hint_at_order(curve, numbers)}") from None


def _encoding(numbers: Sequence[int]) -> bytes:
    return b"".join([x.to_bytes(WORD_BYTES) for x in numbers])


def _hint_at_order(curve: Curve, numbers: Sequence[int]) -> str:
    """Formats differ in this order, and points are often pasted from one into another."""
    try:
        curve.decode_g2(_encoding([numbers[k] for k in (1, 0, 3, 2)]))
    except InvalidInput:
        return ""
    return "; its real and imaginary parts are swapped"
