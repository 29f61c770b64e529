"""Cuts long lists into pieces for the C library, so that Ctrl-C is heard and memory stays flat.

An item's time differs a thousandfold between curves, backends and machines. So a piece's size comes
from the most that an item can cost, by a yardstick that is timed once, and never from the data.
"""

from __future__ import annotations

import operator
import os
from collections.abc import Callable
from functools import cache
from time import thread_time
from typing import NamedTuple, SupportsIndex

from dodeca import _core

SECONDS = 0.5
"""The most that a piece should take."""

ROW = 8
"""For each thread, a piece fills whole rows of so many lanes."""

Yardstick = Callable[["_core.Handle"], object]


def _pairing(curve: _core.Handle) -> object:
    return _core.pair(curve, _core.g1.generator(curve), _core.g2.generator(curve))


def _multiple(curve: _core.Handle) -> object:
    return _core.g1.repeat(curve, _core.g1.generator(curve), _core.order(curve))


class Work(NamedTuple):
    """An item takes at most `cost` times the yardstick, and a piece has at most `most` items."""

    cost: float
    yardstick: Yardstick
    most: int


ANY = Work(2, _pairing, 256)
SUM = Work(1 / 8, _multiple, 4096)
DECODING = Work(3, _multiple, 4096)
BUCKETS = {_core.g1: Work(1 / 6, _multiple, 1 << 16), _core.g2: Work(1 / 2, _multiple, 1 << 16)}
TABLE = {_core.g1: Work(1 / 2, _multiple, 1 << 16), _core.g2: Work(3 / 2, _multiple, 1 << 16)}


@cache
def _seconds(curve: _core.Handle, yardstick: Yardstick) -> float:
    def once() -> float:
        start = thread_time()
        yardstick(curve)
        return thread_time() - start

    return max(min(once(), once()), 1e-6)


def is_long(curve: _core.Handle, count: int, work: Work = ANY) -> bool:
    """Whether so many items may take longer than a piece should."""
    return count > ROW and count * work.cost * _seconds(curve, work.yardstick) > SECONDS


def piece_size(curve: _core.Handle, work: Work = ANY) -> int:
    """The number of items in a piece, for one thread."""
    fitting = SECONDS / work.cost / _seconds(curve, work.yardstick)
    return ROW * max(1, int(min(fitting, work.most)) // ROW)


def pieces(curve: _core.Handle, count: int, work: Work = ANY, threads: int = 1) -> list[slice]:
    """Slices that cover `count` items."""
    size = threads * (piece_size(curve, work) if count > ROW else ROW)
    return [slice(start, start + size) for start in range(0, count, size)]


def threads_for(wanted: SupportsIndex) -> int:
    """So many, but no more than there are CPUs."""
    threads = operator.index(wanted)
    if threads < 1:
        raise ValueError(f"the number of threads must be at least 1, not {threads}")
    return min(threads, os.cpu_count() or 1) if threads > 1 else 1
