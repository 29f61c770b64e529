"""The `dodeca` command. Status 1 is a verdict: any failure ends it with status 2."""

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from dodeca import __version__
from dodeca.commands import streams

#: Subcommand → the module that defines a click command of that name, and a line of help. A module
#: is imported only when its command runs, so that none needs another's optional dependencies.
_SUBCOMMANDS = {
    "bench": ("dodeca.commands.bench", "Time the curves and backends, or compare reports."),
    "check": ("dodeca.commands.pairings", "Test whether a product of pairings is 1."),
    "info": ("dodeca.commands.info", "List the curves, the backends and the CPU."),
    "pair": ("dodeca.commands.pairings", "Print the pairing of two points."),
    "verify": ("dodeca.commands.verify", "Verify Groth16 proofs from any prover."),
    "survey": ("dodeca.survey.command", "Time six pairings on fourteen curves."),
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _SUBCOMMANDS:
            return None
        command: click.Command = getattr(import_module(_SUBCOMMANDS[cmd_name][0]), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, _SUBCOMMANDS[name][1]) for name in self.list_commands(ctx)])


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="%(prog)s %(version)s")
def _dodeca() -> None:
    """Pairings on elliptic curves.

    The exit status is 0 for success or valid, 1 for invalid or slower, and 2 for bad input or a
    failure.
    """


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line, by default this process's."""
    with streams.guarded():
        _run(sys.argv[1:] if arguments is None else arguments)


def _run(arguments: Sequence[str]) -> NoReturn:
    try:
        status = _dodeca.main(arguments or ["--help"], prog_name="dodeca", standalone_mode=False)
    except click.ClickException as error:
        _fail(error.format_message(), 2)
    except (ValueError, ModuleNotFoundError, OSError, streams.OutputError) as error:
        _fail(str(error), 2)
    except MemoryError:
        _fail("out of memory", 2)
    except click.Abort:
        _fail("interrupted", 130)
    except Exception as error:  # A fault of ours, so the report needs the whole story.
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(2)
    sys.exit(status)


def _fail(message: str, status: int) -> NoReturn:
    click.echo(f"dodeca: {streams.printable(' '.join(message.splitlines()))}", err=True)
    sys.exit(status)
