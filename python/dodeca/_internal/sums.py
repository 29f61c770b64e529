"""Sums and multiples of points, a piece of the lists at a time, so that Ctrl-C is heard."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from functools import partial
from typing import SupportsIndex

from dodeca import _core

from .members import Items, structs_of
from .pieces import pieces

_long_pieces = partial(pieces, first=64, most=1 << 16, seconds=0.45)
"""For work whose items cost the less, the more there are of them."""


def reduced(scalars: Sequence[SupportsIndex], order: int) -> list[int]:
    numbers = []
    try:
        for k in scalars:
            number = operator.index(k)
            numbers.append(number if 0 <= number < order else number % order)
    except TypeError as error:
        raise TypeError(f"scalars[{len(numbers)}]: {error}") from None
    return numbers


def _joined(points: Items) -> bytes:
    return b"".join(structs_of(points))


def _packed(numbers: list[int], bits: int) -> bytes:
    length = (bits + 7) // 8
    return b"".join([k.to_bytes(length) for k in numbers])


def of_points(group: _core.Points, curve: _core.Handle, points: Items) -> Iterator[bytes]:
    """The sum of each piece. So are the next two."""
    for piece in pieces(len(points), (curve, group.struct_size, "sum"), first=256, most=4096):
        yield group.sum(curve, _joined(points[piece]))


def of_multiples(
    group: _core.Points, curve: _core.Handle, points: Items, numbers: list[int], bits: int
) -> Iterator[bytes]:
    for piece in pieces(len(points), (curve, group.struct_size, "multi_mul", bits)):
        yield group.multi_mul(curve, _joined(points[piece]), _packed(numbers[piece], bits))


def of_multiples_vartime(
    group: _core.Points, curve: _core.Handle, points: Items, numbers: list[int], threads: int
) -> Iterator[bytes]:
    # The pace depends on the scalars' length, so each length has its own size of piece.
    bits = -(-max(numbers, default=0).bit_length() // 32) * 32
    for piece in _long_pieces(len(points), (curve, group.struct_size, "vartime", bits), threads):
        data = _packed(numbers[piece], bits)
        yield group.multi_mul_vartime(curve, _joined(points[piece]), data, threads)


def multiples(
    group: _core.Points, curve: _core.Handle, point: bytes, numbers: list[int], bits: int
) -> Iterator[bytes]:
    """Arrays of them."""
    for piece in _long_pieces(len(numbers), (curve, group.struct_size, "multiples")):
        scalars = numbers[piece]
        yield group.multiples(curve, point, _packed(scalars, bits), len(scalars))
