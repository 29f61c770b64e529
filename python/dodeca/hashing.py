"""Hashing to a group, a piece of the message at a time, so that Ctrl-C is heard."""

from __future__ import annotations

from collections.abc import Iterator

from . import _core, snapshots
from .snapshots import PIECE_BYTES, BytesLike


def hash_to(group: _core.Points, curve: _core.Handle, msg: BytesLike, dst: BytesLike) -> bytes:
    content, tag = snapshots.of_buffer(msg), snapshots.of_buffer(dst)
    message = _core.new_message()
    for piece in _pieces(content):
        message = _core.append(message, piece)
    return group.hash(curve, message, _shortened(tag) if len(tag) > PIECE_BYTES else tag)


def _pieces(data: bytes) -> Iterator[bytes]:
    return (data[k : k + PIECE_BYTES] for k in range(0, len(data), PIECE_BYTES))


def _shortened(tag: bytes) -> bytes:
    """What RFC 9380, §5.3.3, puts in place of a long tag. The C library does it in one go."""
    import hashlib  # It is slow to import, and seldom needed.

    digest = hashlib.sha256(b"H2C-OVERSIZE-DST-")
    for piece in _pieces(tag):
        digest.update(piece)
    return digest.digest()
