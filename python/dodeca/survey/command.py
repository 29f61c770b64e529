"""`dodeca survey`."""

from collections.abc import Sequence

import click

from dodeca import InvalidInput
from dodeca.commands.reports import Destinations, progress_bar, report_options
from dodeca.survey import catalogue, report
from dodeca.survey.extra import require
from dodeca.survey.groups import Curve
from dodeca.survey.lattice import require_twist
from dodeca.survey.measure import measure
from dodeca.survey.pairings import PAIRINGS, pairings_on, require_pairing

_LEVELS = sorted({parameters.security for parameters in catalogue.PARAMETERS.values()})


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
@report_options("Table 7", "survey.png")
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
    if plot_file is not None:
        require("matplotlib")
    destinations = Destinations(json_file, plot_file)

    with progress_bar() as progress:
        results = measure(curves, pairings or PAIRINGS, rounds, progress.track)

    def draw(file_format: str) -> bytes:
        from dodeca.survey import plot

        return plot.draw(results, file_format)

    destinations.deliver(report.to_json(results), draw, lambda: report.print_tables(results))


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
