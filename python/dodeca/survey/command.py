"""`dodeca survey`."""

import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from rich.console import Console
from rich.progress import Progress

from dodeca import InvalidInput
from dodeca.survey import catalogue, report
from dodeca.survey.extra import require
from dodeca.survey.groups import Curve
from dodeca.survey.lattice import require_twist
from dodeca.survey.measure import measure
from dodeca.survey.pairings import PAIRINGS, pairings_on, require_pairing

_LEVELS = sorted({parameters.security for parameters in catalogue.PARAMETERS.values()})
_PLOT_SUFFIXES = (".png", ".svg", ".pdf")


@click.command()
@click.option(
    "--curve",
    "names",
    multiple=True,
    metavar="NAME",
    help=f"Only this curve; repeat for more. One of {' '.join(catalogue.curves())}.",
)
@click.option(
    "--security",
    "levels",
    multiple=True,
    type=click.Choice([str(level) for level in _LEVELS]),
    help="Only the curves of this level, as the paper rates them; repeat for more.",
)
@click.option(
    "--pairing",
    "pairings",
    multiple=True,
    metavar="NAME",
    help=f"Only this pairing; repeat for more. One of {', '.join(PAIRINGS)}.",
)
@click.option(
    "--rounds",
    type=click.IntRange(1, 1000),
    default=3,
    show_default=True,
    help="Time everything this often, and keep the least time.",
)
@click.option(
    "--json",
    "json_file",
    is_flag=False,
    flag_value="-",
    metavar="[FILE]",
    help="Write JSON to FILE, or print it in place of the tables.",
)
@click.option(
    "--plot",
    "plot_file",
    is_flag=False,
    flag_value="survey.png",
    metavar="[FILE]",
    help=f"Draw Table 7 into FILE ({', '.join(_PLOT_SUFFIXES)}), or into survey.png.",
)
def survey(
    names: Sequence[str],
    levels: Sequence[str],
    pairings: Sequence[str],
    rounds: int,
    json_file: str | None,
    plot_file: str | None,
) -> None:
    """Time six pairings on fourteen curves: Enge and Milan's Tables 3 to 7, on this machine.

    With no options, this takes a few minutes.
    """
    curves = _select(names, [int(level) for level in levels], pairings)
    json_path = None if json_file in (None, "-") else _writable(str(json_file))
    plot_path = None if plot_file is None else _plot_path(plot_file)
    if json_path and plot_path and json_path.resolve() == plot_path.resolve():
        raise InvalidInput(f"--json and --plot both name {plot_path}")

    console = Console(stderr=True)
    # No refreshing thread: it would take turns with the code being timed.
    progress = Progress(
        console=console, auto_refresh=False, transient=True, disable=not console.is_terminal
    )
    with progress:
        results = measure(curves, pairings or PAIRINGS, rounds, progress.track)

    try:
        if json_path:
            _write(json_path, report.to_json(results).encode())
        if plot_path:
            from dodeca.survey.plot import draw

            _write(plot_path, draw(results, plot_path.suffix.lower().removeprefix(".")))
    finally:  # a full disk must not cost the figures
        if json_file == "-":
            click.echo(report.to_json(results), nl=False)
        else:
            report.print_tables(results)


def _select(names: Sequence[str], levels: Sequence[int], pairings: Sequence[str]) -> list[Curve]:
    """The curves to time. One that the user named is never dropped in silence."""
    for pairing in pairings:
        require_pairing(pairing)
    named = {catalogue.parameters_of(name).name for name in names}
    curves = []
    for name, parameters in catalogue.PARAMETERS.items():
        if named and name not in named:
            continue
        if levels and parameters.security not in levels:
            if named:
                raise InvalidInput(
                    f"{name} has security level {parameters.security}, not {levels[0]}"
                )
            continue
        curve = catalogue.curve(name)
        if named and any("twisted" in pairing for pairing in pairings):
            require_twist(curve)
        if set(pairings or PAIRINGS) & set(pairings_on(curve)):
            curves.append(curve)
    return curves


def _plot_path(file: str) -> Path:
    require("matplotlib")
    path = _writable(file)
    if path.suffix.lower() not in _PLOT_SUFFIXES:
        raise InvalidInput(f"cannot plot to {file}: end its name in {', '.join(_PLOT_SUFFIXES)}")
    return path


def _writable(file: str) -> Path:
    """Find out before minutes of timing that their result could not be saved."""
    path = Path(file)
    if path.is_dir():
        raise InvalidInput(f"cannot write {path}: it is a directory")
    if not path.parent.is_dir():
        raise InvalidInput(f"cannot write {path}: there is no directory {path.parent}")
    needed = [path] if path.exists() else []
    if path.is_file() or not needed:
        needed.append(path.resolve().parent)
    if not all(os.access(each, os.W_OK) for each in needed):
        raise InvalidInput(f"cannot write {path}: permission denied")
    return path


def _write(path: Path, content: bytes) -> None:
    """Replace a file whole or not at all. A pipe or a device is simply written to."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)
            return
        target = path.resolve()
        with TemporaryDirectory(dir=target.parent) as directory:
            draft = Path(directory) / target.name
            draft.write_bytes(content)
            draft.replace(target)
    except OSError as error:
        raise InvalidInput(f"cannot write {path}: {error.strerror}") from error
