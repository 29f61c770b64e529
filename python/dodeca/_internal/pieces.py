"""Cuts long lists into pieces for the C library, so that Ctrl-C is heard and memory stays flat."""

import operator
import os
from collections.abc import Hashable, Iterator
from time import monotonic
from typing import SupportsIndex

SECONDS = 0.2
"""The most that a piece should take."""

FEWEST, FIRST, MOST = 2, 8, 256
"""Items in a piece, for each thread. Sizes are powers of two, which fill whole rows of lanes."""

_sizes: dict[Hashable, int] = {}


def pieces(
    count: int,
    work: Hashable,
    threads: int = 1,
    first: int = FIRST,
    most: int = MOST,
    seconds: float = SECONDS,
) -> Iterator[slice]:
    """Slices that cover `count` items. The caller works on each before it asks for the next.

    The time of an item differs a thousandfold between curves, backends and machines. So each piece
    is timed, and sets the size of the next one of the same `work`, in this call or a later one.
    """
    start = 0
    while start < count:
        stop = min(count, start + threads * _sizes.get((work, threads), first))
        began = monotonic()
        yield slice(start, stop)
        if (each := (stop - start) // threads) >= FEWEST:
            fitting = int(min(most, each * seconds / max(monotonic() - began, 1e-9)))
            _sizes[work, threads] = max(FEWEST, 1 << fitting.bit_length() >> 1)
        start = stop


def threads_for(wanted: SupportsIndex) -> int:
    """So many, but no more than there are CPUs."""
    threads = operator.index(wanted)
    if threads < 1:
        raise ValueError(f"the number of threads must be at least 1, not {threads}")
    return min(threads, os.cpu_count() or 1) if threads > 1 else 1
