"""The timing harness of every benchmark in Python."""

import math
import timeit
from collections.abc import Callable


class Stopwatch:
    """Takes samples of an operation's time, with the garbage collector off.

    A quick operation is repeated until a sample lasts about `shortest` seconds. `items` is the
    number of things, such as the pairings of a batch, that share the time of one call.
    """

    def __init__(
        self, operation: Callable[[], object], items: int = 1, shortest: float = 0
    ) -> None:
        self._timer = timeit.Timer(operation)
        self._items = items
        self._shortest = shortest
        self._calls = 1
        self.samples: list[float] = []
        """Seconds for each item."""

    def sample(self) -> float:
        """Adds a sample, and returns the seconds that it lasted."""
        while (seconds := self._timer.timeit(self._calls)) < self._shortest / 2:
            self._calls = math.ceil(self._calls * self._shortest / max(seconds, 1e-7))
        self.samples.append(seconds / (self._calls * self._items))
        return seconds

    def sample_for(self, seconds: float, fewest: int = 1, most: float = math.inf) -> None:
        """Adds samples until they have lasted so long, within these limits on their number."""
        count = 0
        while count < fewest or (count < most and seconds > 0):
            seconds -= self.sample()
            count += 1

    @property
    def least(self) -> float:
        return min(self.samples, default=math.inf)
