"""`dodeca verify`. It starts once for each proof, so it imports little."""

import atexit
import gc

import click

from dodeca._internal.files import label
from dodeca.groth16 import documents
from dodeca.groth16.reading import content_of

from .claims import MissingPartError, Verifier
from .streams import printable
from .verdict import announce, require_one_stdin

# Python's last collections take longer than a proof does, and free only what is about to go anyway.
atexit.register(gc.freeze)


@click.command()
@click.argument("key")
@click.argument("files", nargs=-1, metavar="[PUBLIC] [PROOF] | --each FILE...")
@click.option(
    "--each", is_flag=True, help="Verify many: each FILE is a bundle, a folder or JSON Lines."
)
@click.option("--json", "as_json", is_flag=True, help="With --each, print JSON Lines.")
@click.option(
    "--format", type=click.Choice(documents.FORMATS), help="Settle a case that is ambiguous."
)
@click.option(
    "--trust-key",
    is_flag=True,
    help="Use a key that came with a proof, or for which anyone can forge proofs.",
)
def verify(
    key: str, files: tuple[str, ...], each: bool, as_json: bool, format: str | None, trust_key: bool
) -> int:
    """Verify Groth16 proofs from snarkjs, gnark, arkworks, ZoKrates or a contract.

    Each file may be in its own format, and one may be -. Give fewer where a file holds more than
    one part: the key always comes from the first. All proofs and inputs in the files must agree.

    Prints "valid" and exits with 0, or prints "invalid" and exits with 1. With --each it prints a
    verdict for each proof, and exits with 0 only if there was one and all were valid.
    """
    require_one_stdin([key, *files])
    if each:
        if not files:
            raise click.UsageError("Missing argument 'FILE...': --each needs proofs after the key.")
        from . import batch

        verifier = Verifier((label(key), content_of(key)), format, trust_key, is_for_many=True)
        return batch.run(verifier, key, files, as_json)
    if len(files) > 2:
        raise click.UsageError("Too many files: give KEY PUBLIC PROOF, or --each for many proofs.")
    if as_json:
        raise click.UsageError("--json goes with --each.")

    sources = {name: (label(name), content_of(name)) for name in dict.fromkeys([key, *files])}
    verifier = Verifier(sources[key], format, trust_key)
    try:
        claim = verifier.claim_in(*(sources[name] for name in files))
    except MissingPartError as error:
        raise click.UsageError(f"Missing argument '{error.argument}': {error}.") from None
    is_valid = verifier.key.verify(*claim)
    for name, file in sources.values():
        if (
            not is_valid
            and len(claim[1]) > 1
            and isinstance(file.content, dict)
            and not file.places
        ):
            note = "the values of a witness count in the order of the file: is it the circuit's?"
            click.echo(printable(f"dodeca: {name}: {note}"), err=True)
    return announce(is_valid)
