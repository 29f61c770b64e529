"""`dodeca bench --compare`: its tables, its chart and its verdict."""

from collections.abc import Mapping, Sequence

import click

from dodeca import InvalidInput

from .comparison import MAX_REPORTS, Change, Comparison
from .noise import FEWEST_ROUNDS, Time
from .reports import Destinations
from .stored import Row, read_report
from .verdict import require_one_stdin

_SHOWN = 20
"""Rows of a table, without --all."""


def compare(
    files: Sequence[str],
    wanted: Mapping[str, Sequence[str]],
    shows_all: bool,
    fail_above: float | None,
    destinations: Destinations,
) -> int:
    """Returns the exit status."""
    if not 2 <= len(files) <= MAX_REPORTS:
        raise InvalidInput(f"--compare takes 2 to {MAX_REPORTS} reports, not {len(files)}")
    require_one_stdin(files)
    comparison = Comparison([read_report(file) for file in files], wanted)
    most = len(comparison.rows) * len(files) if shows_all else _SHOWN
    sections = [_legend(comparison), _rows(comparison, most), _fastest(comparison)]
    has_failed = False
    if fail_above is not None:
        lines, has_failed = _verdict(comparison, fail_above, most)
        sections.append(lines)
    bars = comparison.bars() if destinations.has_plot else {}

    def draw(file_format: str) -> bytes:
        from . import chart

        return chart.bars(bars, comparison.titles(), comparison.headline, file_format)

    destinations.deliver("", draw, lambda: click.echo("\n\n".join(map("\n".join, sections))))
    return int(has_failed)


def _legend(comparison: Comparison) -> list[str]:
    lines = []
    for letter, r in comparison.reports.items():
        rounds = f"{r.rounds} round{'s' * (r.rounds != 1)}"
        warning = ", too few to show the noise" if r.rounds < FEWEST_ROUNDS else ""
        lines += [f"{letter}: {r.file}, from `{r.command}`, {rounds}{warning}"]
        lines += [f"   {r.cpu}; {r.compiler}"]
    if len({r.command for r in comparison.reports.values()}) > 1:
        lines.append("The times of `dodeca bench` include Python's calls.")
    return [*lines, "Times are the least of all rounds. ~ marks a change from A within the noise."]


def _rows(comparison: Comparison, most: int) -> list[str]:
    rows = comparison.largest(most)
    table = [[*Row._fields, *_headings(comparison)]]
    table += [[*row, *_cells(comparison.times(row))] for row in rows]
    lines = _aligned(table, labels=3)
    if len(rows) < len(comparison.rows):
        lines.append(
            f"These {len(rows)} of {len(comparison.rows)} rows changed most; --all has all."
        )
    return lines


def _fastest(comparison: Comparison) -> list[str]:
    """Machines of two architectures share few backends, but can be compared by their best."""
    reports = comparison.reports
    table = [["curve", "fastest backends", *_headings(comparison)]]
    for curve, rows in comparison.fastest().items():
        backends = [rows[letter].backend if letter in rows else "-" for letter in reports]
        times = [r.times[rows[letter]] if letter in rows else None for letter, r in reports.items()]
        named = backends[0] if len(set(backends)) == 1 else ", ".join(backends)
        table.append([curve, named, *_cells(times)])
    return [f"The best {comparison.headline} of each report:", *_aligned(table, labels=2)]


def _verdict(comparison: Comparison, limit: float, most: int) -> tuple[list[str], bool]:
    """Its lines, and whether something is slower."""
    judged = comparison.judged()
    above = sorted((x for x in judged if x[2].exceeds(limit)), key=lambda x: -x[2].percent)
    slower = [x for x in above if not x[2].is_noise]
    lines = _aligned([[letter, *row, _percent(c)] for letter, row, c in slower[:most]], labels=4)
    count = f"{len(slower) or 'none'} of {len(judged)}"
    lines.append(f"Times more than {limit:g}% slower than in A: {count}.")
    if len(above) > len(slower):
        lines.append(
            f"Not counted: {len(above) - len(slower)} within the noise, which a quieter machine "
            "would narrow."
        )
    if new := sum(old is None for old, *_ in map(comparison.times, comparison.rows)):
        lines.append(
            f"New, with no time in A to be slower than: {new} of {len(comparison.rows)} rows."
        )
    return lines, bool(slower)


def _headings(comparison: Comparison) -> list[str]:
    first, *later = comparison.reports
    return [first, *(heading for letter in later for heading in (letter, ""))]


def _cells(times: Sequence[Time | None]) -> list[str]:
    old, *later = times
    cells = [_duration(old)]
    for new in later:
        cells += [_duration(new), _percent(Change.between(old, new)) if old and new else ""]
    return cells


def _duration(time: Time | None) -> str:
    if time is None:
        return "-"
    return f"{time.least:.1f} ns" if time.least < 10_000 else f"{time.least / 1000:.1f} us"


def _percent(change: Change) -> str:
    return f"{change.percent:+.1f}%{'~' if change.is_noise else ' '}"


def _aligned(table: Sequence[Sequence[str]], labels: int) -> list[str]:
    """The first columns to the left, and numbers to the right. Nothing is cut or wrapped."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return [
        "  ".join(
            cell.ljust(width) if k < labels else cell.rjust(width)
            for k, (cell, width) in enumerate(zip(line, widths, strict=True))
        ).rstrip()
        for line in table
    ]
