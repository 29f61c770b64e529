"""`dodeca verify`. It starts once for each proof, so it imports little."""

import click

from dodeca import InvalidInput, groth16
from dodeca.files import label, read_json
from dodeca.groth16.snarkjs import KINDS, kind_of

from .verdict import announce, require_one_stdin


@click.command()
@click.argument("key")
@click.argument("public")
@click.argument("proof")
def verify(key: str, public: str, proof: str) -> int:
    """Verify a Groth16 proof, given as the three JSON files of snarkjs. One may be -.

    Prints "valid" and exits with 0, or prints "invalid" and exits with 1.
    """
    require_one_stdin([key, public, proof])
    documents = {}
    for kind, file in {"key": key, "public": public, "proof": proof}.items():
        documents[kind] = read_json(file)
        found = kind_of(documents[kind])
        if found is not None and found != kind:
            raise InvalidInput(
                f"{label(file)} looks like {KINDS[found]}, not {KINDS[kind]}: "
                "the order is KEY PUBLIC PROOF"
            )
    return announce(groth16.verify(**documents))
