import gc
import signal

import pytest
from hypothesis import HealthCheck, settings

import dodeca
from support import ENTRIES

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=12,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", params=ENTRIES, ids="-".join)
def curve(request):
    """Each curve, on each backend that runs here."""
    return dodeca.Curve(*request.param)


@pytest.fixture
def no_collector_hooks():
    """Hypothesis hooks the garbage collector, and Python drops a Ctrl-C that lands in a hook."""
    hooks, gc.callbacks[:] = gc.callbacks[:], []
    yield
    gc.callbacks[:] = hooks


@pytest.fixture
def ctrl_c_after(no_collector_hooks):
    """Interrupts after so many seconds of the CPU's time, so that load changes nothing.

    It does so again every five, so that a call which misses the first fails and does not hang.
    """
    before = signal.signal(signal.SIGPROF, signal.default_int_handler)
    yield lambda seconds: signal.setitimer(signal.ITIMER_PROF, seconds, 5)
    signal.setitimer(signal.ITIMER_PROF, 0)
    signal.signal(signal.SIGPROF, before)
