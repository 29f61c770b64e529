"""What the commands that give a verdict share."""

from collections.abc import Sequence

import click

from dodeca import InvalidInput


def require_one_stdin(files: Sequence[str]) -> None:
    if files.count("-") > 1:
        raise InvalidInput("only one argument can be -, the standard input")


def announce(is_valid: bool) -> int:
    """Prints the verdict, and returns the exit status."""
    click.echo("valid" if is_valid else "invalid")
    return 0 if is_valid else 1
