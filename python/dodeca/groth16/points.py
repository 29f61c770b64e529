"""A point in JSON: a list of coordinates, an object with x and y, hex, or one of our own."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from dodeca._internal.files import excerpt, within
from dodeca.curve import Curve
from dodeca.errors import InvalidInput
from dodeca.groups import G1, G2, Point, PreparedG2

from .fields import LIST, NARROW, WIDE, described, number, require_curve

OWN = Point, PreparedG2
_HEX = re.compile(r"\s*+(?:0[xX])?((?:[0-9a-fA-F]{32}){2,12})\s*+")
_MEMBERS = {"xyz": re.compile("[xyzXYZ]"), "01": re.compile("[a-zA-Z]?[01]")}
_SWAPPED = "its real and imaginary parts are swapped"
_FORMATS = {"gnark": ["gnark"], "arkworks": ["arkworks", "mcl"]}
"""Uncompressed, arkworks may write no flags, as mcl does."""

open_curve = cache(Curve)


class Parsed(NamedTuple):
    value: list[int] | bytes | Point  # Numbers are affine, with zeros for infinity.
    field: str
    degree: int


def fits(value: Any, degree: int) -> bool:
    """Whether it has the shape of a point in G1 or G2, or for 0 of a list of points in G1."""
    if not degree:
        return isinstance(value, LIST) and len(value) > 0 and fits(value[0], 1)
    if isinstance(value, str) and (match := _HEX.fullmatch(value)):
        return len(match[1]) // degree in (64, 96, 128, 192)
    if coordinates := _split(value, "xyz"):
        return bool(_split(coordinates[0][0], "01")) == (degree == 2)
    return isinstance(value, OWN)


def _split(value: Any, letters: str, field: str = "", shape: str = "") -> list[tuple[Any, str]]:
    """The items of a list, or the members that end in these letters. A `shape` is required."""
    if isinstance(value, LIST) and 1 < len(value) <= len(letters):
        return [(item, f"{field}[{k}]") for k, item in enumerate(value)]
    if isinstance(value, Mapping):
        matching = filter(_MEMBERS[letters].fullmatch, map(str, value))
        names = sorted((name[-1].lower(), name) for name in matching)
        if "".join(letter for letter, _ in names) in (letters, letters[:2]):
            return [(value.get(name), f"{field}.{name}") for _, name in names]
    if shape:
        raise InvalidInput(f"{field}: expected {shape}, found {described(value, 0)}")
    return []


def parse(value: Any, field: str, degree: int) -> Parsed:
    if isinstance(value, OWN):
        point = value.point if isinstance(value, PreparedG2) else value
        if not isinstance(point, (G1, G2)[degree - 1]):
            raise InvalidInput(f"{field}: expected a G{degree}, found {excerpt(value)}")
        return Parsed(point, field, degree)
    if isinstance(value, str) and fits(value, degree):
        return Parsed(bytes.fromhex(value.lower().replace("0x", "")), field, degree)
    parts = _split(value, "xyz", field, "a point: [x, y], an object with x and y, or hex")
    if degree == 2:
        parts = [part for x, name in parts for part in _split(x, "01", name, "a pair of numbers")]
    numbers, zero, one = [number(*part, 384) for part in parts], [0] * degree, [1, 0][:degree]
    affine, z = numbers[: 2 * degree], numbers[2 * degree :]
    if numbers == zero + one + zero:
        return Parsed(zero + zero, field, degree)
    if z and (z != one or not any(affine)):
        fault = "z must be 1" if z != one else "the point is not on the curve"
        raise InvalidInput(f"{field}: {fault}; infinity is (0, 1, 0)")
    return Parsed(affine, field, degree)


class Reader:
    """Decodes the points of one key or proof. The size of its `first` ones tells the curve.

    The second is in G2, where no wrong reading lands, so it tells how all are written. But
    contracts must put imaginary parts first, and snarkjs real parts.
    """

    def __init__(self, curve: Curve | None, first: Sequence[Parsed], is_call: bool = False) -> None:
        name = WIDE if sum(_wide_values(point.value) for point in first) > 1 else NARROW
        self._curve, anchor = curve or open_curve(name), first[1]
        require_curve(name, self._curve.name)
        styles = ["imaginary", "real"] if is_call else ["real", "imaginary"]
        self._style, other = ["gnark", "arkworks"] if isinstance(anchor.value, bytes) else styles
        try:
            second = self._decoded(*anchor)
        except InvalidInput as error:
            self._style, second = other, None
            with suppress(InvalidInput):
                second = self._decoded(*anchor)
            if second is None:
                if other in styles:  # The first fault is the one to name.
                    self._decoded(*first[0])
                raise
            if other in styles and (is_call or anchor.field[:3] in ("pi_", "vk_")):
                raise InvalidInput(f"{anchor.field}: {_SWAPPED}") from error
        self.first = [second if point is anchor else self._decoded(*point) for point in first]

    def __call__(self, value: object, field: str, degree: int) -> Any:
        return self._decoded(*parse(value, field, degree))

    def _decoded(self, value: list[int] | bytes | Point, field: str, degree: int) -> Any:
        curve, step = self._curve, -1 if self._style == "imaginary" else 1
        with within(field):
            if isinstance(value, list) and degree == 2:
                return curve.g2_from(value[:2][::step], value[2:][::step])
            if isinstance(value, list):
                return curve.g1_from(*value)
            if isinstance(value, Point):
                if value.curve.name != curve.name:
                    raise InvalidInput(f"the point is on another curve, {value.curve.name}")
                return value
            decode = curve.decode_g1 if degree == 1 else curve.decode_g2
            for format in _FORMATS.get(self._style, ["dodeca"]):
                if format != "mcl" or len(value) // degree > 48:
                    with suppress(InvalidInput):
                        return decode(value, format)
            raise InvalidInput(f"the hex is no point of G{degree} on {curve.name}")


def _wide_values(value: list[int] | bytes | Point) -> int:
    if isinstance(value, list):
        return sum(x >> 256 > 0 for x in value)
    return len(value) % 48 == 0 if isinstance(value, bytes) else value.curve.name == WIDE
