"""`dodeca bench`."""

import json
import re
from collections.abc import Sequence
from importlib.util import find_spec
from itertools import groupby

import click
from click.core import ParameterSource
from rich import box
from rich.console import Console
from rich.table import Column, Table

import dodeca
from dodeca import Curve
from dodeca._internal.stopwatch import off_cpu

from . import defaults, machine
from .compare import compare
from .noise import disturbance
from .reports import Destinations, progress_bar, report_options
from .stored import common_name
from .timing import Result, measure

_LABEL_WIDTH, _COLUMN_WIDTH = 22, 10


def _percentage(context: click.Context, option: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    if not re.fullmatch(r"(\d{1,9}\.?\d*|\.\d+) ?%?", text.strip()):
        raise click.BadParameter(f"{text!r} is no percentage of 0 or more, such as 5 or 2.5")
    return float(text.replace("%", ""))


@click.command()
@click.argument("files", nargs=-1, metavar="[REPORT]...")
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
@click.option(
    "--compare",
    "compares",
    is_flag=True,
    help="Time nothing: set JSON reports, of this command or of `make bench`, beside the first.",
)
@click.option("--all", "shows_all", is_flag=True, help="With --compare: print every row.")
@click.option(
    "--operation",
    "operations",
    multiple=True,
    metavar="NAME",
    help="With --compare: only this operation; repeat for more.",
)
@click.option(
    "--fail-above",
    callback=_percentage,
    metavar="PERCENT",
    help="With --compare: exit with 1 if a time grew by more than this, and than the noise.",
)
def bench(
    files: Sequence[str],
    names: Sequence[str],
    backends: Sequence[str],
    rounds: int,
    json_file: str | None,
    plot_file: str | None,
    compares: bool,
    shows_all: bool,
    operations: Sequence[str],
    fail_above: float | None,
) -> int:
    """Time pairings and group operations from Python, on one thread of this machine.

    With --compare, set the reports of several machines or commits side by side.
    """
    if compares:
        _refuse("does not go with --compare", "rounds", "json_file")
    else:
        _refuse("needs --compare", "files", "shows_all", "operations", "fail_above")
    if plot_file is not None and find_spec("matplotlib") is None:
        raise ModuleNotFoundError("--plot needs matplotlib: run pip install matplotlib")
    destinations = Destinations(json_file, plot_file)
    if compares:
        wanted = {"curve": names, "backend": backends, "operation": [*map(common_name, operations)]}
        return compare(files, wanted, shows_all, fail_above, destinations)
    _time(_select([*dict.fromkeys(names)], [*dict.fromkeys(backends)]), rounds, destinations)
    return 0


def _refuse(reason: str, *names: str) -> None:
    """Of these parameters, none may be on the command line."""
    context = click.get_current_context()
    for parameter in context.command.params:
        if parameter.name in names and (
            context.get_parameter_source(parameter.name) is ParameterSource.COMMANDLINE
        ):
            what = parameter.opts[0] if isinstance(parameter, click.Option) else "a report's name"
            raise click.UsageError(f"{what} {reason}")


def _time(curves: Sequence[Curve], rounds: int, destinations: Destinations) -> None:
    """The default is timed too, since it takes each operation from another backend."""
    unnamed = [Curve(name) for name in dict.fromkeys(curve.name for curve in curves)]
    with progress_bar() as progress:
        jobs = measure(
            [*curves, *unnamed], rounds, lambda jobs: progress.track(jobs, description="Timing")
        )
    usual = [job for job in jobs if any(job.curve is curve for curve in unnamed)]
    named = [job for job in jobs if job not in usual]
    results = [job.result() for job in named]
    wins = defaults.wins(named, usual)
    share = round(off_cpu(jobs), 3)

    def print_tables() -> None:
        _print(results)
        click.echo("\n".join([*disturbance(share), *defaults.advice(wins)]))

    def draw(file_format: str) -> bytes:
        from . import chart

        return chart.draw(results, machine.cpu_name(), file_format)

    report = {
        "format": "dodeca-python-bench",
        "version": 1,
        **machine.facts(),
        "notes": [*machine.notes(), *disturbance(share)],
        "rounds": rounds,
        "off_cpu": share,
        "results": results,
        "beats_default": wins,
    }
    destinations.deliver(json.dumps(report, indent=2) + "\n", draw, print_tables)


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
    console.width = max(console.width, _LABEL_WIDTH + _COLUMN_WIDTH)
    fitting = (console.width - _LABEL_WIDTH) // _COLUMN_WIDTH  # More would have digits cut off.
    for curve, of_curve in groupby(results, lambda row: row["curve"]):
        columns = [[*rows] for _, rows in groupby(of_curve, lambda row: row["backend"])]
        for start in range(0, len(columns), fitting):
            console.print(_table(curve, columns[start : start + fitting]))
    click.echo("Times are in microseconds, and the least of all rounds.")


def _table(curve: str, columns: Sequence[Sequence[Result]]) -> Table:
    table = Table(
        Column(curve, no_wrap=True),
        *(Column(rows[0]["backend"].replace("-", "-\n"), justify="right") for rows in columns),
        box=box.SIMPLE_HEAD,
        collapse_padding=True,
        pad_edge=False,
    )
    for row in zip(*columns, strict=True):
        table.add_row(row[0]["operation"], *(f"{r['nanoseconds']['min'] / 1000:.1f}" for r in row))
    return table
