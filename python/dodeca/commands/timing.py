"""Times the Python interface, call overhead and all."""

import statistics
from collections.abc import Callable, Iterable, Sequence
from typing import TypedDict

from dodeca import Curve
from dodeca._internal.stopwatch import Stopwatch

from .noise import Time

MANY = 16
"""Pairs in a batch and in a product."""

PAIRING, BATCH = "pairing", f"batch of {MANY}, each"
_SAMPLE_SECONDS = 0.001


class Result(TypedDict):
    curve: str
    backend: str
    operation: str
    nanoseconds: dict[str, float]


class Job(Stopwatch):
    def __init__(
        self, curve: Curve, operation: str, run: Callable[[], object], items: int = 1
    ) -> None:
        super().__init__(run, items, _SAMPLE_SECONDS)
        self.curve = curve
        self.operation = operation
        self._run = run
        run()  # The first call warms the caches.

    def afresh(self) -> "Job":
        """The same job, without samples."""
        return Job(self.curve, self.operation, self._run, self._items)

    def time(self) -> Time:
        return Time(1e9 * self.least, 1e9 * statistics.median(self.samples))

    def result(self) -> Result:
        least, median = self.time()
        return {
            "curve": self.curve.name,
            "backend": self.curve.backend,
            "operation": self.operation,
            "nanoseconds": {"median": round(median, 1), "min": round(least, 1)},
        }


def _jobs(c: Curve) -> list[Job]:
    scalar = c.order * 5 // 7
    p, q = c.g1 * scalar, c.g2 * 3
    value, prepared, encoded = c.pair(p, q), q.prepare(), bytes(q)
    ps, qs = [p] * MANY, [q] * MANY

    reference = Curve(c.name, "mont-portable").pair(c.g1, c.g2) ** (3 * scalar)
    values = {value, c.pair(p, prepared), *c.pair_batch(ps, qs)}
    if values != {reference} or c.pair_product(ps, qs) != reference**MANY:
        raise RuntimeError(f"{c.backend} and mont-portable disagree on {c.name}")

    return [
        Job(c, PAIRING, lambda: c.pair(p, q)),
        Job(c, "pairing, prepared", lambda: c.pair(p, prepared)),
        Job(c, BATCH, lambda: c.pair_batch(ps, qs), MANY),
        Job(c, f"product of {MANY}, each", lambda: c.pair_product(ps, qs), MANY),
        Job(c, "GT power", lambda: value**scalar),
        Job(c, "G1 multiple", lambda: p * scalar),
        Job(c, "G2 multiple", lambda: q * scalar),
        Job(c, "G2 decoding", lambda: c.decode_g2(encoded)),
        Job(c, "hash to G1", lambda: c.hash_to_g1(b"message", b"tag")),
        Job(c, "hash to G2", lambda: c.hash_to_g2(b"message", b"tag")),
    ]


def measure(
    curves: Sequence[Curve], rounds: int, track: Callable[[list[Job]], Iterable[Job]]
) -> list[Job]:
    """Each round visits every operation, so that drift touches all alike."""
    jobs = [job for curve in curves for job in _jobs(curve)]
    for job in track(jobs * rounds):
        job.sample()
    return jobs
