"""Says what a refused point may have been meant as. It runs only after the refusal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

from dodeca import _core

from . import formats
from .names import curves, open_curve

_SWAPS = {"x and of y": (1, 0, 3, 2), "x": (1, 0, 2, 3), "y": (0, 1, 3, 2)}

_ZCASH_CURVE = "bls12_381"
"""Its points usually come in Zcash's format, for which most of the others are further names."""


@cache
def _curves() -> dict[str, _core.Handle]:
    return {name: open_curve(name, None) for name in curves()}


def _is_point(group: _core.Points, curve: _core.Handle, data: bytes, format: str) -> bool:
    try:
        formats.decode(group, curve, data, format)
    except ValueError:
        return False
    return True


def _formats_of(group: _core.Points, name: str, data: bytes) -> list[str]:
    distinct = ("dodeca", "zcash", "mcl") if name == _ZCASH_CURVE else formats.FORMATS
    return [format for format in distinct if _is_point(group, _curves()[name], data, format)]


def _is_telling(group: _core.Points, curve: _core.Handle, data: bytes) -> bool:
    """Whether these bytes would hardly be a point by chance. Half of all numbers are the x of a
    point of the curve, so a compressed one says nothing unless G1 is a tiny part of that."""
    has_large_cofactor = len(_core.field_modulus(curve)) - len(_core.order(curve)) >= 8
    return any(data) and (group is _core.g2 or has_large_cofactor or len(data) == group.size(curve))


def _of_bytes(group: _core.Points, name: str, data: bytes, format: str) -> Iterator[str]:
    curve = _curves()[name]
    if fitting := _formats_of(group, name, data):
        yield f"with format={' or '.join(map(repr, fitting))}"
    yield from _with_swaps(group, curve, data, format)
    for other, handle in _curves().items():
        if other == name or not _is_telling(group, handle, data):
            continue
        if _is_point(group, handle, data, format):
            yield f"on {other}"
        elif other == _ZCASH_CURVE and _is_point(group, handle, data, "zcash"):
            yield f"on {other} with format='zcash'"


def _of_numbers(group: _core.Points, name: str, numbers: Sequence[int]) -> Iterator[str]:
    for other, handle in _curves().items():
        data = formats.bytes_of(handle, numbers)
        if other == name:
            yield from _with_swaps(group, handle, data, "dodeca")
        elif _is_point(group, handle, data, "dodeca"):
            yield f"on {other}"


def _with_swaps(
    group: _core.Points, curve: _core.Handle, data: bytes, format: str
) -> Iterator[str]:
    if group is _core.g2 and len(data) == group.size(curve):
        size = len(data) // 4
        for coordinates, order in _SWAPS.items():
            swapped = b"".join(data[k * size : (k + 1) * size] for k in order)
            if _is_point(group, curve, swapped, format):
                yield f"with the real and imaginary parts of {coordinates} swapped"


def hint(group: _core.Points, curve: str, given: bytes | list[int], format: str) -> str:
    """The end of the error's message, for these bytes or for the numbers that they would hold."""
    if isinstance(given, bytes):
        ways = _of_bytes(group, curve, given, format)
    else:
        ways = _of_numbers(group, curve, given)
    return "".join(f"; it would be a point {way}" for way in ways)
