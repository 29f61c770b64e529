"""The subjects of worker.py in G1 and G2, which are the same on both of Ethereum's curves.

Each call gets a new input, so that no branch predictor has learnt it for variable-time code.
"""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle

import dodeca

Subject = tuple[str, Callable[[], object], int]
"""An operation's name, the call, and how many items share its time."""

INPUTS = 1024


class Scalars:
    def __init__(self, c: dodeca.Curve) -> None:
        self._rng = random.Random(0)
        self._pool = [self._rng.randrange(c.order) for _ in range(1 << 17)]

    def fresh(self, count: int) -> list[int]:
        start = self._rng.randrange(len(self._pool) - count)
        return self._pool[start : start + count]


def single_points(c: dodeca.Curve) -> Iterator[Subject]:
    """gnark's format is Zcash's on bls12_381."""
    scalars = Scalars(c).fresh(INPUTS)
    ps, qs = c.g1.multiples(scalars), c.g2.multiples(scalars)
    p, q = ps[0], qs[0]
    scalar = cycle(scalars).__next__
    message = cycle([k.to_bytes(32) for k in scalars]).__next__
    g1_bytes = cycle([point.to_bytes(True, "gnark") for point in ps]).__next__
    g2_bytes = cycle([point.to_bytes(True, "gnark") for point in qs]).__next__
    yield "G1 multiplication", lambda: p * scalar(), 1
    yield "G2 multiplication", lambda: q * scalar(), 1
    yield "G1 decompression", lambda: c.decode_g1(g1_bytes(), "gnark"), 1
    yield "G2 decompression", lambda: c.decode_g2(g2_bytes(), "gnark"), 1
    yield "G2 decoding", partial(c.decode_g2, bytes(q)), 1
    yield "hash to G1", lambda: c.hash_to_g1(message(), b"tag"), 1
    yield "hash to G2", lambda: c.hash_to_g2(message(), b"tag"), 1


def sums(c: dodeca.Curve) -> Iterator[Subject]:
    fresh = Scalars(c).fresh
    ps, qs = c.g1.multiples(fresh(65_536)), c.g2.multiples(fresh(1000))
    few = ps[:128]
    yield "G1 MSM, each of 128", lambda: c.multi_mul_vartime(few, fresh(128)), 128
    yield "G1 MSM, each of 65,536", lambda: c.multi_mul_vartime(ps, fresh(65_536)), 65_536
    yield "G2 MSM, each of 1,000", lambda: c.multi_mul_vartime(qs, fresh(1000)), 1000
    yield "G1 sum, each of 10,000", partial(c.sum, ps[:10_000]), 10_000
    yield "G1 multiples, each of 10,000", partial(c.g1.multiples, fresh(10_000)), 10_000
