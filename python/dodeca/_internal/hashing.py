"""Hashing, a piece of the message at a time, so that Ctrl-C is heard."""

from __future__ import annotations

from dodeca import _core

from . import snapshots
from .snapshots import PIECE_BYTES, BytesLike

HASHES = ("sha256", "keccak256")
"""In the order of dodeca_hash."""


def hash_to(
    group: _core.Points, curve: _core.Handle, msg: BytesLike, dst: BytesLike, hash: str
) -> bytes:
    content, tag = snapshots.of_buffer(msg), snapshots.of_buffer(dst)
    message = _with(_core.new_message(number_of(hash)), content)
    if len(tag) > PIECE_BYTES:  # RFC 9380, §5.3.3, which the C library would do in one go.
        tag = digest(hash, b"H2C-OVERSIZE-DST-", tag)
    return group.hash(curve, message, tag)


def digest(hash: str, *parts: bytes) -> bytes:
    return _core.finish_digest(_with(_core.new_digest(number_of(hash)), *parts))


def number_of(hash: str) -> int:
    if hash not in HASHES:
        raise ValueError(f"there is no hash {hash!r}; the hashes are {', '.join(HASHES)}")
    return HASHES.index(hash)


def _with(message: bytes, *parts: bytes) -> bytes:
    for part in parts:
        for k in range(0, len(part), PIECE_BYTES):
            message = _core.append(message, part[k : k + PIECE_BYTES])
    return message
