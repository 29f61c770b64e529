"""Runs libFuzzer on the readers of Groth16 files. It needs `pip install atheris`.

PYTHONPATH=tests python -m safety.fuzz_provers CORPUS -max_total_time=600
"""

import gc
import sys
from inspect import isfunction
from pathlib import Path
from tempfile import NamedTemporaryFile

import atheris

import dodeca.groth16.binary  # noqa: F401 (It must be there to be instrumented.)
from support.provers import FOLDER, TRIPLES, check_in_place_of, sample


def write_seeds(corpus):
    """A byte chooses the triple, and the next the place in it. The rest is the file."""
    corpus.mkdir(parents=True, exist_ok=True)
    for number, triple in enumerate(TRIPLES):
        for place, name in enumerate(triple):
            (corpus / f"{number}-{place}").write_bytes(bytes([number, place]) + sample(name))
    for path in [
        *FOLDER.glob("gnark-refused/*"),
        *FOLDER.glob("*-plonk/*"),
        *FOLDER.glob("*-381/*"),
    ]:
        (corpus / f"{path.parent.name}-{path.name}").write_bytes(bytes(2) + path.read_bytes())


def instrument():
    """atheris's hook on imports does not see those of an editable install."""
    folders = ("dodeca/groth16/", "dodeca/_internal/files.py")
    for function in gc.get_objects():
        if isfunction(function) and any(name in function.__code__.co_filename for name in folders):
            atheris.instrument_func(function)


def main():
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    write_seeds(Path(sys.argv[1]))
    instrument()
    with NamedTemporaryFile(buffering=0) as file:

        def try_one(data):
            if len(data) >= 2:
                file.seek(0)
                file.truncate(file.write(data[2:]))
                check_in_place_of(TRIPLES[data[0] % len(TRIPLES)], data[1] % 3, file.name)

        atheris.Setup([*sys.argv, "-max_len=5000", "-print_final_stats=1"], try_one)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
