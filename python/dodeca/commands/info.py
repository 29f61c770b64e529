"""`dodeca info`."""

import json

import click
from rich import box
from rich.console import Console
from rich.table import Table

import dodeca

from . import machine


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of the table.")
def info(as_json: bool) -> None:
    """List the curves, the backends that run on this machine, and its CPU."""
    curves = [dodeca.Curve(name) for name in dodeca.curves()]
    if as_json:
        rows = [
            {"name": c.name, "order": str(c.order), "backends": dodeca.backends(c.name)}
            for c in curves
        ]
        report = {"format": "dodeca-info", "version": 1, **machine.facts()}
        click.echo(json.dumps(report | {"notes": machine.notes(), "curves": rows}, indent=2))
        return

    machine.print_facts()
    headings = "curve", "bits of p", "bits of r", "backends, the default for single pairings first"
    table = Table(*headings, box=box.SIMPLE_HEAD)
    for c in curves:
        bits = (str(number.bit_length()) for number in (c.field_modulus, c.order))
        table.add_row(c.name, *bits, " ".join(dodeca.backends(c.name)))
    Console().print(table)
