"""When two timings differ by more than chance."""

from typing import NamedTuple

FLOOR = 0.02
"""Two runs of one program differ by this much, however steady each is."""
FEWEST_ROUNDS = 3
"""Fewer say nothing of the noise."""


class Time(NamedTuple):
    """Nanoseconds, over the rounds of one run."""

    least: float
    median: float

    def is_clearly_below(self, other: "Time") -> bool:
        """Whether half of these rounds beat the other's best, and the best by more than `FLOOR`."""
        return self.median < other.least and self.least * (1 + FLOOR) < other.least
