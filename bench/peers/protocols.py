"""The subjects of worker.py that protocols wait for: checks of untrusted points.

Variable-time code gets a new input on each call, so that no branch predictor has learnt it.
"""

import runpy
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from pathlib import Path

from points import Subject

import dodeca
from dodeca import eth, groth16


def checks(c: dodeca.Curve) -> Iterator[Subject]:
    p, q = c.g1 * 5, c.g2 * 7
    two = bytes(p) + bytes(q) + bytes(p + p) + bytes(q)
    yield "ecpairing of 2", partial(eth.ecpairing, two), 1
    yield "ecpairing of 4", partial(eth.ecpairing, two * 2), 1

    setup = runpy.run_path(str(Path(__file__).parents[2] / "examples/toy_proofs.py"))["Setup"](1)
    key, proofs = groth16.Key(setup.key), [setup.prove() for _ in range(200)]
    next_proof = cycle(proofs).__next__
    yield "Groth16, one input", lambda: key.verify(*next_proof()), 1
    yield "Groth16, each of 200", partial(key.verify_many, proofs), 200
