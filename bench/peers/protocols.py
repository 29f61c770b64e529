"""The subjects of worker.py that protocols wait for: checks of untrusted points.

Variable-time code gets a new input on each call, so that no branch predictor has learnt it.
"""

import runpy
from collections.abc import Iterator
from functools import partial
from itertools import cycle, starmap
from pathlib import Path

from points import Subject

import dodeca
from dodeca import eth, groth16


def checks(c: dodeca.Curve) -> Iterator[Subject]:
    p, q = c.g1 * 5, c.g2 * 7
    two = bytes(p) + bytes(q) + bytes(p + p) + bytes(q)
    yield "ecpairing of 2", partial(eth.ecpairing, two), 1
    yield "ecpairing of 4", partial(eth.ecpairing, two * 2), 1

    toy = runpy.run_path(str(Path(__file__).parents[2] / "examples/toy_proofs.py"))
    for count, inputs in ((1, "one input"), (10, "ten inputs")):
        setup = toy["Setup"](count)
        key, proofs = groth16.Key(setup.key), [setup.prove() for _ in range(200)]
        yield f"Groth16, {inputs}", partial(next, starmap(key.verify, cycle(proofs))), 1
        if count == 1:
            yield "Groth16, each of 200", partial(key.verify_many, proofs), 200
