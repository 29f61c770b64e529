"""The survey's results as tables and as JSON."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from rich import box
from rich.console import Console
from rich.table import Table

from dodeca.survey.catalogue import PARAMETERS
from dodeca.survey.measure import Results, Timing

#: The reduced pairings of the paper's Table 7, in milliseconds on a 2.5 GHz Core 2 Duo.
PAPER_MS = {
    **{"E9": 19, "E11": 40, "E12,1": 11},
    **{"E12,2": 78, "E15": 87, "E16": 78, "E17": 157, "E18": 84, "E19": 120},
    **{"E12,3": 340, "E24": 150, "E25": 440, "E26": 260, "E27": 180},
}

_TITLES = {
    3: "Table 3. Unreduced pairings on E18 by field polynomial, in ms",
    4: "Table 4. Multiplication M, inversion I and Frobenius map, in F_p (1) and F_p^k (2)",
    5: "Table 5. Function evaluation, in ms",
    6: "Table 6. Final exponentiation, in ms",
    7: "Table 7. The fastest reduced pairing, in ms",
}
_SHORT = {"twisted-ate": "tw. ate", "optimal-twisted-ate": "opt. tw.", "optimal-ate": "opt. ate"}

Rows = list[dict[str, str]]


def to_json(results: Results) -> str:
    document: dict[str, object] = {"machine": results.machine, "rounds": results.rounds}
    for table, method in ((3, "modulus"), (4, None), (5, "miller"), (6, None)):
        document[f"table{table}"] = [
            {"curve": cell.curve}
            | ({method: cell.method} if method else {})
            | {"operation": cell.operation, **asdict(timing)}
            for cell, timing in results.timings.items()
            if cell.table == table
        ]
    document["table7"] = [
        {"curve": curve, "security": PARAMETERS[curve].security, **asdict(choice)}
        | {f"{part}_time": t and asdict(t) for part, t in results.summary(curve).items()}
        | {"paper_ms": PAPER_MS[curve]}
        for curve, choice in results.choices.items()
    ]
    return json.dumps(document, indent=2) + "\n"


def print_tables(results: Results) -> None:
    """Print Tables 3 to 7. Into a file or a pipe, they are Markdown."""
    console = Console(highlight=False, markup=False)
    console.width = max(console.width, 120)  # better a wrapped line than a truncated number
    machine = results.machine
    console.print(
        f"{machine['cpu']}, Python {machine['python']}, python-flint {machine['python_flint']}. "
        f"Rounds: {results.rounds}, least time taken.\n"
        "Beside each time is the share of it that is Python's overhead.\n"
        "Security levels are the paper's, and too high today.\n"
    )
    tables = {
        3: _grid(results, 3, "modulus"),
        4: list(_field_rows(results)),
        5: _grid(results, 5, "loop"),
        6: _grid(results, 6, None),
        7: list(_summary_rows(results)),
    }
    for number, rows in tables.items():
        if rows:
            console.print(_TITLES[number], style="bold")
            console.print(_table(rows, console.is_terminal))


def _table(rows: Rows, terminal: bool) -> Table:
    table = Table(box=box.SIMPLE_HEAD if terminal else box.MARKDOWN, padding=(0, int(not terminal)))
    headings = list({h: None for row in sorted(rows, key=len, reverse=True) for h in row})
    for heading in headings:
        is_text = heading in ("curve", "modulus", "loop", "pairing", "method")
        table.add_column(_SHORT.get(heading, heading), justify="left" if is_text else "right")
    for row in rows:
        table.add_row(*(row.get(heading, "-") for heading in headings))
    return table


def _rounded(value: float) -> str:
    """Two significant digits, as in the paper, but no fewer than the integer part has."""
    return f"{value:.0f}" if value >= 9.95 else f"{value:#.2g}"


def _entry(timing: Timing | None, unit_ms: float = 1) -> str:
    if timing is None:
        return "-"
    return f"{_rounded(timing.ms / unit_ms)} ({min(timing.python_ms / timing.ms, 1):.0%})"


def _grid(results: Results, table: int, method_heading: str | None) -> Rows:
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for cell, timing in results.timings.items():
        if cell.table == table:
            labels = {"curve": cell.curve} | (
                {method_heading: cell.method} if method_heading else {}
            )
            rows.setdefault((cell.curve, cell.method), labels)[cell.operation] = _entry(timing)
    return list(rows.values())


def _field_rows(results: Results) -> Iterator[dict[str, str]]:
    ratios = (("I1", "M1"), ("M2", "M1"), ("I2", "M2"), ("frobenius", "M2"))
    for curve in results.choices:
        time = {cell.operation: t for cell, t in results.timings.items() if cell[:2] == (4, curve)}
        yield {"curve": curve, "M1/us": _entry(time["M1"], 1e-3)} | {
            f"{above}/{below}": _entry(time[above], time[below].ms) for above, below in ratios
        }


def _summary_rows(results: Results) -> Iterator[dict[str, str]]:
    for curve, choice in results.choices.items():
        yield {
            "level": str(PARAMETERS[curve].security),
            "curve": curve,
            "pairing": _SHORT.get(choice.pairing, choice.pairing),
            "loop": choice.miller,
            "method": choice.final or "-",
            **{part: _entry(timing) for part, timing in results.summary(curve).items()},
            "paper": str(PAPER_MS[curve]),
        }
