"""`dodeca verify`. It starts once for each proof, so it imports little."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

import click

from dodeca import Curve, InvalidInput
from dodeca._internal.files import label, within
from dodeca.groth16 import Key, documents, lists
from dodeca.groth16.contents import File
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
@click.option(
    "--trust-key",
    is_flag=True,
    help="Use a key that came with a proof, or for which anyone can forge proofs.",
)
def verify(
    key: str, public: str | None, proof: str | None, format: str | None, trust_key: bool
) -> int:
    """Verify a Groth16 proof from snarkjs, gnark, arkworks, ZoKrates or a contract.

    Each file may be in its own format, and one may be -. Give fewer where a file holds more than
    one part: the key always comes from the first. All proofs and inputs in the files must agree.

    Prints "valid" and exits with 0, or prints "invalid" and exits with 1.
    """
    names = [name for name in (key, public, proof) if name is not None]
    require_one_stdin(names)
    curve = Curve("alt_bn128")
    files = {name: content_of(curve, name) for name in dict.fromkeys(names)}

    with _as_part(key, "key"):
        prepared = Key(documents.read_key(curve, files[key], format), trust_key)
    if proof is None:
        public, proof = _share_out(curve, files, names, prepared.input_count)
    inputs = []
    if public is not None:
        with _as_part(public, "public"):
            inputs = documents.read_public(curve, files[public], format, prepared.input_count)
    with _as_part(proof, "proof"):
        points = documents.read_proof(curve, files[proof], format)
    if public is None and prepared.input_count:
        raise click.UsageError("Missing argument 'PUBLIC': no file holds the public inputs.")

    for kind, source, part in (("public", public, inputs), ("proof", proof, points)):
        if source is not None:
            others = [(label(name), file) for name, file in files.items() if name != source]
            documents.require_same(curve, kind, (label(source), part), others, format)
    return announce(prepared.verify(points, inputs))


@contextmanager
def _as_part(name: str, kind: str) -> Iterator[None]:
    try:
        with within(label(name)):
            yield
    except WrongKindError as error:
        raise InvalidInput(
            f"{label(name)} looks like {KINDS[error.found]}, not {KINDS[kind]}: "
            "the order is KEY PUBLIC PROOF"
        ) from None


def _share_out(
    curve: Curve, files: dict[str, File], names: list[str], input_count: int
) -> tuple[str | None, str]:
    """Which of one or two files gives the inputs, and which the proof. The second comes first."""
    holders = dict.fromkeys(documents.kinds_in(files[names[0]]), names[0])
    for name in names[1:]:
        with within(label(name)):
            kinds = _kinds_in(curve, files[name]) - {"key"}
        lacking = "public" if "proof" in holders and "public" not in holders else "proof"
        if kinds == {"public"} and lists.may_be_a_proof(files[name].content):
            is_inputs = input_count == 8 and ("proof" in holders or "public" not in holders)
            kinds = {"public" if is_inputs else "proof"}
        # It is never passed over. The reader of the part that is lacking will name any fault.
        holders |= dict.fromkeys(kinds or {lacking}, name)
    if "proof" not in holders:
        raise click.UsageError("Missing argument 'PROOF': no file holds a proof.")
    return holders.get("public"), holders["proof"]


def _kinds_in(curve: Curve, file: File) -> set[str]:
    """A binary key is too costly to look for."""
    if not isinstance(file.content, bytes):
        return documents.kinds_in(file)
    from dodeca.groth16 import binary

    kind = binary.kind_of(curve, file.content, besides="key")
    return {kind} if kind else set()
