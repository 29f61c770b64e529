"""A point in JSON: a list of coordinates, an object with x and y, hex, or one of our own.

It is first parsed, with no curve in mind. The points of a key or a proof then tell their curve,
and the first in G2 tells how all of them are written: a wrong reading does not land in that group.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple, NoReturn

from dodeca._internal.files import excerpt
from dodeca.curve import Curve
from dodeca.errors import InvalidInput
from dodeca.groups import G1, G2, Point, PreparedG2

from .fields import number

_WIDE = "bls12_381"
FIELD_BYTES = {"alt_bn128": 32, _WIDE: 48}
_HEX = re.compile(r"\s*+(?:0[xX])?((?:[0-9a-fA-F]{32}){2,12})\s*+")
_MEMBERS = {"xyz": re.compile("[xyzXYZ]"), "01": re.compile("[a-zA-Z]?[01]")}

open_curve = cache(Curve)


class Parsed(NamedTuple):
    """`degree` is 1 in G1 and 2 in G2. Numbers are affine, with zeros for infinity."""

    field: str
    degree: int
    value: list[int] | bytes | Point


def is_own(value: object) -> bool:
    return isinstance(value, (Point, PreparedG2))


def may_be(value: object, degree: int) -> bool:
    """Whether it has the shape of a point. All that `parse` takes have."""
    if isinstance(value, str):
        match = _HEX.fullmatch(value)
        return match is not None and len(match[1]) // degree in (64, 96, 128, 192)
    if coordinates := _split(value, "xyz"):
        return bool(_split(coordinates[0][1], "01")) == (degree == 2)
    return is_own(value)


def _split(value: Any, letters: str) -> list[tuple[str, Any]]:
    """Two or three items of a list, or the members that end in these letters, with their names."""
    if isinstance(value, list | tuple):
        is_short = 1 < len(value) <= len(letters)
        return list(zip(("[0]", "[1]", "[2]"), value, strict=False)) if is_short else []
    if not isinstance(value, Mapping):
        return []
    names = [name for name in value if isinstance(name, str) and _MEMBERS[letters].fullmatch(name)]
    names.sort(key=lambda name: name[-1].lower())
    fits = "".join(name[-1].lower() for name in names) in (letters, letters[:2])
    return [(f".{name}", value[name]) for name in names] if fits else []


def parse(value: Any, field: str, degree: int) -> Parsed:
    if is_own(value):
        point = value.point if isinstance(value, PreparedG2) else value
        if not isinstance(point, (G1, G2)[degree - 1]):
            raise InvalidInput(f"{field}: expected a G{degree}, found {excerpt(value)}")
        return Parsed(field, degree, point)
    if isinstance(value, str) and may_be(value, degree):
        return Parsed(field, degree, bytes.fromhex(value.lower().replace("0x", "")))
    parts = _required(value, field, "xyz", "a point: [x, y], an object with x and y, or hex")
    if degree == 2:
        parts = [
            part for name, x in parts for part in _required(x, name, "01", "a pair of numbers")
        ]
    numbers = [number(x, name, 384) for name, x in parts]
    affine, z = numbers[: 2 * degree], numbers[2 * degree :]
    zero, one = [0, 0][:degree], [1, 0][:degree]
    if numbers == zero + one + zero:
        return Parsed(field, degree, zero + zero)
    if z and z != one:
        raise InvalidInput(f"{field}: z must be 1, unless the point is infinity: (0, 1, 0)")
    if z and not any(affine):
        raise InvalidInput(f"{field}: the point is not on the curve; infinity is (0, 1, 0)")
    return Parsed(field, degree, affine)


def _required(value: object, field: str, letters: str, shape: str) -> list[tuple[str, Any]]:
    if parts := _split(value, letters):
        return [(field + name, part) for name, part in parts]
    length = f" of length {len(value)}" if isinstance(value, list | tuple) else ""
    raise InvalidInput(f"{field}: expected {shape}, found {excerpt(value)}{length}")


def curve_of(points: Sequence[Parsed]) -> str:
    """By their size. One number that is too large is only a fault."""
    wide = 0
    for _, _, value in points:
        if isinstance(value, list):
            wide += sum(x >> 256 > 0 for x in value)
        else:
            wide += len(value) % 48 == 0 if isinstance(value, bytes) else value.curve.name == _WIDE
    return _WIDE if wide > 1 else "alt_bn128"


def decoder(curve: Curve, first: Parsed, swaps: Sequence[bool]) -> Callable[[Parsed], Any]:
    """For points that are written like `first`. A true swap puts imaginary parts first."""
    styles = [(swap, "dodeca") for swap in swaps]
    if isinstance(first.value, bytes):
        styles = [(swaps[0], "gnark"), (swaps[0], "arkworks")]
    for swap, format in styles[1:]:
        with suppress(InvalidInput):
            _decoded(curve, first, swap, format)
            styles[0] = swap, format
    return lambda point: _decoded(curve, point, *styles[0])


def _decoded(curve: Curve, point: Parsed, swap: bool, format: str) -> Point:
    field, degree, value = point
    decode, size = curve.decode_g1 if degree == 1 else curve.decode_g2, FIELD_BYTES[curve.name]
    if isinstance(value, Point):
        if value.curve.name != curve.name:
            raise InvalidInput(f"{field}: the point is on another curve, {value.curve.name}")
        return value
    if isinstance(value, bytes):
        is_whole = len(value) == 2 * degree * size  # Then arkworks may write no flags, as mcl.
        for name in (format, "mcl") if is_whole and format == "arkworks" else (format,):
            with suppress(InvalidInput):
                return decode(value, name)
        raise InvalidInput(f"{field}: the hex is no point of G{degree} on {curve.name}")
    words = [min(x, 256**size - 1).to_bytes(size) for x in value]
    both = [words, words if degree == 1 else [words[k] for k in (1, 0, 3, 2)]]
    try:
        return decode(b"".join(both[not swap]))
    except InvalidInput as error:
        fault = f"{field}: {error}"
    with suppress(InvalidInput):  # Points are often pasted from one format into another.
        decode(b"".join(both[swap]))
        fault += "; its real and imaginary parts are swapped"
    raise InvalidInput(fault)


def refuse_curve(found: str, expected: str) -> NoReturn:
    name = f"{found} (BLS12-381)" if found == _WIDE else found
    raise InvalidInput(f"it is on another curve, {name}, where {expected} is expected")
