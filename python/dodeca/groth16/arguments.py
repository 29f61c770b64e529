"""Snapshots of nested arguments, which other threads may change while a call runs."""

from collections.abc import Mapping
from typing import Any

from dodeca._internal import snapshots
from dodeca._internal.files import within

from . import documents

_DEPTH = 7
"""No reader looks deeper, so a document may even contain itself."""


def snapshot(value: Any, depth: int = _DEPTH) -> Any:
    """A copy in lists, dicts and bytes. Each container is copied at once, then what it holds."""
    if not depth:
        return value
    if isinstance(value, (list, tuple)):
        return [x if type(x) is str else snapshot(x, depth - 1) for x in tuple(value)]
    if isinstance(value, (dict, Mapping)):
        members = dict(value).items()
        return {name: x if type(x) is str else snapshot(x, depth - 1) for name, x in members}
    if isinstance(value, bytearray | memoryview):
        return snapshots.of_buffer(value)
    return value.tolist() if hasattr(value, "tolist") else value  # numpy's arrays, and Python's


def content(value: object, kind: str) -> object:
    """What `documents` takes, from a snapshot. Bytes are those of a file."""
    if not isinstance(value, bytes):
        return value
    with within(kind):
        return documents.parse(value)
