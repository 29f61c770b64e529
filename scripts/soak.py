"""Random tests of bilinearity and non-degeneracy, shared among all curves, backends and cores.

Each test draws a and b, and checks that e(aP, bQ) = e(P, Q)^(ab) ≠ 1 for the generators P and Q.
"""

import argparse
import os
import random
import secrets
import sys
from concurrent.futures import ThreadPoolExecutor

from rich.progress import track

import dodeca

CHUNK = 100


def failures(curve: dodeca.Curve, seed: int, tests: range) -> list[str]:
    base = curve.pair(curve.g1, curve.g2)
    one = base**0
    found = []
    for test in tests:
        draw = random.Random(f"{seed} {test}")
        a, b = draw.randrange(1, curve.order), draw.randrange(1, curve.order)
        value = curve.pair(curve.g1 * a, curve.g2 * b)
        if value == one or value != base ** (a * b):
            found.append(f"test {test} fails on {curve!r} with a = {a}, b = {b}")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(prog="make soak", description=__doc__)
    parser.add_argument("--count", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=secrets.randbits(32))
    args = parser.parse_args()
    if args.count < 1:
        parser.error("the count must be at least 1")
    curves = [dodeca.Curve(c, backend) for c in dodeca.curves() for backend in dodeca.backends(c)]
    print(f"Seed {args.seed}: {args.count} tests on {len(curves)} curves and backends", flush=True)

    # Test k goes to curve k mod n. The library computes without the GIL, so threads will do.
    step = len(curves)
    chunks = [
        (curve, range(start + k, min(start + CHUNK * step, args.count), step))
        for start in range(0, args.count, CHUNK * step)
        for k, curve in enumerate(curves)
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = pool.map(lambda chunk: failures(chunk[0], args.seed, chunk[1]), chunks)
        try:
            for found in track(results, "Soaking", total=len(chunks)):
                if found:
                    sys.exit("\n".join(found))
        finally:
            pool.shutdown(cancel_futures=True)
    print(f"All {sum(len(tests) for _, tests in chunks)} passed.")


if __name__ == "__main__":
    main()
