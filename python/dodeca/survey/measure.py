"""Times the entries of the paper's Tables 3 to 7."""

import math
import platform
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

import flint

from dodeca._internal.stopwatch import Stopwatch
from dodeca.commands.machine import cpu_name
from dodeca.survey import catalogue
from dodeca.survey.exponentiation import FINAL_EXPONENTIATIONS, final_exponentiation
from dodeca.survey.groups import Curve
from dodeca.survey.miller import MillerVariant
from dodeca.survey.overhead import hollow
from dodeca.survey.pairings import Pairing, pairings_on

T = TypeVar("T")
Operation = Callable[[], object]

#: A quicker operation is repeated until one sample lasts about this many seconds.
_SHORTEST_SAMPLE = 0.01
#: A scalar that takes the generators, whose coordinates may be short, to ordinary points.
_SCALAR = 1009


class Track(Protocol):
    """Iterates over `items`, showing progress."""

    def __call__(self, items: Sequence[T], /, *, description: str) -> Iterable[T]: ...


class Cell(NamedTuple):
    """A place in a table. `method` is a field polynomial, a Miller loop, or empty."""

    table: int
    curve: str
    method: str
    operation: str


@dataclass
class Timing:
    """The least time seen, and the least that the same code took with trivial arithmetic."""

    ms: float = math.inf
    python_ms: float = math.inf


class Job:
    """One cell's operation, set up on a curve and on its stand-in."""

    def __init__(self, cell: Cell, curve: Curve, set_up: Callable[[Curve], Operation]) -> None:
        self.cell = cell
        self._real = Stopwatch(set_up(curve), shortest=_SHORTEST_SAMPLE)
        self._hollow = Stopwatch(set_up(hollow(curve)), shortest=_SHORTEST_SAMPLE)

    def sample(self) -> None:
        self._real.sample()
        self._hollow.sample()

    @property
    def timing(self) -> Timing:
        return Timing(1000 * self._real.least, 1000 * self._hollow.least)


def table5_variants(curve: Curve) -> list[MillerVariant]:
    """The paper's rows: elimination for even k, and Boxall et al.'s loop as well for odd k."""
    even = curve.k % 2 == 0
    return [
        MillerVariant(boxall, naf, eliminate_denominators=even)
        for boxall in ((False,) if even else (False, True))
        for naf in (False, True)
    ]


def _unreduced(name: str, variant: MillerVariant | None, curve: Curve) -> Operation:
    pairing = Pairing(curve, name, miller=variant)
    return partial(pairing.unreduced, curve.g1 * _SCALAR, curve.g2 * _SCALAR)


def _dense_element(curve: Curve) -> flint.fq_default:
    return curve.field.element(list(range(2, curve.k + 2))) ** (2**16 + 1)


def _final(method: str, curve: Curve) -> Operation:
    return partial(final_exponentiation(curve, method), _dense_element(curve))


def _field_operation(name: str, curve: Curve) -> Operation:
    a, u = _dense_element(curve), curve.field.base(3) ** (2**16 + 1)
    b, v = a * a, u * u
    operations: dict[str, Operation] = {
        "M1": lambda: u * v,
        "I1": lambda: u.inverse(),
        "M2": lambda: a * b,
        "I2": lambda: a.inverse(),
        "frobenius": lambda: curve.field.frobenius(a),
    }
    return operations[name]


def _prepared(curve: Curve) -> Curve:
    """`curve`, with everything that it computes on first use out of the way."""
    for power in range(1, curve.k):
        curve.field.matrix(power)
    return curve


def _jobs(curve: Curve, pairings: Sequence[str]) -> Iterator[Job]:
    """Tables 3 to 6 for one curve."""
    names = [name for name in pairings_on(curve) if name in pairings]
    if curve.name == "E18" and (ates := [n for n in names if n in ("ate", "optimal-ate")]):
        trinomial = Curve(replace(curve.parameters, modulus=catalogue.E18_TRINOMIAL))
        for over in (_prepared(trinomial), curve):
            for name in ates:
                cell = Cell(3, curve.name, str(over.parameters.modulus), name)
                yield Job(cell, over, partial(_unreduced, name, None))
    for name in ("M1", "I1", "M2", "I2", "frobenius"):
        yield Job(Cell(4, curve.name, "", name), curve, partial(_field_operation, name))
    for variant in table5_variants(curve):
        for name in names:
            cell = Cell(5, curve.name, str(variant), name)
            yield Job(cell, curve, partial(_unreduced, name, variant))
    for method in FINAL_EXPONENTIATIONS:
        yield Job(Cell(6, curve.name, "", method), curve, partial(_final, method))


@dataclass(frozen=True)
class Choice:
    """The quickest way to a reduced pairing on one curve. The Weil pairing has no `final`."""

    pairing: str
    miller: str
    final: str | None


def fastest(timings: dict[Cell, Timing], curve: str) -> Choice:
    """Pick from Tables 5 and 6 the least sum of a function evaluation and an exponentiation."""
    loops = [cell for cell in timings if cell[:2] == (5, curve)]
    final = min((cell for cell in timings if cell[:2] == (6, curve)), key=lambda c: timings[c].ms)
    loop = min(loops, key=lambda c: timings[c].ms + (c.operation != "weil") * timings[final].ms)
    return Choice(
        loop.operation, loop.method, final.operation if loop.operation != "weil" else None
    )


@dataclass(frozen=True)
class Results:
    machine: dict[str, str]
    rounds: int
    timings: dict[Cell, Timing]
    choices: dict[str, Choice]

    def summary(self, curve: str) -> dict[str, Timing | None]:
        """A row of Table 7. As in the paper, the reduced time is the sum of its parts."""
        choice = self.choices[curve]
        loop = self.timings[Cell(5, curve, choice.miller, choice.pairing)]
        if choice.final is None:
            return {"unreduced": loop, "final": None, "reduced": loop}
        final = self.timings[Cell(6, curve, "", choice.final)]
        total = Timing(loop.ms + final.ms, loop.python_ms + final.python_ms)
        return {"unreduced": loop, "final": final, "reduced": total}


def measure(curves: Sequence[Curve], pairings: Sequence[str], rounds: int, track: Track) -> Results:
    """Time everything `rounds` times over. Each round visits every cell, to even out drift.

    Every curve must have at least one of `pairings`.
    """
    tracked = track(curves, description="Finding generators")
    jobs = [job for curve in tracked for job in _jobs(_prepared(curve), pairings)]
    for job in track(jobs * rounds, description="Timing"):
        job.sample()
    timings = {job.cell: job.timing for job in jobs}
    choices = {curve.name: fastest(timings, curve.name) for curve in curves}
    return Results(_machine(), rounds, timings, choices)


def _machine() -> dict[str, str]:
    return {
        "cpu": cpu_name(),
        "python": platform.python_version(),
        "python_flint": flint.__version__,
    }
