"""`dodeca verify`. It starts once for each proof, so it imports little."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial

import click

from dodeca import Curve, InvalidInput
from dodeca._internal.files import label, within
from dodeca.groth16 import Key, documents
from dodeca.groth16.parts import KINDS, WrongKindError
from dodeca.groth16.reading import content_of

from .verdict import announce, require_one_stdin

# Python's last collections take longer than a proof does, and free only what is about to go anyway.
atexit.register(gc.freeze)


@click.command()
@click.argument("key")
@click.argument("public", required=False)
@click.argument("proof", required=False)
@click.option(
    "--format", type=click.Choice(documents.FORMATS), help="Settle a case that is ambiguous."
)
def verify(key: str, public: str | None, proof: str | None, format: str | None) -> int:
    """Verify a Groth16 proof from snarkjs, gnark, arkworks, ZoKrates or a contract.

    Each file may be in its own format, and one may be -. Give fewer where a file holds more than
    one part: the key always comes from the first.

    Prints "valid" and exits with 0, or prints "invalid" and exits with 1.
    """
    files = [file for file in (key, public, proof) if file is not None]
    require_one_stdin(files)
    curve = Curve("alt_bn128")
    content = cache(partial(content_of, curve))

    @contextmanager
    def part(file: str, kind: str) -> Iterator[object]:
        held = content(file)
        try:
            with within(label(file)):
                yield held
        except WrongKindError as error:
            raise InvalidInput(
                f"{label(file)} looks like {KINDS[error.found]}, not {KINDS[kind]}: "
                "the order is KEY PUBLIC PROOF"
            ) from None

    def kinds_in(file: str) -> set[str]:
        with part(file, "proof") as held:
            return set(documents.parts_of(curve, held))

    with part(key, "key") as held:
        prepared = Key(documents.read_key(curve, held, format))
    if proof is None:
        public, proof = _share_out(files, [kinds_in(file) for file in files])
    inputs = []
    if public is not None:
        with part(public, "public") as held:
            inputs = documents.read_public(curve, held, format, prepared.input_count)
    with part(proof, "proof") as held:
        points = documents.read_proof(curve, held, format)
    if public is None and prepared.input_count:
        raise click.UsageError("Missing argument 'PUBLIC': no file holds the public inputs.")
    return announce(prepared.verify(points, inputs))


def _share_out(files: list[str], kinds: list[set[str]]) -> tuple[str | None, str]:
    """Which of one or two files gives the inputs, and which the proof. The second comes first."""
    holders = {kind: file for file, held in zip(files, kinds, strict=True) for kind in held}
    if len(files) == 2 and not kinds[1] & {"public", "proof"}:
        # It is never passed over. The reader of the part that is lacking will name any fault.
        holders["public" if kinds[0] & {"public", "proof"} == {"proof"} else "proof"] = files[1]
    if "proof" not in holders:
        raise click.UsageError("Missing argument 'PROOF': no file holds a proof.")
    return holders.get("public"), holders["proof"]
