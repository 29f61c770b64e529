"""Measures the figures of docs/groth16.md. Run it as `python -m tools.time_groth16`."""

import argparse
import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from dodeca._internal.stopwatch import Stopwatch
from dodeca.commands.machine import print_facts
from dodeca.groth16 import Key, read_json, read_key, read_public
from examples import toy_proofs

Cases = dict[str, tuple[Callable[[], object], int]]
"""For each name a call, and the number of things that share its time."""


def peak_bytes(call: Callable[[], object]) -> int:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def gnark_seconds(worker: Path) -> float:
    requests = "gnark-crypto;alt_bn128;pairing\n" * 20
    done = subprocess.run([worker], input=requests, capture_output=True, text=True, check=True)
    return min(map(int, done.stdout.partition("\n")[2].split())) / 1e9


def library_cases() -> Cases:
    cases: Cases = {}
    for count in (1, 10, 100, 1000):
        setup = toy_proofs.Setup(count)
        key = Key(setup.key)
        cases[f"Key, inputs: {count}"] = partial(Key, setup.key), 1
        cases[f"verify, inputs: {count}"] = partial(key.verify, *setup.prove()), 1
        for size in {1: (200, 2000), 10: (200,)}.get(count, ()):
            proofs = [setup.prove() for _ in range(size)]
            name = f"verify_many, each of {size}, inputs: {count}"
            cases[name] = partial(key.verify_many, proofs), size
            if count == 1:
                wrong = [(proof, [0]) for proof, _ in proofs]
                cases[f"{name}, all wrong"] = partial(key.verify_many, wrong), size
    gnark = Path(__file__).parents[1] / "tests/vectors/provers/gnark-1-public"
    key = Key(read_key(gnark / "vk.json"))
    item = read_json(gnark / "proof.json"), read_public(gnark / "public.bin")
    cases["verify, one commitment"] = partial(key.verify, *item), 1
    cases["verify_many, each of 200, one commitment"] = partial(key.verify_many, [item] * 200), 200
    return cases


def process_cases(directory: str) -> Cases:
    run = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL, cwd=directory)
    run([sys.executable, toy_proofs.__file__, "."])
    files = ["verification_key.json", "public.json", "proof.json"]
    command = Path(sys.executable).with_name("dodeca")
    return {
        "python -c pass": (partial(run, [sys.executable, "-c", "pass"]), 1),
        "dodeca verify": (partial(run, [command, "verify", *files]), 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gnark", type=Path, help="the go-worker that `make bench-peers` builds")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()

    with TemporaryDirectory() as directory:
        in_library = library_cases()
        cases = in_library | process_cases(directory)
        watches = {name: Stopwatch(*case, wall=True) for name, case in cases.items()}
        yardsticks = []
        for _ in range(args.rounds):
            if args.gnark:
                yardsticks.append(gnark_seconds(args.gnark))
            for watch in watches.values():
                watch.sample_for(0.15)

    print_facts()
    g = min(yardsticks, default=0)
    if g:
        print(f"G = {g * 1e6:.0f} µs")
    for name, (call, _) in cases.items():
        least = watches[name].least
        ratio = f"{least / g:8.2f} G" if g else ""
        memory = f"{peak_bytes(call) / 1024:8.0f} KiB" if name in in_library else ""
        print(f"{name:50}{least * 1e6:8.0f} µs{ratio}{memory}")


if __name__ == "__main__":
    main()
