"""Says what a refused point may have been meant as. It runs only after the refusal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

from dodeca import _core

from . import formats
from .names import curves, open_curve

_SWAPS = {"x and of y": (1, 0, 3, 2), "x": (1, 0, 2, 3), "y": (0, 1, 3, 2)}


@cache
def _curves() -> dict[str, _core.Handle]:
    return {name: open_curve(name, None) for name in curves()}


def _is_point(group: _core.Points, curve: _core.Handle, data: bytes, format: str) -> bool:
    try:
        formats.decode(group, curve, data, format)
    except ValueError:
        return False
    return True


def _of_bytes(group: _core.Points, name: str, data: bytes, format: str) -> Iterator[str]:
    curve = _curves()[name]
    if fitting := [
        repr(other) for other in formats.FORMATS if _is_point(group, curve, data, other)
    ]:
        yield f"with format={' or '.join(fitting)}"
    yield from _with_swaps(group, curve, data, format)
    for other, handle in _curves().items():
        # Half of all numbers are the x of a point of G1, so a compressed one says nothing.
        is_telling = group is _core.g2 or len(data) == group.size(handle)
        if is_telling and any(data) and _is_point(group, handle, data, format):
            yield f"on {other}"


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
