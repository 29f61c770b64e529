"""The timing harness, on a clock that the operation itself moves."""

import time
from functools import partial

import pytest

from dodeca._internal.stopwatch import Stopwatch


@pytest.fixture
def taking(monkeypatch):
    """Makes an operation that takes so many seconds."""
    steps = []
    monkeypatch.setattr(time, "thread_time", lambda: sum(steps))
    return lambda seconds: partial(steps.append, seconds)


def test_a_quick_operation_is_repeated_and_its_time_shared(taking):
    watch = Stopwatch(taking(1), items=4, shortest=10)
    assert [watch.sample(), watch.sample()] == [10, 10]
    assert (watch.samples, watch.least) == ([0.25, 0.25], 0.25)


@pytest.mark.parametrize(("seconds", "count"), [(1, 8), (7, 3), (50, 2)])
def test_sampling_for_a_time(taking, seconds, count):
    watch = Stopwatch(taking(seconds))
    watch.sample_for(20, fewest=2, most=8)
    assert watch.samples == [seconds] * count
