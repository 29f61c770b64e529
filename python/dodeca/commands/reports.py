"""What the commands that time things share: a progress bar, and their --json and --plot files."""

from collections.abc import Callable
from typing import TypeVar

import click
from rich.console import Console
from rich.progress import Progress

from dodeca import InvalidInput

from .saving import save, writable

_PLOT_SUFFIXES = (".png", ".svg", ".pdf")

F = TypeVar("F", bound=Callable[..., object])


def report_options(subject: str, default_plot: str) -> Callable[[F], F]:
    """Gives a command the parameters `json_file` and `plot_file`."""
    json_option = click.option(
        "--json",
        "json_file",
        is_flag=False,
        flag_value="-",
        metavar="[FILE]",
        help="Write JSON to FILE, or print it in place of the tables.",
    )
    plot_option = click.option(
        "--plot",
        "plot_file",
        is_flag=False,
        flag_value=default_plot,
        metavar="[FILE]",
        help=f"Draw {subject} into FILE ({', '.join(_PLOT_SUFFIXES)}), or into {default_plot}.",
    )
    return lambda command: json_option(plot_option(command))


def progress_bar() -> Progress:
    console = Console(stderr=True)
    # No refreshing thread: it would take turns with the code being timed.
    return Progress(
        console=console, auto_refresh=False, transient=True, disable=not console.is_terminal
    )


class Destinations:
    """Where results go. Finds out before minutes of timing that they could not be saved."""

    def __init__(self, json_file: str | None, plot_file: str | None) -> None:
        self._prints_json = json_file == "-"
        self._json = None if json_file is None or self._prints_json else writable(json_file)
        self._plot = None if plot_file is None else writable(plot_file)
        if self._plot and self._plot.suffix.lower() not in _PLOT_SUFFIXES:
            endings = ", ".join(_PLOT_SUFFIXES)
            raise InvalidInput(f"cannot plot to {plot_file}: end its name in {endings}")
        if self._json and self._plot and self._json.resolve() == self._plot.resolve():
            raise InvalidInput(f"--json and --plot both name {self._plot}")

    @property
    def has_plot(self) -> bool:
        return self._plot is not None

    def deliver(
        self, json: str, draw: Callable[[str], bytes], print_tables: Callable[[], None]
    ) -> None:
        """`draw` takes the name of a file format."""
        try:
            if self._json:
                save(self._json, json.encode())
            if self._plot:
                save(self._plot, draw(self._plot.suffix.lower().removeprefix(".")))
        finally:  # a full disk must not cost the figures
            if self._prints_json:
                click.echo(json, nl=False)
            else:
                print_tables()
