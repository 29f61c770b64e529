"""`dodeca bench`."""

import json
from collections.abc import Sequence
from importlib.util import find_spec
from itertools import groupby

import click
from rich import box
from rich.console import Console
from rich.table import Column, Table

import dodeca
from dodeca import Curve

from . import machine
from .reports import Destinations, progress_bar, report_options
from .timing import Result, measure


@click.command()
@click.option(
    "--curve", "names", multiple=True, metavar="NAME", help="Only this curve; repeat for more."
)
@click.option(
    "--backend",
    "backends",
    multiple=True,
    metavar="NAME",
    help="Only this backend; repeat for more.",
)
@click.option(
    "--rounds",
    type=click.IntRange(1, 1000),
    default=9,
    show_default=True,
    help="Time everything this often.",
)
@report_options("the pairings' times", "bench.png")
def bench(
    names: Sequence[str],
    backends: Sequence[str],
    rounds: int,
    json_file: str | None,
    plot_file: str | None,
) -> None:
    """Time pairings and group operations from Python, on one thread of this machine."""
    curves = _select([*dict.fromkeys(names)], [*dict.fromkeys(backends)])
    if plot_file is not None and find_spec("matplotlib") is None:
        raise ModuleNotFoundError("--plot needs matplotlib: run pip install matplotlib")
    destinations = Destinations(json_file, plot_file)

    with progress_bar() as progress:
        results = measure(curves, rounds, lambda jobs: progress.track(jobs, description="Timing"))

    def draw(file_format: str) -> bytes:
        from . import chart

        return chart.draw(results, machine.cpu_name(), file_format)

    report = {
        "format": "dodeca-python-bench",
        "version": 1,
        **machine.facts(),
        "notes": machine.notes(),
        "rounds": rounds,
        "results": results,
    }
    destinations.deliver(json.dumps(report, indent=2) + "\n", draw, lambda: _print(results))


def _select(names: Sequence[str], backends: Sequence[str]) -> list[Curve]:
    """A named backend must run on every named curve, or on some curve if none is named."""
    if names:
        return [Curve(name, b) for name in names for b in backends or dodeca.backends(name)]
    entries = [(name, b) for name in dodeca.curves() for b in dodeca.backends(name)]
    choices = dict.fromkeys(backend for _, backend in entries)
    for backend in backends:
        if backend not in choices:
            raise ValueError(f"no backend {backend!r} runs here; choose from {', '.join(choices)}")
    return [Curve(name, b) for name, b in entries if b in (backends or choices)]


def _print(results: Sequence[Result]) -> None:
    machine.print_facts()
    console = Console()
    for curve, of_curve in groupby(results, lambda row: row["curve"]):
        columns: dict[str, None] = {}
        rows: dict[str, list[str]] = {}
        for result in of_curve:
            columns[result["backend"]] = None
            time = result["nanoseconds"]["min"] / 1000
            rows.setdefault(result["operation"], []).append(f"{time:.1f}")
        table = Table(
            Column(curve, no_wrap=True),
            *(Column(backend.replace("-", "-\n"), justify="right") for backend in columns),
            box=box.SIMPLE_HEAD,
            collapse_padding=True,
            pad_edge=False,
        )
        for operation, times in rows.items():
            table.add_row(operation, *times)
        console.print(table)
    click.echo("Times are in microseconds, and the least of all rounds.")
