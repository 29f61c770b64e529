"""Whether a named backend would serve this machine better than the library's own choice."""

from collections.abc import Sequence
from typing import TypedDict

from .noise import Time
from .timing import Job

_WORTH_SAYING = 1.05
_TURNS, _SAMPLES_IN_A_TURN = 5, 4


class Win(TypedDict):
    curve: str
    backend: str
    operation: str
    ratio: float
    """Its least time over the default's."""


def wins(named: Sequence[Job], default: Sequence[Job]) -> list[Win]:
    """For each curve and operation, the fastest backend, if it clearly beats the default."""
    found: list[Win] = []
    for usual in default:
        curve, operation = usual.curve.name, usual.operation
        rivals = [job for job in named if (job.curve.name, job.operation) == (curve, operation)]
        best = min(rivals, key=lambda job: job.least)
        if best.least * _WORTH_SAYING >= usual.least:
            continue
        time, to_beat = _rematch(best, usual)
        if time.is_clearly_below(to_beat) and time.least * _WORTH_SAYING < to_beat.least:
            ratio = round(time.least / to_beat.least, 3)
            found.append(
                Win(curve=curve, backend=best.curve.backend, operation=operation, ratio=ratio)
            )
    return found


def _rematch(*jobs: Job) -> list[Time]:
    """Times them against each other alone. In a round of all operations, each inherits the clock
    rate that its neighbour left, and so the same code can seem a fifth faster than itself."""
    fresh = [job.afresh() for job in jobs]
    for job in fresh * _TURNS:
        job.sample_for(0, fewest=_SAMPLES_IN_A_TURN)
    return [job.time() for job in fresh]


def advice(found: Sequence[Win]) -> list[str]:
    if not found:
        return ["No backend that was timed beats the default on this machine."]
    lines = [
        f"{w['backend']} beats the default on {w['curve']}: "
        f"{w['operation']} takes {w['ratio']:.2f} of the time."
        for w in found
    ]
    return [*lines, f'To choose one: Curve("{found[0]["curve"]}", "{found[0]["backend"]}").']
