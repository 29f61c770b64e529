"""Between bytes, ours or another library's, and members of the groups or scalars."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from itertools import islice
from typing import SupportsIndex, cast

from dodeca import _core
from dodeca.errors import InvalidInput

FORMATS = ("dodeca", "gnark", "arkworks", "solana", "mcl", "zcash")
"""In the order of dodeca_format."""


def _number_of(format: str) -> int:
    if format not in FORMATS:
        raise ValueError(f"there is no format {format!r}; the formats are {', '.join(FORMATS)}")
    return FORMATS.index(format)


def sizes_of(group: _core.Group, curve: _core.Handle, format: str) -> list[int]:
    """The length of an encoding, and for points that of a compressed one."""
    size = group.size(curve)
    return [size] if group is _core.gt else [size, size // 2 + (format == "dodeca")]


def encode(
    group: _core.Points, curve: _core.Handle, point: bytes, format: str, compressed: bool
) -> bytes:
    size = sizes_of(group, curve, format)[bool(compressed)]
    return group.encode_as(curve, point, _number_of(format), bool(compressed), size)


def decode(group: _core.Group, curve: _core.Handle, data: bytes, format: str) -> bytes:
    try:
        if format == "dodeca":
            return group.decode(curve, data)
        return cast("_core.Points", group).decode_as(curve, data, _number_of(format))
    except InvalidInput as error:
        sizes = sizes_of(group, curve, format)
        choices = " or ".join(map(str, sizes))
        lengths = "" if len(data) in sizes else f" ({len(data)} bytes, not {choices})"
        raise InvalidInput(f"{error}{lengths}") from None


def numbers_in(curve: _core.Handle, data: bytes) -> list[int]:
    size = _core.g1.size(curve) // 2
    return [int.from_bytes(data[k : k + size]) for k in range(0, len(data), size)]


def bytes_of(curve: _core.Handle, numbers: Iterable[SupportsIndex]) -> bytes:
    """A number that is too long becomes the largest that fits, which decoding refuses as well."""
    size = _core.g1.size(curve) // 2
    integers = [operator.index(number) for number in numbers]
    if min(integers) < 0:
        raise InvalidInput("a coordinate is negative: take it modulo the curve's field_modulus")
    return b"".join(min(number, 256**size - 1).to_bytes(size) for number in integers)


def parts_of(name: str, element: Iterable[SupportsIndex]) -> tuple[SupportsIndex, SupportsIndex]:
    """The real and imaginary parts of an element of Fp2."""
    parts = tuple(islice(element, 3)) if isinstance(element, Iterable) else ()
    if len(parts) != 2:
        raise TypeError(f"{name} lies in Fp2, and must be two integers: (real, imaginary)")
    return parts[0], parts[1]


def reduced(scalars: Iterable[SupportsIndex], order: int) -> list[int]:
    numbers = []
    try:
        for k in scalars:
            number = operator.index(k)
            numbers.append(number if 0 <= number < order else number % order)
    except TypeError as error:
        raise TypeError(f"scalars[{len(numbers)}]: {error}") from None
    return numbers


def packed(scalars: Iterable[int], bits: int) -> bytes:
    length = (bits + 7) // 8
    return b"".join([k.to_bytes(length) for k in scalars])
