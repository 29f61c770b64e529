"""Many pairings, a piece of the lists at a time, so that Ctrl-C is heard."""

from __future__ import annotations

from collections.abc import Iterator

from dodeca import _core
from dodeca.errors import InvalidInput

from .members import Items, structs_of
from .pieces import FIRST, pieces


def each(curve: _core.Handle, ps: Items, qs: Items, threads: int) -> Iterator[bytes]:
    """Arrays of their values."""
    for piece in pieces(len(ps), (curve, "batch"), threads):
        yield _core.pair_batch(curve, structs_of(ps[piece]), structs_of(qs[piece]), threads)


def _pair_size(curve: _core.Handle, encoded: bytes) -> int:
    size = 3 * _core.g1.size(curve)
    if len(encoded) % size:
        raise InvalidInput(f"the length of the pairs, {len(encoded)}, is no multiple of {size}")
    return size


def product(curve: _core.Handle, encoded: bytes, ps: Items, qs: Items) -> bytes:
    """The encoded pairs come first, as if they and the others made one list."""
    size = _pair_size(curve, encoded)
    count = len(encoded) // size
    total = None
    for piece in pieces(count + len(ps), (curve, "product")):
        data = encoded[piece.start * size : piece.stop * size]
        rest = slice(max(0, piece.start - count), max(0, piece.stop - count))
        factor = _core.pair_product(curve, data, structs_of(ps[rest]), structs_of(qs[rest]))
        total = _core.gt.combine(curve, total, factor) if total else factor
    return total or _core.gt.identity(curve)


def product_is_one(curve: _core.Handle, encoded: bytes, ps: Items, qs: Items) -> bool:
    if len(encoded) // _pair_size(curve, encoded) + len(ps) <= FIRST:
        return any(_core.pairing_check(curve, encoded, structs_of(ps), structs_of(qs)))
    return _core.gt.equal(curve, product(curve, encoded, ps, qs), _core.gt.identity(curve))
