"""When two timings differ by more than chance."""

from typing import NamedTuple

FLOOR = 0.02
"""Two runs of one program differ by this much, however steady each is."""
FEWEST_ROUNDS = 3
"""Fewer say nothing of the noise."""
DISTURBED = 0.05
"""Above this share of time off the CPU, other work also spoils the caches and the clock rate."""


def disturbance(off_cpu: float) -> list[str]:
    """A line that says so, or none."""
    line = f"This run was disturbed: other work had the CPU for {off_cpu:.0%} of the time."
    return [f"{line} That time is left out, but use a quiet machine."] * (off_cpu > DISTURBED)


class Time(NamedTuple):
    """Nanoseconds, over the rounds of one run."""

    least: float
    median: float

    def is_clearly_below(self, other: "Time") -> bool:
        """Whether half of these rounds beat the other's best, and the best by more than `FLOOR`."""
        return self.median < other.least and self.least * (1 + FLOOR) < other.least
