"""Immutable copies of a call's arguments, which other threads may change while it runs."""

from collections.abc import Iterable, Mapping, Sized
from typing import Any, TypeVar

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


def of_document(value: Any, depth: int = 7) -> Any:
    """A copy in lists, dicts and bytes, to this depth. So it may even contain itself."""
    if not depth:
        return value
    if isinstance(value, (list, tuple)):
        return [x if type(x) is str else of_document(x, depth - 1) for x in tuple(value)]
    if isinstance(value, (dict, Mapping)):
        members = dict(value).items()
        return {name: x if type(x) is str else of_document(x, depth - 1) for name, x in members}
    if isinstance(value, bytearray | memoryview):
        return of_buffer(value)
    return value.tolist() if hasattr(value, "tolist") else value  # numpy's arrays, and Python's
