"""dodeca's side of compare.py. It goes through the Python API, so conversions are counted."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from points import Subject, single_points, sums
from protocols import checks
from signatures import of_c_kzg, point_evaluation, signatures

import dodeca
from dodeca._internal.stopwatch import Stopwatch

DECLARED = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
WITH_BATCHES = {name for name, backend in DECLARED.items() if "batch" in backend["serves"]}
ALL_CORES = {int(core) for core in sys.argv[2:]}


def on_all_cores(call: Callable[[], object]) -> None:
    pinned = os.sched_getaffinity(0)
    os.sched_setaffinity(0, ALL_CORES)
    call()
    os.sched_setaffinity(0, pinned)


def on_any_backend(c: dodeca.Curve) -> Iterator[Subject]:
    yield "pairing", partial(c.pair, c.g1, c.g2), 1
    if c.backend in WITH_BATCHES:
        yield "batch of 16, each", partial(c.pair_batch, [c.g1] * 16, [c.g2] * 16), 16


def on_the_default(c: dodeca.Curve) -> Iterator[Subject]:
    p, q = c.g1 * 5, c.g2 * 7
    yield "pairing", partial(c.pair, p, q), 1
    yield "batch of 16, each", partial(c.pair_batch, [p] * 16, [q] * 16), 16
    yield "prepared pairing", partial(c.pair, p, q.prepare()), 1
    yield "check of 4", partial(c.pairing_check, p.multiples([1, 2, 3, 4]), [q] * 4), 1
    large = partial(c.pair_batch, [p] * 128, [q] * 128)
    yield "batch of 128, each", large, 128
    if len(ALL_CORES) > 1:
        yield "batch of 128 on 2 threads, each", partial(on_all_cores, partial(large, 2)), 128
    yield from single_points(c)
    yield from sums(c)
    if c.name == "alt_bn128":
        yield from checks(c)
    else:
        yield from signatures(c)
        yield from point_evaluation(c)


def main() -> None:
    subjects = {}
    for name in dodeca.curves():
        for backend in dodeca.backends(name):
            for operation, call, items in on_any_backend(dodeca.Curve(name, backend)):
                subjects[f"dodeca {backend};{name};{operation}"] = call, items
        if name in ("alt_bn128", "bls12_381"):
            for operation, call, items in on_the_default(dodeca.Curve(name)):
                subjects[f"dodeca;{name};{operation}"] = call, items
        if name == "bls12_381":
            for operation, call, items in of_c_kzg(dodeca.Curve(name)):
                subjects[f"c-kzg on blst;{name};{operation}"] = call, items
    print(*subjects, sep="\t", flush=True)

    for request in sys.stdin:
        watch = Stopwatch(*subjects[request.rstrip("\n")], wall=True)  # As the peers count.
        watch.sample_for(0.003, fewest=2, most=8)
        print(*(round(1e9 * seconds) for seconds in watch.samples), sep="\t", flush=True)


if __name__ == "__main__":
    main()
