"""The subjects of worker.py that protocols wait for: checks of untrusted points, and large sums.

Variable-time code gets a new input on each call, so that no branch predictor has learnt it.
"""

import random
import runpy
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path

import dodeca
from dodeca import eth, groth16

Subject = tuple[str, Callable[[], object], int]
"""An operation's name, the call, and how many items share its time."""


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


def sums(c: dodeca.Curve) -> Iterator[Subject]:
    rng = random.Random(0)
    scalars = [rng.randrange(c.order) for _ in range(1 << 17)]

    def fresh(count: int) -> list[int]:
        start = rng.randrange(len(scalars) - count)
        return scalars[start : start + count]

    ps, qs = c.g1.multiples(fresh(65_536)), c.g2.multiples(fresh(1000))
    yield "G1 MSM, each of 65,536", lambda: c.multi_mul_vartime(ps, fresh(65_536)), 65_536
    yield "G2 MSM, each of 1,000", lambda: c.multi_mul_vartime(qs, fresh(1000)), 1000
    yield "G1 sum, each of 10,000", partial(c.sum, ps[:10_000]), 10_000
    yield "G1 multiples, each of 10,000", partial(c.g1.multiples, fresh(10_000)), 10_000
