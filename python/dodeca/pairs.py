"""Lists of pairs on their way to the C library."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from .groups import G1, G2, PreparedG2

if TYPE_CHECKING:
    from . import _core
    from .curve import Curve


def require_members(
    curve: Curve, name: str, items: Iterable[object], kinds: tuple[type[G1 | G2 | PreparedG2], ...]
) -> None:
    for index, item in enumerate(items):
        if not isinstance(item, kinds):
            found = type(item).__name__
            raise TypeError(f"{name}[{index}] must be a {kinds[0].__name__}, not {found}")
        if item._curve._name != curve._name:
            raise ValueError(
                f"{name}[{index}]: the objects belong to different curves: "
                f"{curve._name} and {item._curve._name}"
            )


def pieces(
    curve: Curve, ps: Iterable[G1], qs: Iterable[G2 | PreparedG2], threads: int = 1
) -> Iterator[tuple[list[_core._Object], list[_core._Second]]]:
    """Checks every item, then yields the pairs in pieces.

    A piece takes a fraction of a second, so Ctrl-C is heard, and memory stays flat.
    """
    firsts = ps if isinstance(ps, list | tuple) else list(ps)
    seconds = qs if isinstance(qs, list | tuple) else list(qs)
    if len(firsts) != len(seconds):
        raise ValueError(f"the lists differ in length: {len(firsts)} in G1, {len(seconds)} in G2")
    require_members(curve, "ps", firsts, (G1,))
    require_members(curve, "qs", seconds, (G2, PreparedG2))
    size = threads * (256 if curve.order.bit_length() < 300 else 48)
    for start in range(0, len(firsts), size):
        piece = slice(start, start + size)
        yield [p._value for p in firsts[piece]], [q._value for q in seconds[piece]]
