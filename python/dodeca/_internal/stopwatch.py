"""The timing harness of every benchmark in Python."""

import math
import time
import timeit
from collections.abc import Callable, Iterable


class Stopwatch:
    """Takes samples of an operation's time, with the garbage collector off.

    A quick operation is repeated until a sample lasts about `shortest` seconds. `items` is the
    number of things, such as the pairings of a batch, that share the time of one call.

    Only this thread's time on the CPU counts. Work in other threads or processes needs `wall`.
    """

    def __init__(
        self,
        operation: Callable[[], object],
        items: int = 1,
        shortest: float = 0,
        wall: bool = False,
    ) -> None:
        self._timer = timeit.Timer(operation, timer=time.perf_counter if wall else time.thread_time)
        self._items = items
        self._shortest = shortest
        self._calls = 1
        self.samples: list[float] = []
        """Seconds for each item."""
        self.counted = self.passed = 0.0
        """The seconds of all samples, and the same by the wall clock."""

    def sample(self) -> float:
        """Adds a sample, and returns the seconds that it lasted."""
        while (seconds := self._time()) < self._shortest / 2:
            self._calls = math.ceil(self._calls * self._shortest / max(seconds, 1e-7))
        self.samples.append(seconds / (self._calls * self._items))
        return seconds

    def _time(self) -> float:
        start = time.perf_counter()
        seconds = self._timer.timeit(self._calls)
        self.passed += time.perf_counter() - start
        self.counted += seconds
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


def off_cpu(watches: Iterable[Stopwatch]) -> float:
    """The share of their time in which other work had the CPU."""
    counted, passed = map(sum, zip(*((w.counted, w.passed) for w in watches), strict=True))
    return max(0.0, 1 - counted / passed) if passed else 0.0
