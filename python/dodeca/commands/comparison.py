"""Sets stored reports side by side. Each later one is measured against the first."""

from collections.abc import Iterable, Mapping, Sequence
from string import ascii_uppercase as LETTERS  # noqa: N812
from typing import NamedTuple

from dodeca import InvalidInput
from dodeca._internal.files import excerpt

from .noise import Time
from .stored import Report, Row
from .timing import PAIRING

MAX_REPORTS = len(LETTERS)
MAX_PANELS, MAX_BARS = 32, 600
_OVERHEAD = "no function"
"""This row times the benchmark itself."""


class Change(NamedTuple):
    percent: float
    """Of the least time. Above zero is slower."""
    is_noise: bool

    @classmethod
    def between(cls, old: Time, new: Time) -> "Change":
        is_clear = old.is_clearly_below(new) or new.is_clearly_below(old)
        return cls(100 * (new.least - old.least) / old.least, not is_clear)

    def exceeds(self, percent: float) -> bool:
        return round(self.percent, 9) > percent


class Comparison:
    """`wanted` may give, for each field of a `Row`, the only values to keep."""

    def __init__(self, reports: Sequence[Report], wanted: Mapping[str, Sequence[str]]) -> None:
        self.reports = dict(zip(LETTERS, reports, strict=False))
        self._wanted = wanted
        rows = [*dict.fromkeys(row for report in reports for row in report.times)]
        for field, names in wanted.items():
            choices = dict.fromkeys(getattr(row, field) for row in rows)
            for name in names:
                if name not in choices:
                    listed = ", ".join(map(repr, [*choices][:40]))
                    raise InvalidInput(f"no report has the {field} {name!r}; they have {listed}")
            rows = [row for row in rows if not names or getattr(row, field) in names]
        curves = {curve: k for k, curve in enumerate(dict.fromkeys(row.curve for row in rows))}
        self.rows = sorted(rows, key=lambda row: curves[row.curve])
        operations = [row.operation for row in self.rows]
        self.headline = PAIRING if PAIRING in operations else operations[0]
        """The operation of the summary and of the chart."""

    def times(self, row: Row) -> list[Time | None]:
        return [report.times.get(row) for report in self.reports.values()]

    def changes(self, row: Row) -> dict[str, Change]:
        """By the letter of each later report that shares the row with the first."""
        old, *later = self.times(row)
        return {
            letter: Change.between(old, new)
            for letter, new in zip(LETTERS[1:], later, strict=False)
            if old and new
        }

    def fastest(self) -> dict[str, dict[str, Row]]:
        """For each curve and each report's letter, the quickest row of the headline."""
        best: dict[str, dict[str, Row]] = {}
        for row in self._of_headline():
            of_curve = best.setdefault(row.curve, {})
            for letter, report in self.reports.items():
                times = report.times
                if row in times and times[row] <= times[of_curve.get(letter, row)]:
                    of_curve[letter] = row
        return best

    def largest(self, count: int) -> list[Row]:
        """The rows that changed most, those beyond the noise before all others, in their order."""

        def size(row: Row) -> tuple[bool, float]:
            changes = self.changes(row).values()
            return max(((not c.is_noise, abs(c.percent)) for c in changes), default=(False, -1))

        chosen = set(sorted(self.rows, key=size, reverse=True)[:count])
        return [row for row in self.rows if row in chosen]

    def judged(self) -> list[tuple[str, Row, Change]]:
        """The change in each row of the first report. One that cannot be found is an error."""
        first, *later = self.reports.values()
        rows = [row for row in self.rows if row in first.times and row.operation != _OVERHEAD]
        for field, names in self._wanted.items():
            if absent := set(names) - {getattr(row, field) for row in rows}:
                raise InvalidInput(
                    f"{first.file} has no row to judge with the {field} {min(absent)!r}"
                )
        for report in later:
            lacking = [row for row in rows if row not in report.times]
            if len(lacking) == len(rows):
                raise InvalidInput(
                    f"{report.file} shares no row with {first.file}, so no slowdown could show"
                )
            if lacking:
                raise InvalidInput(
                    f"{report.file} lacks {len(lacking)} of the {len(rows)} rows of {first.file}, "
                    f"such as {excerpt(' '.join(lacking[0]))}, so they cannot be judged: "
                    "leave them out with --curve, --backend or --operation"
                )
        return [(letter, row, c) for row in rows for letter, c in self.changes(row).items()]

    def bars(self) -> dict[str, dict[str, dict[str, float]]]:
        """The headline's least nanoseconds, by curve, backend and report."""
        curves: dict[str, dict[str, dict[str, float]]] = {}
        for row in self._of_headline():
            times = zip(self.titles(), self.times(row), strict=True)
            curves.setdefault(row.curve, {})[row.backend] = {k: t.least for k, t in times if t}
        bars = len(self.reports) * sum(map(len, curves.values()))
        if len(curves) > MAX_PANELS or bars > MAX_BARS:
            raise InvalidInput(
                f"a chart holds at most {MAX_PANELS} curves and {MAX_BARS} bars: "
                "narrow it with --curve or --backend"
            )
        return curves

    def titles(self) -> list[str]:
        return [f"{letter}: {r.file}, {r.cpu}" for letter, r in self.reports.items()]

    def _of_headline(self) -> Iterable[Row]:
        return (row for row in self.rows if row.operation == self.headline)
