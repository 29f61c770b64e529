"""Immutable copies of a call's arguments, which other threads may change while it runs."""

from collections.abc import Iterable, Sized
from typing import TypeVar

from dodeca import _core

BytesLike = bytes | bytearray | memoryview
A = TypeVar("A")
B = TypeVar("B")

PIECE_BYTES = 1 << 20
"""So much is copied or hashed before the next look for Ctrl-C."""


def of_buffer(data: BytesLike) -> bytes:
    if type(data) is bytes:
        return data
    view = memoryview(data)
    if view.nbytes <= PIECE_BYTES or not view.ndim:
        return view.tobytes()
    rows = view.cast("B") if view.c_contiguous else view
    step = max(1, len(rows) * PIECE_BYTES // rows.nbytes)
    return _core.join(tuple(rows[k : k + step] for k in range(0, len(rows), step)))


def of_both(a: Iterable[A], b: Iterable[B]) -> tuple[tuple[A, ...], tuple[B, ...]]:
    """Containers are copied at once, before any iterator runs: that can take any time."""
    if isinstance(a, Sized) and isinstance(b, Sized):
        return (*map(tuple, (a, b)),)  # type: ignore[return-value]  # No thread comes between.
    if isinstance(b, Sized):
        b = tuple(b)
    return of_items(a), of_items(b)


def of_items(items: Iterable[A]) -> tuple[A, ...]:
    """The generator hears Ctrl-C, where an endless iterator that is written in C would not."""
    return tuple(items if isinstance(items, Sized) else (item for item in items))
